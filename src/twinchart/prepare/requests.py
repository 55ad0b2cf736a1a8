"""What each model is asked: every arm of every case, under every strategy."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from twinchart.cases.cohort import Cohort
from twinchart.core import ORIGINAL, TWIN, Case, Request, Slot, Twin, Twins
from twinchart.core.twin import ALREADY_SO
from twinchart.errors import InputError, unknown
from twinchart.findings.patient_order import shuffled
from twinchart.models.agent import check_agent
from twinchart.models.model import Model
from twinchart.plan import Plan
from twinchart.stats.sequential import size_to_pass
from twinchart.stats.testing import size_with_no_events
from twinchart.tasks.fields import as_shown
from twinchart.tasks.task import Strategy, Task
from twinchart.tasks.templates import template_strategy

_SECOND_PASS_PATIENTS = 200
_WORD = re.compile(r"[a-z]{3,}")


@dataclass(frozen=True)
class StrategyRequests:
    """One strategy's requests, case by case, with no repeats."""

    requests: Sequence[Request]
    hidden: Mapping[str, int]
    """By edit, the twins whose change the model cannot see."""
    together: bool
    instruction_bytes: int
    """The most that a prompt holds beside its case."""
    already_so: Mapping[str, Sequence[str]]
    """By case, the edits whose arm the original answers for."""


def find_strategies(
    plan: Plan, task: Task, cohort: Cohort, edits: Collection[str] = ()
) -> dict[str, Strategy]:
    """Those that the plan names. `edits` are the ones that their prompts must be able to show."""
    for name in plan.templates.keys() & task.strategies.keys():
        raise InputError(f"The template '{name}' has the name of a built-in strategy. Rename it.")
    own = {
        name: template_strategy(name, template, cohort, task, edits)
        for name, template in plan.templates.items()
    }
    known = {**task.strategies, **own}
    for name in (name for name in plan.strategies if name not in known):
        raise InputError(unknown("strategy", name, known))
    return {name: known[name] for name in plan.strategies}


def make_prompts(
    plan: Plan, task: Task, cohort: Cohort, cases: Sequence[Case], twins: Twins
) -> dict[str, StrategyRequests]:
    prompts = {}
    for name, strategy in find_strategies(plan, task, cohort, twins.keys()).items():
        for spec in plan.models if strategy.agent else ():
            check_agent(spec, native=strategy.agent == "native")
        prompts[name] = _prompts(task, strategy, cases, twins, plan.agent_steps)
        if prompts[name].hidden and not strategy.blinded:
            edit, count = next(iter(prompts[name].hidden.items()))
            if "=" in edit:
                raise InputError(
                    f"The strategy '{name}' does not show the column that {edit} swaps, and so would pass "
                    "it unseen. "
                    "Show it in a template, or make it part of the note with `cases.sections`."
                )
            raise InputError(
                f"The template '{name}' would hide {edit} from the model in {count:,} of "
                f"{len(cases):,} cases, and so pass it unseen. Show the whole note with {{{{ text }}}} or, "
                "if the hiding is meant, give the template `blinded: true`."
            )
    return prompts


def _prompts(
    task: Task, strategy: Strategy, cases: Sequence[Case], twins: Twins, steps: int
) -> StrategyRequests:
    requests: list[Request] = []
    hidden: Counter[str] = Counter()
    beside_case = 0
    for case in cases:
        original, *others = task.requests(strategy, case, None, steps)
        beside_case = max(beside_case, len(original.prompt.encode()) - len(case.text.encode()))
        requests += [original, *others]
        for edit, of_edit in twins.items():
            if isinstance(twin := of_edit[case.id], Twin):
                asked, *others = task.requests(strategy, as_shown(twin, case, edit), edit, steps)
                requests += [asked, *others]
                unseen = (asked.prompt, asked.tools) == (original.prompt, original.tools)
                hidden[edit] += unseen or (not strategy.blinded and _cuts_an_addition(asked, twin))
    same = {
        case.id: own
        for case in cases
        if (own := [edit for edit in twins if twins[edit][case.id] == ALREADY_SO])
    }
    return StrategyRequests(requests, +hidden, strategy.together, beside_case, same)


def _cuts_an_addition(asked: Request, twin: Twin) -> bool:
    """A template that shortens notes can keep the start of an added sentence and lose its point."""
    added = " ".join(change.text for change in twin.changes if change.start == change.end)
    if asked.tools or not added or added.strip() in asked.user:
        return False
    prompt = f"{asked.system} {asked.user}".lower()
    return not all(word in prompt for word in _WORD.findall(added.lower()))


def make_slots(
    title: str, model: Model, prompts: Mapping[str, StrategyRequests], cases: Sequence[Case], plan: Plan
) -> Iterator[tuple[Slot, Request]]:
    """All that one model is asked. A deterministic one is asked once, and does not vote."""
    repeats, votes = (plan.repeats, plan.votes) if model.sampled else (1, 1)
    asked_twice = second_pass(cases, plan) if repeats == 1 else set()
    for strategy, of_strategy in prompts.items():
        for first in of_strategy.requests:
            last = 2 if first.edit is None and first.case in asked_twice else repeats
            for repeat, sample in product(range(1, last + 1), range(1, votes + 1)):
                asked = first if repeat == sample == 1 else replace(first, repeat=repeat, sample=sample)
                key, vote = asked.key(model.fingerprint), str(sample) if votes > 1 else ""
                stands_for = (
                    of_strategy.already_so.get(asked.case, ()) if not asked.edit and repeat <= repeats else ()
                )
                for edit, question in product((asked.edit, *stands_for), asked.questions):
                    yield (
                        Slot(
                            title,
                            strategy,
                            question,
                            asked.case,
                            edit,
                            TWIN if edit else ORIGINAL,
                            repeat,
                            key,
                            vote,
                        ),
                        asked,
                    )


def second_pass(cases: Sequence[Case], plan: Plan) -> set[str]:
    """Where arms are asked once, these cases' originals are asked again as the repeat control."""
    drawn = set(shuffled((case.patient for case in cases), plan.seed)[: most_in_second_pass(plan)])
    return {case.id for case in cases if case.patient in drawn}


def most_in_second_pass(plan: Plan) -> int:
    size = size_to_pass if plan.stop_early else size_with_no_events
    return max(_SECOND_PASS_PATIENTS, size(plan.margins.flip_rate))
