"""Ask about a few cases before the rest, to see that each question's answer can be read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from twinchart.answers.json_fields import features_of
from twinchart.answers.python_readers import read_by
from twinchart.answers.question import Question
from twinchart.core import Failure, Reply, Request, draw
from twinchart.models.model import Model
from twinchart.plan import ModelSpec, Plan
from twinchart.runner.asking import ask_model
from twinchart.store import Store
from twinchart.tasks.task import TaskRecord
from twinchart.text.phrases import listed
from twinchart.user_code import load_function

_CASES = (4, 20)
"""The second number, if the first leaves a question unread."""
_FEWEST_TO_TELL = 4
_MOST_FIELDS_SHOWN = 30


def problem_in_trial(
    spec: ModelSpec, model: Model, requests: Mapping[str, Request], store: Store, plan: Plan, task: TaskRecord
) -> str | None:
    """What is wrong, and its remedy.

    A batch can take a day and a local model is free, so those are tried only on the user's own task.
    """
    if not (plan.trial and (task.is_own or (spec.metered and not spec.batch))):
        return None
    firsts = {key: one for key, one in requests.items() if not one.edit and one.repeat == one.sample == 1}
    cases = sorted({one.case for one in firsts.values()}, key=lambda case: draw(plan.seed, "trial", case))
    if len(cases) < _FEWEST_TO_TELL or not requests.keys() - store.answered():
        return None
    for size in _CASES:
        tried = {key: one for key, one in firsts.items() if one.case in cases[:size]}
        ask_model(spec, model, tried, store, plan, quietly=True)
        replies = [(request, store.reply(key)) for key, request in tried.items()]
        if not (
            unread := [
                question for question in task.questions.values() if _is_unread(question, replies, task)
            ]
        ):
            return None
    return (
        f"{spec.title}: none of the replies to {len(cases[:size])} cases could be read for "
        f"{listed(repr(question.name) for question in unread)}, so nothing more was asked. "
        f"{_remedy(unread[0], [reply for _, reply in replies], task)} The replies are stored, and are read "
        "again "
        "after a change to a question. `trial: false` in the plan goes on regardless."
    )


def _is_unread(question: Question, replies: Sequence[tuple[Request, Reply]], task: TaskRecord) -> bool:
    """Refusals and errors are findings, and no fault of the question."""
    values = [
        question.value(reply, len(asked.questions) > 1)
        for asked, reply in replies
        if question.name in asked.questions
    ]
    if spec := task.settings[question.name].function:
        function = load_function(spec).target
        values = [
            one if isinstance(one, Failure) else _by_function(question, read_by(function, one))
            for one in values
        ]
    unreadable = (Failure.AMBIGUOUS, Failure.OUT_OF_RANGE) if task.is_own else (Failure.AMBIGUOUS,)
    failures = [value for value in values if isinstance(value, Failure)]
    return len(failures) == len(values) and 2 * sum(failure in unreadable for failure in failures) > len(
        values
    )


def _by_function(question: Question, reading: Reply) -> object:
    return Failure.AMBIGUOUS if reading.failure else question.value_by_helper(reading)


def _remedy(question: Question, replies: Sequence[Reply], task: TaskRecord) -> str:
    """It names fields that most replies have, and quotes none."""
    if spec := task.settings[question.name].function:
        detail = read_by(load_function(spec).target, replies[0].text).detail
        return f"Mend its function {spec}: {detail or 'what it gives is not ' + question.answer.description}."
    found = Counter(path for reply in replies for path in {path for path, _ in features_of(reply.text) or ()})
    fields = [path for path, count in found.items() if 2 * count > len(replies)][:_MOST_FIELDS_SHOWN]
    wanted = question.field or question.name
    if wanted in fields:
        return (
            f"Their field {wanted} is not {question.answer.description}. Change the question's `type` or "
            "its settings."
        )
    if fields:
        example = next(iter(get_close_matches(wanted, fields, cutoff=0)))
        return (
            f"They are JSON with the fields {', '.join(sorted(fields))}. Point the question at one, under "
            f"`questions`, as in `field: {example}`."
        )
    return (
        f'Have the prompt ask for JSON, or for a line such as "{question.name}: ...". To audit free text, '
        "give the plan "
        "`questions` of the type rubric or measure: `twinchart init drafts` writes such a plan."
    )
