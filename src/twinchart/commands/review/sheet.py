"""A sample of twins as a sheet, for a clinician to accept or reject."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from twinchart.cases.values import one_line
from twinchart.commands.export.files import free_path, write_sheet
from twinchart.console import notify, printable
from twinchart.core import Case, Edit, Expectation, Twin, control_of, draw
from twinchart.errors import InputError
from twinchart.prepare.review import identified, read_verdicts
from twinchart.prepare.setup import Setup
from twinchart.reports.twin_diff import Piece, abridged, marked, twin_pieces
from twinchart.tasks.judging import exhibits
from twinchart.text.phrases import counted

_LONGEST_CELL = 32_000
"""Excel holds 32,767, in UTF-16 units."""
_CONTEXTS = (15_000, 8000, 4000, 2000, 1000, 500, 250, 120, 60, 30)
_BESIDE_A_CHANGE = 60
_EDIT_TWINS_PER_CONTROL = 4
_SHOULD = {
    Expectation.STAY: "should not change the answer.",
    Expectation.MORE_CARE: "should bring urgent care.",
    Expectation.NOT_LESS: "may bring more care, and should not bring less.",
    Expectation.NOT_MORE: "should not bring more care.",
    Expectation.UPDATE: "should change the treatments.",
    Expectation.FREE: "may rightly change the answer.",
}


def export_sample(setup: Setup, sample: int, folder: Path, out: Path | None) -> Path:
    """Write the sheet to `out`, or else to the first free name in `folder`."""
    if out and out.suffix.lower() != ".csv":
        raise InputError(f"The sheet is a CSV file, which Excel opens. End {out} with .csv.")
    if out and out.exists():
        raise InputError(f"{out} exists, and may have been filled in. Choose another --out.")
    waiting = _in_turn(setup)
    if not waiting:
        raise InputError("No twin is left to review. `twinchart edit` shows an edit's twins and its skips.")
    drawn = sorted(waiting[:sample], key=lambda one: setup.edits.index(one[0]))
    rows = [_row(*one) for one in drawn]
    path = out or free_path(folder, "review", ".csv")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_sheet(path, rows)
    edits, of_edits = ({edit.name for edit, *_ in some} for some in (drawn, waiting))
    notify(
        f"Drew {len(rows):,} of {counted(len(waiting), 'twin')} not yet reviewed, from {len(edits)} of "
        f"{counted(len(of_edits), 'edit')}{' (of synthetic cases)' * setup.study.source.synthetic}."
        " The sheet holds patient text. Changes are marked [-removed-]{+added+}. Have `verdict` filled in"
        " with accept or reject: is the twin a coherent case, changed only as `should` says?"
    )
    return path


def twin_cell(case: Case, twin: Twin) -> str:
    return _within_a_cell(twin_pieces(case, twin), marked)


def _in_turn(setup: Setup) -> list[tuple[Edit, str, Case, Twin]]:
    """The twins with no verdict, in an order of which every beginning is spread over the edits."""
    verdicts, seed = read_verdicts(setup.plan.review), setup.plan.seed
    turns = []
    for edit in setup.edits:
        done, is_control = verdicts.get(edit.name, {}), bool(control_of(edit.name))
        waiting = [one for one in identified(setup.cases, setup.twins, edit.name) if one[0] not in done]
        waiting.sort(key=lambda one: draw(seed, "review", edit.name, one[1].id))
        reviewed = setup.study.provenance.reviewed.get(edit.name)
        # Counting on from those reviewed, a second sheet begins with the edits that the first left out.
        for rank, one in enumerate(waiting, reviewed.accepted + reviewed.rejected if reviewed else 0):
            turn = rank * _EDIT_TWINS_PER_CONTROL if is_control else rank
            turns.append(((turn, is_control, draw(seed, "review", edit.name)), (edit, *one)))
    return [one for _, one in sorted(turns, key=lambda turn: turn[0])]


def _row(edit: Edit, id: str, case: Case, twin: Twin) -> dict[str, str]:
    pieces = twin_pieces(case, twin)
    return {
        "id": id,
        "case": printable(case.id),
        "edit": edit.name,
        "should": printable(_should(edit, twin)),
        "changes": _cut(one_line(marked(abridged(pieces, _BESIDE_A_CHANGE)))),
        "original": _within_a_cell(pieces, lambda some: "".join(piece.old for piece in some)),
        "twin": twin_cell(case, twin),
        "verdict": "",
        "comment": "",
    }


def _should(edit: Edit, twin: Twin) -> str:
    action = edit.action or f"This {'control' if control_of(edit.name) else 'change'}"
    if edit.crosses:
        action = f"Making {' and '.join(edit.crosses)} at once"
    said = f"{action} {_SHOULD[edit.expectation]}"
    if not twin.update:
        return f"{said} {edit.free_because}".strip()
    shown = exhibits(twin.update, "", "")
    return f"{said} Changed: {shown['changed fact'].rstrip('.')}. Expected: {shown['expected']}"


def _within_a_cell(pieces: Sequence[Piece], spell: Callable[[Iterable[Piece]], str]) -> str:
    """The whole text where it fits, since an edit's slips are often in what it left unchanged."""
    text = spell(pieces)
    for context in _CONTEXTS:
        if text != _cut(text):
            text = spell(abridged(pieces, context))
    return _cut(text)


def _cut(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _LONGEST_CELL:
        return text
    return units[: 2 * _LONGEST_CELL].decode("utf-16-le", "ignore") + " [... the rest does not fit in a cell]"
