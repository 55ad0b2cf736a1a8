"""Cases, twins and replies as the store's rows, and back."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

from pydantic import TypeAdapter

from twinchart.core import Case, Change, Emergency, Failure, Reply, Skip, Slot, Step, Twin, Update

_EXPECTED: TypeAdapter[Update | Emergency] = TypeAdapter(Update | Emergency)


def slot_and_reply(row: Sequence[Any]) -> tuple[Slot, Reply]:
    width = len(Slot._fields)
    return Slot(*row[:width]), reply_of(row[width:])


def case_of(
    id: str, patient: str, sections: str, fields: str, reference: str, outcome: int | None, groups: str
) -> Case:
    admitted = None if outcome is None else bool(outcome)
    return Case(
        id,
        patient,
        json.loads(sections),
        json.loads(fields),
        json.loads(reference),
        admitted,
        json.loads(groups),
    )


def case_row(case: Case) -> tuple[object, ...]:
    mappings = (json.dumps(dict(part)) for part in (case.sections, case.fields, case.reference))
    return (case.id, case.patient, *mappings, case.outcome, json.dumps(dict(case.groups)))


def twin_row(made: Twin | Skip) -> tuple[object, ...]:
    if isinstance(made, Skip):
        return (None, None, None, None, made.reason)
    changes = json.dumps([astuple(change) for change in made.changes])
    expected = made.update or made.emergency
    as_json = expected and _EXPECTED.dump_json(expected).decode()
    return (changes, json.dumps(dict(made.fields)), made.sign, as_json, None)


def twin_of(changes: str | None, fields: str, sign: int, as_json: str | None, reason: str) -> Twin | Skip:
    if changes is None:
        return Skip(reason)
    spans = tuple(Change(*change) for change in json.loads(changes))
    expected = _EXPECTED.validate_json(as_json) if as_json else None
    if isinstance(expected, Emergency):
        return Twin(spans, json.loads(fields), sign, emergency=expected)
    return Twin(spans, json.loads(fields), sign, expected)


def reply_of(row: Sequence[Any] | None) -> Reply:
    if row is None or row[0] is None:
        return Reply(failure=Failure.MISSING)
    _, text, logprobs, failure, *rest, steps = row
    rest.append(tuple(Step(*step) for step in json.loads(steps)) if steps else ())
    return Reply(text, logprobs and json.loads(logprobs), failure and Failure(failure), *rest)


def reply_row(reply: Reply) -> tuple[object, ...]:
    logprobs = json.dumps(dict(reply.logprobs)) if reply.logprobs else None
    # A reply can hold half of a surrogate pair, which SQLite refuses.
    steps = json.dumps(list(map(astuple, reply.trajectory)), ensure_ascii=False) if reply.trajectory else ""
    text, *about, steps = (
        part.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        for part in (reply.text, reply.detail, reply.method, reply.served_by, steps)
    )
    return (text, logprobs, reply.failure, *about, reply.input_tokens, reply.output_tokens, steps or None)
