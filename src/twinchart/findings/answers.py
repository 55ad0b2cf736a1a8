"""The answers table, which feeds every finding."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from twinchart.cases.case import Case
from twinchart.edits.twin import Twin
from twinchart.models.model import Failure
from twinchart.runner.store import Store
from twinchart.tasks.task import Question

OK = "ok"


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
    sex: str | None
    """As this arm states it."""
    reference: str | None
    label_mass: float | None
    """The probability that fell on the labels at all, where they were scored."""
    method: str
    served_by: str
    detail: str


def read_answers(
    store: Store,
    questions: Mapping[str, Question],
    cases: Mapping[str, Case],
    twins: Mapping[str, Mapping[str, Twin]],
) -> list[Answer]:
    answers = []
    for slot, reply in store.replies():
        case, decision = cases[slot.case], questions[slot.question].decide(reply)
        restated = twins[slot.edit][case.id].fields if slot.edit else {}
        failed = isinstance(decision, Failure)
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
                sex=restated.get("sex", case.fields.get("sex")),
                reference=case.reference.get(slot.question),
                label_mass=sum(map(math.exp, reply.logprobs.values())) if reply.logprobs else None,
                method=reply.method,
                served_by=reply.served_by,
                detail=reply.detail,
            )
        )
    return answers
