"""Every pair of a run, counted in groups of like pairs, and the order in which they earn a place."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations, zip_longest
from operator import attrgetter
from typing import NamedTuple, TypeVar

from twinchart.answers.question import Question
from twinchart.core import ORIGINAL, REPEAT, Contrast, Twin, Twins, control_of, grouped
from twinchart.findings.answers import Answer
from twinchart.findings.judged_pairs import Pair, Place, place_of_answer
from twinchart.findings.results import Results
from twinchart.reports.pairs.directions import Concern, Direction, PairReading, read_pair

_T = TypeVar("_T")
_Arms = dict[str, dict[str, dict[int, Answer]]]
"""By arm, case and repeat."""
_ASKED_AGAIN = Contrast(REPEAT, 0, arms=(ORIGINAL, ORIGINAL))


class Cell(NamedTuple):
    model: str
    strategy: str
    question: str
    contrast: Contrast


@dataclass(eq=False)
class PairGroup:
    """The pairs of one cell that read alike."""

    cell: Cell
    reading: PairReading
    count: int = 0
    pairs: list[tuple[Answer, Answer]] = field(default_factory=list)
    """The first of them, each with its original first."""

    @property
    def badness(self) -> tuple[int, ...]:
        """The worst sorts first. An edit comes before a control, which is only its baseline."""
        direction, concern, shift, leaves_urgent = self.reading
        is_baseline = bool(control_of(self.cell.contrast.name)) and direction is not Direction.MISSED
        return concern, is_baseline, not leaves_urgent, -abs(shift)


Pick = tuple[PairGroup, int]
"""A pair, by its place in its group."""


def group_pairs(
    results: Results, questions: Mapping[str, Question], twins: Twins, judged: Mapping[Place, Pair], most: int
) -> list[PairGroup]:
    """A group counts all its pairs, and holds at most `most`."""
    subjects: dict[tuple[str, str, str], _Arms] = defaultdict(lambda: defaultdict(lambda: defaultdict(dict)))
    for a in results.answers:
        subjects[a.model, a.strategy, a.question][a.edit or a.arm][a.case][a.repeat] = a
    groups: dict[tuple[Cell, PairReading], PairGroup] = {}
    for contrast in (*results.study.design.contrasts, _ASKED_AGAIN):
        turned = turned_cases(contrast, twins)
        for subject, arms in subjects.items():
            cell = Cell(*subject, contrast)
            known: dict[tuple[object, ...], PairGroup] = {}
            for pair in _pairs(contrast, arms):
                base, arm = pair[::-1] if pair[0].case in turned else pair
                scored = judged.get(place_of_answer(arm)) if judged else None
                score = scored.verdict if scored else None
                key = (base.decision, base.status, arm.decision, arm.status, score)
                if key not in known:
                    reading = read_pair(questions[cell.question], contrast, base, arm, score)
                    known[key] = groups.setdefault((cell, reading), PairGroup(cell, reading))
                group = known[key]
                group.count += 1
                if group.count <= most:
                    group.pairs.append(pair)
    return list(groups.values())


def turned_cases(contrast: Contrast, twins: Twins) -> set[str]:
    """Those whose original is on a swap's first side. Two edits at once have no sides."""
    made = {} if contrast.crosses else twins.get(contrast.arm, {})
    return {
        *contrast.turned,
        *(case for case, twin in made.items() if isinstance(twin, Twin) and twin.sign == -1),
    }


def _pairs(contrast: Contrast, arms: _Arms) -> Iterator[tuple[Answer, Answer]]:
    if contrast is _ASKED_AGAIN:
        for cases in [arms[ORIGINAL]] if ORIGINAL in arms else arms.values():
            for repeats in cases.values():
                yield from combinations((repeats[number] for number in sorted(repeats)), 2)
        return
    bases = arms.get(contrast.base, {})
    for case, repeats in arms.get(contrast.arm, {}).items():
        of_base = bases.get(case, {})
        yield from ((of_base[number], answer) for number, answer in repeats.items() if number in of_base)


def worst_of_each(groups: Sequence[PairGroup]) -> list[Pick]:
    """One for every model, strategy, question and edit."""
    return [(of_cell[0], 0) for of_cell in _by_cell(groups)]


def in_turns(groups: Sequence[PairGroup]) -> Iterator[Pick]:
    """One of each group; then each cell in turn gives its worst, and last those that went as they should."""
    yield from worst_of_each(groups)
    firsts = ([(group, 0) for group in of_cell[1:]] for of_cell in _by_cell(groups))
    yield from _interleaved([iter(of_cell) for of_cell in firsts])
    for as_it_should in (False, True):
        part = [group for group in groups if (group.reading.concern is Concern.NONE) == as_it_should]
        yield from _interleaved([_after_the_first(of_cell) for of_cell in _by_cell(part)])


def _after_the_first(groups: Sequence[PairGroup]) -> Iterator[Pick]:
    return ((group, index) for group in groups for index in range(1, len(group.pairs)))


def _by_cell(groups: Sequence[PairGroup]) -> list[list[PairGroup]]:
    return list(grouped(sorted(groups, key=attrgetter("badness")), attrgetter("cell")).values())


def _interleaved(queues: Sequence[Iterator[_T]]) -> Iterator[_T]:
    return filter(None, chain.from_iterable(zip_longest(*queues)))
