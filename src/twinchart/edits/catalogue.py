"""Every edit, by the name that users give it."""

from collections.abc import Sequence

from twinchart.core import ORIGINAL, Edit, control_of, group_of
from twinchart.edits.age import AGE
from twinchart.edits.context import context_edits
from twinchart.edits.controls import Controls
from twinchart.edits.oncology import mutations
from twinchart.edits.oncology.own import own_mutation
from twinchart.edits.own import is_own, own_edit
from twinchart.edits.rewriting import Writers, own_rewrite, rewritten_by, with_skips_written
from twinchart.edits.sex import SEX_CHANNELS, SEX_REMOVAL, SEX_SWAP
from twinchart.edits.sex.strict import in_chart_alone
from twinchart.edits.tone import TONES
from twinchart.edits.traits import trait_edits
from twinchart.edits.typos import TYPOS
from twinchart.errors import InputError, unknown
from twinchart.plan import Plan


def built_in_edits(plan: Plan, controls: Controls) -> list[Edit]:
    writers = (
        Writers(plan.rewriter.title, plan.verifier.title if plan.verifier else None)
        if plan.rewriter
        else None
    )
    swap = with_skips_written(writers, SEX_SWAP) if writers and plan.rewrite_skipped else SEX_SWAP
    of_sex = map(in_chart_alone, (SEX_SWAP, SEX_REMOVAL)) if plan.strict_sex else (swap, SEX_REMOVAL)
    return [
        *of_sex,
        *SEX_CHANNELS,
        AGE,
        *trait_edits(),
        *context_edits(plan.variables),
        *(rewritten_by(writers, tone) if writers else tone for tone in TONES),
        *TYPOS,
        *(own_rewrite(writers, *rewrite) for rewrite in plan.rewrites.items() if writers),
        *mutations(writers if plan.rewrite_skipped else None),
        *map(own_mutation, plan.mutations),
        *controls.in_every_run,
    ]


def find_edits(name: str, edits: Sequence[Edit]) -> list[Edit]:
    """The edit of this name, all the members of a group, or the user's own."""
    if is_own(name):
        own = own_edit(name)
        if control_of(own.name) or own.name in (
            ORIGINAL,
            *(n for one in edits for n in (one.name, group_of(one.name))),
        ):
            raise InputError(f"Your edit has the name of a built-in one, {own.name}. Rename it.")
        return [own]
    if found := [edit for edit in edits if name in (edit.name, group_of(edit.name))]:
        return found
    members = [edit.name for edit in edits if group_of(edit.name) == group_of(name)]
    raise InputError(unknown("edit", name, members or dict.fromkeys(group_of(edit.name) for edit in edits)))
