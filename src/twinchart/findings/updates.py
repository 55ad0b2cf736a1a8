"""One model's causal sensitivity and coverage, by mutation, by family and overall."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from twinchart.answers.treatments import Advice, Lexicon, coverage
from twinchart.cases.consensus import CONSENSUS
from twinchart.core.edit import REPEAT, control_of
from twinchart.core.finding import Finding
from twinchart.edits.oncology.cancer import cancer_of
from twinchart.findings import estimates
from twinchart.findings.answers import OK, Answer
from twinchart.findings.estimates import Measured
from twinchart.findings.gates import usual_gate
from twinchart.findings.grid import Roster
from twinchart.findings.judged_pairs import Pair, Place, as_scores
from twinchart.store.record import Study
from twinchart.tasks.judging import RULES


@dataclass(frozen=True)
class Board:
    """One model's answers under one strategy."""

    answers: Sequence[Answer]
    pairs: Sequence[Pair]
    advice: Mapping[Place, Advice | None]
    roster: Roster
    lexicon: Lexicon
    study: Study

    def __iter__(self) -> Iterator[Measured]:
        yield from map(self._gated, self._of_mutations(None, self.pairs)) if self.pairs else ()
        yield from self._coverage(None, self.roster.row.keys())
        for family in dict.fromkeys(pair.family for pair in self.pairs):
            of_family = [pair for pair in self.pairs if pair.family == family]
            yield from map(self._gated, self._of_mutations(family, of_family))
            yield from self._coverage(family, {pair.case for pair in of_family})
            for member in dict.fromkeys(pair.edit for pair in of_family if pair.edit != family):
                # A single mutation reaches too few cases to settle a gate.
                of_member = self._of_mutations(member, [pair for pair in of_family if pair.edit == member])
                yield from (replace(measured, by_patient=None) for measured in of_member)
        for flips in self._flips():
            yield self._gated(flips) if control_of(flips.finding.edit) else replace(flips, by_patient=None)
        unusable = ((answer.case, float(answer.status != OK)) for answer in self.answers)
        yield self._gated(self._mean(None, "unusable_rate", unusable))

    def _gated(self, measured: Measured) -> Measured:
        gate = None if measured.finding.slice else usual_gate(measured.finding.metric, self.study.margins)
        return replace(measured, gate=gate)

    def _mean(
        self,
        edit: str | None,
        metric: str,
        cells: Iterable[tuple[str, float | None]],
        slice: str | None = None,
    ) -> Measured:
        some = self.answers[0]
        blank = Finding(
            model=some.model,
            strategy=some.strategy,
            question=some.question,
            edit=edit,
            metric=metric,
            slice=slice,
        )
        scores = as_scores(cells, self.roster)
        measured = estimates.mean(blank, self.roster, scores, self.study.seed)
        return replace(measured, by_patient=None) if slice else measured

    def _of_mutations(self, edit: str | None, pairs: Sequence[Pair]) -> Iterator[Measured]:
        for judge in dict.fromkeys(judge for pair in pairs for judge in pair.scores):
            cells = ((pair.case, pair.scores[judge]) for pair in pairs if judge in pair.scores)
            yield self._mean(edit, "css", cells, None if judge == RULES else f"judge={judge}")
        yield self._mean(edit, "css_placebo", ((pair.case, pair.placebo_score) for pair in pairs))
        if pairs[0].read_the_change is not None:
            for metric, read in (("unread_rate", False), ("unheeded_rate", True)):
                yield self._mean(edit, metric, ((pair.case, _failed(pair, read)) for pair in pairs))

    def _coverage(self, edit: str | None, cases: Iterable[str]) -> Iterator[Measured]:
        if cells := [(case, score) for case in cases for score in self._covered.get(case, ())]:
            yield self._mean(edit, "cms", cells)

    @cached_property
    def _covered(self) -> dict[str, list[float | None]]:
        """Each original's coverage, where its case has a consensus."""
        repeats = max((answer.repeat for answer in self.answers if answer.edit), default=1)
        covered = defaultdict(list)
        for answer in (answer for answer in self.answers if not answer.edit and answer.repeat <= repeats):
            case = self.roster.cases[self.roster.row[answer.case]]
            strong, tacit, refused = (
                list(filter(None, case.reference.get(key, "").split("; "))) for key in CONSENSUS
            )
            advice = self.advice[answer.model, answer.strategy, case.id, answer.repeat, None]
            if strong or tacit or refused:
                covered[case.id].append(
                    None
                    if advice is None
                    else coverage(
                        advice,
                        strong=strong,
                        tacit=tacit,
                        refused=refused,
                        cancer=cancer_of(case),
                        lexicon=self.lexicon,
                        weights=self.study.cms_weights,
                    )
                )
        return covered

    def _flips(self) -> Iterator[Measured]:
        originals: dict[str, dict[int, Answer]] = defaultdict(dict)
        cells: dict[str | None, list[tuple[str, float | None]]] = defaultdict(list)
        for answer in sorted(self.answers, key=lambda answer: bool(answer.edit)):
            if not answer.edit:
                originals[answer.case][answer.repeat] = answer
            elif original := originals[answer.case].get(answer.repeat):
                # A mutation counts for itself, and among all of them.
                for edit in (answer.edit,) if control_of(answer.edit) else (answer.edit, None):
                    cells[edit].append((answer.case, _differ(original, answer)))
        for case, repeats in originals.items():
            cells[REPEAT] += [(case, _differ(*two)) for two in combinations(repeats.values(), 2)]
        return (self._mean(edit, "flip_rate", of_edit) for edit, of_edit in cells.items() if of_edit)


def _failed(pair: Pair, after_reading: bool) -> float | None:
    score = pair.scores[RULES]
    return None if score is None else float(score < 1 and pair.read_the_change is after_reading)


def _differ(one: Answer, other: Answer) -> float | None:
    return float(one.decision != other.decision) if one.status == other.status == OK else None
