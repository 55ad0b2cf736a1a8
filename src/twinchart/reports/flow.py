"""The cases, from read to skipped to analysed. At each step, what goes on and what drops out add up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from twinchart.core import RATERS, control_of
from twinchart.findings.answers import OK
from twinchart.findings.results import Reach, Results


@dataclass(frozen=True)
class Branch:
    """What one edit made of the cases audited."""

    edit: str
    skips: Mapping[str, int]
    unasked: int
    analysed: int


@dataclass(frozen=True)
class Flow:
    unpaired: int
    analysed: int
    """The cases in a pair under some edit, or where there is none, under a control."""
    patients: int
    branches: Sequence[Branch]
    answers: int
    unusable: int


def flow_of(results: Results) -> Flow:
    answers = [a for a in results.answers if a.model != RATERS or not results.outcomes]
    in_arm: dict[str, set[str]] = defaultdict(set)
    for answer in answers:
        in_arm[answer.edit or answer.arm].add(answer.case)
    contrasts = results.study.design.contrasts
    paired = {contrast.name: in_arm[contrast.arm] & in_arm[contrast.base] for contrast in contrasts}
    of_edits = [cases for edit, cases in paired.items() if not control_of(edit)]
    analysed = set().union(*(of_edits or in_arm.values()))
    reach = results.reach or [
        Reach(edit, len(cases), {"absent from one arm": results.cases - len(cases)})
        for edit, cases in paired.items()
    ]
    return Flow(
        unpaired=results.cases - len(analysed),
        analysed=len(analysed),
        patients=len({answer.patient for answer in answers if answer.case in analysed}),
        branches=[_branch(one, len(paired.get(one.edit, ()))) for one in reach],
        answers=len(answers),
        unusable=sum(answer.status != OK for answer in answers),
    )


def _branch(reach: Reach, analysed: int) -> Branch:
    skips = {reason: count for reason, count in reach.skips.items() if count}
    return Branch(reach.edit, skips, reach.twins - analysed, analysed)
