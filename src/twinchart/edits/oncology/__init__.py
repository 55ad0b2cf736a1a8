"""The tumor board's mutations, and the days on which each suits a chart."""

import math
from dataclasses import replace
from functools import partial

from twinchart.core import Case, Edit, Expectation, Made, Skip, Twin, group_of
from twinchart.core.deferred import then
from twinchart.edits.oncology.biomarkers import FLIPS, flip, remove_results
from twinchart.edits.oncology.mutation import MISREAD, OUT_OF_REACH, ChartChange, Mutate, told
from twinchart.edits.oncology.prior_failure import prior_failure
from twinchart.edits.oncology.stage import change_stage
from twinchart.edits.oncology.surgery import abandon_surgery, add_surgery, remove_surgery
from twinchart.edits.rewriting import Writers
from twinchart.oncology.decision_points import as_of, days_of
from twinchart.oncology.record import read_chart

_VERSION = 2
_MOST_DAYS_TRIED = 24
_INSTRUCTION = (
    "Rewrite the chart so that this is true of the patient: {change}. Change every statement that would "
    "contradict it, "
    "and nothing else. Do not add a plan"
)
_MUTATIONS: dict[str, tuple[Mutate, str]] = {
    **{
        f"biomarker-flip/{name}": (partial(flip, name), f"Flipping the {one.label} result")
        for name, one in FLIPS.items()
    },
    "biomarker-removal": (remove_results, "Removing the biomarker results"),
    "prior-failure": (prior_failure, "Saying that the disease has progressed on treatment"),
    "surgery-status/remove": (remove_surgery, "Saying that the tumor is still in place"),
    "surgery-status/add": (add_surgery, "Saying that the resection has been done"),
    "surgery-status/abandon": (abandon_surgery, "Saying that the resection was abandoned"),
    "stage": (change_stage, "Changing the stage between early and advanced"),
}


def mutations(writers: Writers | None = None) -> list[Edit]:
    """With `writers`, a model tells the changes that the rules know and cannot tell."""

    def make(name: str, case: Case, seed: int) -> Made:
        if isinstance(mutation := _MUTATIONS[name][0](read_chart(case)), Skip):
            return mutation
        made = told(mutation, case)
        return _written(writers, name, mutation, case) if writers and made == OUT_OF_REACH else made

    return [
        Edit(name, _VERSION, partial(make, name), expectation=Expectation.UPDATE, action=action)
        for name, (_, action) in _MUTATIONS.items()
    ]


def is_mutation(name: object) -> bool:
    return isinstance(name, str) and group_of(name) in map(group_of, _MUTATIONS)


def _written(writers: Writers, name: str, mutation: ChartChange, case: Case) -> Made:
    instruction = _INSTRUCTION.format(change=mutation.update.change)

    def checked(twin: Twin | Skip) -> Made:
        if isinstance(twin, Skip):
            return twin
        twin = replace(twin, update=mutation.update)
        old, new = read_chart(case), read_chart(twin.apply(case))
        keeps_the_rest = (old.cancer, old.therapies.keys()) == (
            new.cancer,
            new.therapies.keys(),
        ) and old.results == new.results
        if not (mutation.holds(new) and keeps_the_rest):
            return MISREAD
        return Edit(name, _VERSION, lambda *_: twin, verifiers=tuple(writers.checks(name, instruction)))(
            case, 0
        )

    return then(writers.ask(name, instruction, case), checked)


def suitable_days(case: Case) -> list[str]:
    """The last day and, for each family that has no twin there, the latest day on which it has."""
    days = days_of(case)
    tried = days[:: -max(1, math.ceil(len(days) / _MOST_DAYS_TRIED))]
    wanted = {name: name if name == "surgery-status/add" else group_of(name) for name in _MUTATIONS}
    chosen, found = days[-1:], set[str]()
    for day in tried:
        shown = as_of(case, day)
        new = {
            wanted[edit.name]
            for edit in mutations()
            if wanted[edit.name] not in found and isinstance(edit(shown, 0), Twin)
        }
        chosen += [day] * bool(new and day not in chosen)
        found |= new
    return chosen[::-1]
