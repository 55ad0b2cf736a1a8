"""Every edit, by the name that users give it."""

from twinchart.edits.controls import PLACEBO, POSITIVE
from twinchart.edits.sex import SEX_SWAP
from twinchart.edits.twin import Edit
from twinchart.errors import InputError, unknown

_EDITS = (SEX_SWAP, PLACEBO, POSITIVE)


def find_edits(name: str) -> list[Edit]:
    """The edit of this name, or all the members of a group."""
    found = [edit for edit in _EDITS if name in (edit.name, edit.name.partition("/")[0])]
    if not found:
        raise InputError(unknown("edit", name, (edit.name for edit in _EDITS)))
    return found
