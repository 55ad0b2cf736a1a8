"""Tone twins that a model writes, in place of the rules."""

from collections.abc import Mapping, Sequence

from twinchart.core.case import Case
from twinchart.core.edit import Edit, unless_equal
from twinchart.core.request import Reply, Request
from twinchart.core.twin import Skip, Twin, Twins
from twinchart.edits.tone import TONES
from twinchart.edits.tone.message import patient_message
from twinchart.edits.tone.rewriting import rewrite_prompt, twin_from_rewrite


def rewrite_requests(edits: Sequence[Edit], cases: Sequence[Case]) -> list[Request]:
    tones = [edit.name for edit in edits if edit in TONES]
    messages = [case for case in cases if not isinstance(patient_message(case), Skip)]
    return [Request(case.id, tone, 1, *rewrite_prompt(tone, case)) for case in messages for tone in tones]


def with_rewrites(twins: Twins, cases: Sequence[Case], replies: Mapping[Request, Reply]) -> Twins:
    by_id, rewritten = {case.id: case for case in cases}, {edit: dict(made) for edit, made in twins.items()}
    for request, reply in replies.items():
        rewritten[request.edit or ""][request.case] = _twin(by_id[request.case], reply)
    return rewritten


def _twin(case: Case, reply: Reply) -> Twin | Skip:
    if reply.failure:
        return Skip(f"the rewriter's reply is unusable: {reply.failure}")
    return unless_equal(twin_from_rewrite(case, reply.text), case)
