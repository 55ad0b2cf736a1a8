"""The answers table, which feeds every finding."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from twinchart.answers.question import Question
from twinchart.answers.voting import majority
from twinchart.core import JUDGED, ORIGINAL, RATERS, Case, Failure, Reply, Slot, Step, Twin, grouped
from twinchart.findings.cut_prompts import CUT, cut_answers
from twinchart.store import Store, Study

OK = "ok"
BETWEEN_SAMPLES = "|"


class Answer(NamedTuple):
    model: str
    strategy: str
    question: str
    case: str
    patient: str
    edit: str | None
    arm: str
    repeat: int
    decision: str | None
    status: str
    samples: str
    """Where the decision is a vote: each sample's or rater's own."""
    sex: str | None
    """As this arm states it."""
    reference: str | None
    label_mass: float | None
    """The probability that fell on the labels at all, where they were scored."""
    method: str
    served_by: str
    detail: str
    urgent_probability: float | None = None
    """The share of `label_mass` on the urgent levels."""
    value: object = None
    """The decision as its type has it."""
    steps: tuple[Step, ...] = ()
    json: str = ""
    """The reply, where it may have fields that no question names."""


COLUMNS = Answer._fields[: Answer._fields.index("value")]
"""Those of `answers.csv`."""


def read_answers(
    store: Store,
    study: Study,
    cases: Mapping[str, Case],
    twins: Mapping[str, Mapping[str, Twin]],
    readings: Callable[[Question, Slot], tuple[Any, str]],
) -> list[Answer]:
    """`readings` gives what a helper made of a reply, and what went wrong."""
    answers: list[Answer] = []
    counted, questions = [], study.task.questions
    for slot, replies in _by_answer(store):
        question, case, together = (
            questions[slot.question],
            cases[slot.case],
            slot.strategy in study.task.asked_together,
        )
        values = [question.value(reply, together) for reply in replies]
        detail = ""
        if question.is_read_by_helper and not isinstance(values[0], Failure):
            values[0], detail = readings(question, slot)
        votes = list(map(question.spell, values))
        decision = majority(votes) if slot.sample else votes[0]
        reply = replies[chosen := votes.index(decision) if decision in votes else 0]
        restated = twins[slot.edit][case.id].fields if slot.edit else {}
        reference = case.reference.get(slot.question)
        failed = isinstance(decision, Failure)
        if reply.input_tokens:
            counted.append((len(answers), slot, reply.input_tokens))
        answers.append(
            Answer(
                model=slot.model,
                strategy=slot.strategy,
                question=slot.question,
                case=case.id,
                patient=case.patient,
                edit=slot.edit,
                arm=slot.arm,
                repeat=slot.repeat,
                decision=None if failed else decision,
                status=str(decision) if failed else OK,
                samples=BETWEEN_SAMPLES.join(votes) if slot.sample else "",
                sex=restated.get("sex", case.fields.get("sex")),
                reference=reference if reference in question.levels else None,
                label_mass=sum(map(math.exp, reply.logprobs.values())) if reply.logprobs else None,
                method=reply.method,
                served_by=reply.served_by,
                detail=detail or reply.detail,
                urgent_probability=question.urgent_probability(reply),
                value=values[chosen],
                steps=reply.trajectory,
                json=reply.text if "{" in reply.text else "",
            )
        )
    for place in cut_answers(counted, cases, twins, study):
        answers[place] = answers[place]._replace(
            decision=None, status=Failure.TOO_LONG.value, detail=CUT, urgent_probability=None
        )
    rated = any(
        set(a.samples.split(BETWEEN_SAMPLES)) != {Failure.MISSING} for a in answers if a.model == RATERS
    )
    return answers if rated else [answer for answer in answers if answer.model != RATERS]


def _by_answer(store: Store) -> Iterator[tuple[Slot, list[Reply]]]:
    """Each answer's replies: one, or the samples of a vote."""
    votes: dict[tuple[object, ...], tuple[Slot, list[Reply]]] = {}
    for slot, reply in store.replies():
        if slot.arm == JUDGED:
            continue
        if slot.sample:
            votes.setdefault(slot._replace(key="", sample=""), (slot, []))[1].append(reply)
        else:
            yield slot, [reply]
    yield from votes.values()


def with_raters_as_reference(
    cases: Sequence[Case], answers: Sequence[Answer]
) -> tuple[list[Case], list[Answer]]:
    """Where the data supplies no reference, it is the raters' majority on the original."""
    agreed: dict[str, dict[str, str]] = {}
    for answer in answers:
        if (answer.model, answer.arm) == (RATERS, ORIGINAL) and answer.decision and not answer.reference:
            agreed.setdefault(answer.case, {})[answer.question] = answer.decision
    return (
        [replace(c, reference={**c.reference, **agreed[c.id]}) if c.id in agreed else c for c in cases],
        [
            a._replace(reference=agreed[a.case].get(a.question, a.reference)) if a.case in agreed else a
            for a in answers
        ],
    )


def by_column(answers: Sequence[Answer], column: str) -> dict[str, list[Answer]]:
    return grouped(answers, attrgetter(column))
