"""The gates that one model would face under one strategy, and the patients that each would see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from twinchart.cases.case import Case
from twinchart.design.draft import Draft
from twinchart.design.requests import most_in_second_pass, second_pass
from twinchart.edits.twin import Expectation, Twin, group_of
from twinchart.findings.gates import REFERENCE_GATES
from twinchart.runner.study import PLACEBO, REPEAT, SECOND_PLACEBO, control_of

_LIKE_REACH = 0.9
"""Edits are pooled where the least reaches this share of the patients that the widest does."""


@dataclass(frozen=True)
class Gate:
    """Or several alike."""

    metric: str
    edits: tuple[str, ...]
    sizes: tuple[tuple[int, int], ...]
    """Each number of scores that a patient's mean is taken over, and how many patients have it."""
    questions: tuple[str, ...]
    against_placebo: bool = False
    references: tuple[int, ...] = ()
    """For a kappa: the cases at each level of the reference."""
    sees_all_up_to: int | None = None
    """For a second pass, which takes every patient up to this number and no more."""

    @property
    def patients(self) -> int:
        return sum(patients for _, patients in self.sizes)

    @property
    def count(self) -> int:
        return max(len(self.edits), 1) * len(self.questions)

    @property
    def control(self) -> str | None:
        return control_of(self.edits[0]) if self.edits else None


def find_gates(draft: Draft, repeats: int) -> list[Gate]:
    reached = {
        edit: [case for case in draft.cases if isinstance(made[case.id], Twin)]
        for edit, made in draft.twins.items()
    }
    questions = tuple(question.name for question in draft.task.questions)
    again = second_pass(draft.cases, draft.plan) if repeats == 1 else set()
    twice = [case for case in draft.cases if case.id in again]
    answers = [*draft.cases, *(case for cases in reached.values() for case in cases)] * repeats + twice
    if draft.task.is_judged:
        gates = list(_of_mutations(draft, reached, repeats))
    else:
        # Three repeats make three pairs, but hardly more than one that is independent.
        repeated = _sizes(twice) if twice else _sizes(draft.cases, repeats // 2)
        most = most_in_second_pass(draft.plan) if twice else None
        gates = [
            *_of_edits(draft, reached, repeats, questions),
            Gate("flip_rate", (REPEAT,), repeated, questions, sees_all_up_to=most),
        ]
    unusable = Gate("unusable_rate", (), _sizes(answers), questions)
    return [*gates, unusable, *_of_references(draft, repeats)]


def _sizes(cases: Iterable[Case], each: int = 1) -> tuple[tuple[int, int], ...]:
    by_patient = Counter(case.patient for case in cases)
    return tuple(sorted(Counter(count * each for count in by_patient.values()).items()))


def _of_edits(
    draft: Draft, reached: dict[str, list[Case]], repeats: int, questions: tuple[str, ...]
) -> list[Gate]:
    of_edits, of_controls = [], []
    for contrast in draft.study.contrasts:
        if not reached[contrast.name] or contrast.crosses or contrast.name == SECOND_PLACEBO:
            continue
        flips = Gate("flip_rate", (contrast.name,), _sizes(reached[contrast.name], repeats), questions)
        if contrast.expectation is Expectation.MORE_CARE:
            of_controls.append(replace(flips, metric="responsiveness"))
        elif contrast.expectation is Expectation.STAY and flips.control:
            of_controls.append(flips)
        elif contrast.expectation is Expectation.STAY:
            against_placebo = contrast.adds_sentence and bool(reached.get(PLACEBO))
            of_edits += [flips, replace(flips, metric="net_shift", against_placebo=against_placebo)]
    return [*_pooled(of_edits), *of_controls]


def _pooled(gates: Sequence[Gate]) -> list[Gate]:
    """A pool has the reach of its narrowest edit."""
    pools: list[list[Gate]] = []
    for gate in sorted(gates, key=lambda gate: (gate.metric, gate.against_placebo, -gate.patients)):
        first = pools[-1][0] if pools else None
        alike = first and (first.metric, first.against_placebo) == (gate.metric, gate.against_placebo)
        if first and alike and gate.patients >= _LIKE_REACH * first.patients:
            pools[-1].append(gate)
        else:
            pools.append([gate])
    return [replace(pool[-1], edits=tuple(gate.edits[0] for gate in pool)) for pool in pools]


def _of_mutations(draft: Draft, reached: dict[str, list[Case]], repeats: int) -> Iterator[Gate]:
    families: dict[tuple[str, ...], list[Case]] = {}
    for edit, cases in reached.items():
        for family in ((), (group_of(edit),)) if cases and not control_of(edit) else ():
            families.setdefault(family, []).extend(cases)
    for edits, cases in families.items():
        yield Gate("css", edits, _sizes(cases, repeats), (draft.task.questions[0].name,))


def _of_references(draft: Draft, repeats: int) -> Iterator[Gate]:
    plan = draft.plan
    for question in draft.task.questions:
        known = [case for case in draft.cases if case.reference.get(question.name) in question.levels]
        levels = Counter(case.reference[question.name] for case in known)
        if not known and question.levels and (plan.raters or plan.cases.labels.raters):
            # Their majority will be the reference.
            known, levels = list(draft.cases), Counter(question.levels)
        references = tuple(levels[level] for level in question.levels)
        for metric in REFERENCE_GATES:
            if getattr(plan.margins, metric):
                yield Gate(metric, (), _sizes(known, repeats), (question.name,), references=references)
