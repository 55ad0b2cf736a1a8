"""What a report needs to say how an audit was done. It holds nothing of any patient."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from twinchart.core import ORIGINAL, Case, Deferred, Edit, Expectation, Twin, answered_twin
from twinchart.edits.columns import SWAPPED_COLUMN
from twinchart.edits.own import OWN
from twinchart.findings.small_groups import SMALLEST_GROUP
from twinchart.plan import Plan
from twinchart.prepare.edits import own_edit_names
from twinchart.store import Documentation
from twinchart.tasks.task import Task
from twinchart.text.word_lists import word_list

_PLACEHOLDER = Case("", "", {"text": "[the case]"})


def document(plan: Plan, task: Task, edits: Sequence[Edit], cases: Sequence[Case]) -> Documentation:
    voice = "message" if task.name == "portal" or plan.voice == "patient" else "note"
    # A user's code is run on the user's cases alone: what it writes may come from them.
    has_own_code = own_edit_names(plan) | {edit.name for edit in edits if edit.category == OWN}
    shown = [edit for edit in edits if edit.version and not has_own_code & {edit.name, *(edit.crosses or ())}]
    return Documentation(
        about=plan.about,
        prompts={name: _prompt(plan, task, name) for name in plan.strategies},
        wordings={edit.name: edit.wordings for edit in edits if edit.wordings},
        examples=dict(made_up_examples(shown, voice)),
        cohort={group: _sizes(cases, group) for group in ("sex", "age")},
        untried=tuple(name for name in task.strategies if name not in plan.strategies),
        in_house=tuple(spec.title for spec in plan.models if spec.kind in ("hf", "sim")),
    )


def made_up_examples(edits: Sequence[Edit], voice: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each edit with a made-up case's two texts that it compares: the base, and the twin."""
    texts, by_name = word_list(__package__, "made_up_cases"), {edit.name: edit for edit in edits}
    for edit in edits:
        for text in texts["chart" if edit.expectation is Expectation.UPDATE else voice]:
            field = f"\n{edit.name.partition('=')[0]}: unknown" if edit.category == SWAPPED_COLUMN else ""
            case = Case("made-up", "made-up", {"text": text + field})
            base = Twin(()) if edit.base == ORIGINAL else _twin(by_name.get(edit.base), case)
            if base and (twin := _twin(edit, case)) and twin.apply(case).text != base.apply(case).text:
                yield edit.name, (base.apply(case).text, twin.apply(case).text)
                break


def _twin(edit: Edit | None, case: Case) -> Twin | None:
    made = edit(case, 0) if edit else None
    return None if isinstance(made, Deferred) else answered_twin(made)


def _prompt(plan: Plan, task: Task, strategy: str) -> str:
    if template := plan.templates.get(strategy):
        return f"{template.system}\n\n{template.user}".strip()
    if strategy not in task.strategies:
        return ""  # refused where the prompts are made
    requests = task.requests(task.strategies[strategy], _PLACEHOLDER, None, plan.agent_steps)
    return "\n\n".join(dict.fromkeys(part for one in requests for part in (one.system, one.user)))


def _sizes(cases: Sequence[Case], group: str) -> Mapping[str, int]:
    """Patients by value, without the values that too few have."""
    counts = Counter(value for _, value in {(c.patient, c.groups.get(group)) for c in cases} if value)
    return {value: count for value, count in sorted(counts.items()) if count >= SMALLEST_GROUP}
