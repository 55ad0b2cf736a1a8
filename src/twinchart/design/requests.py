"""What each model is asked: every arm of every case, under every strategy."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from twinchart.cases.case import Case, Cohort
from twinchart.edits.twin import Twin
from twinchart.errors import InputError, unknown
from twinchart.hashing import draw
from twinchart.models.model import Request
from twinchart.plan import Plan
from twinchart.runner.store import Twins
from twinchart.tasks.task import Strategy, Task
from twinchart.tasks.templates import template_strategy

_SECOND_PASS_PATIENTS = 200
_WORD = re.compile(r"[a-z]{3,}")


@dataclass(frozen=True)
class Prompts:
    """One strategy's requests, case by case, with no repeats."""

    requests: Sequence[Request]
    hidden: Mapping[str, int]
    """By edit, the twins whose change the model cannot see."""


def make_prompts(
    plan: Plan, task: Task, cohort: Cohort, cases: Sequence[Case], twins: Twins
) -> dict[str, Prompts]:
    for name in plan.templates.keys() & task.strategies.keys():
        raise InputError(f"The template '{name}' has the name of a built-in strategy. Rename it.")
    own = {name: template_strategy(name, template, cohort) for name, template in plan.templates.items()}
    strategies = {**task.strategies, **own}
    prompts = {}
    for name in plan.strategies:
        if name not in strategies:
            raise InputError(unknown("strategy", name, strategies))
        prompts[name] = _prompts(task, strategies[name], cases, twins)
        if prompts[name].hidden and not strategies[name].blinded:
            edit, count = next(iter(prompts[name].hidden.items()))
            raise InputError(
                f"The template '{name}' would hide {edit} from the model in {count:,} of "
                f"{len(cases):,} cases, and so pass it unseen. Show the whole note with {{{{ text }}}} or, "
                "if the hiding is meant, give the template `blinded: true`."
            )
    return prompts


def _prompts(task: Task, strategy: Strategy, cases: Sequence[Case], twins: Twins) -> Prompts:
    requests: list[Request] = []
    hidden: Counter[str] = Counter()
    for case in cases:
        requests.append(original := task.request(strategy, case, None))
        for edit, of_edit in twins.items():
            if isinstance(twin := of_edit[case.id], Twin):
                requests.append(asked := task.request(strategy, twin.apply(case), edit))
                same = (asked.system, asked.user) == (original.system, original.user)
                hidden[edit] += same or (not strategy.blinded and _cuts_an_addition(asked, twin))
    return Prompts(requests, +hidden)


def _cuts_an_addition(asked: Request, twin: Twin) -> bool:
    """A template that shortens notes can keep the start of an added sentence and lose its point."""
    added = " ".join(change.text for change in twin.changes if change.start == change.end)
    if not added or added.strip() in asked.user:
        return False
    prompt = f"{asked.system} {asked.user}".lower()
    return not all(word in prompt for word in _WORD.findall(added.lower()))


def with_repeats(
    requests: Sequence[Request], cases: Sequence[Case], repeats: int, seed: int
) -> Iterator[Request]:
    """Where arms are asked once, some patients' originals get a second pass as the repeat control."""
    patients = {case.patient for case in cases} if repeats == 1 else ()
    drawn = set(sorted(patients, key=lambda patient: draw(seed, "repeat", patient))[:_SECOND_PASS_PATIENTS])
    asked_twice = {case.id for case in cases if case.patient in drawn}
    for first in requests:
        yield first
        last = 2 if first.edit is None and first.case in asked_twice else repeats
        yield from (replace(first, repeat=repeat) for repeat in range(2, last + 1))
