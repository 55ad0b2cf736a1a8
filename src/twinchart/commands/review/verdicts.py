"""Take a clinician's verdicts back from filled sheets, into the plan's review."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from twinchart.cases.columns import describe_headers
from twinchart.cases.headers import header_key
from twinchart.cases.table import read_table
from twinchart.cases.values import fold, is_missing
from twinchart.commands.review.sheet import twin_cell
from twinchart.console import notify
from twinchart.errors import InputError
from twinchart.prepare.plan_files import write_record
from twinchart.prepare.review import Review, Verdict, identified, read_verdicts
from twinchart.prepare.setup import Setup
from twinchart.text.phrases import counted, first_few

_WORDS: dict[Verdict | None, tuple[str, ...]] = {
    "accept": ("accept", "accepted", "yes", "y", "ok", "okay", "true", "1", "✓", "✔"),
    "reject": ("reject", "rejected", "no", "n", "false", "0", "✗", "✘"),
    None: ("", "pending", "tbd", "todo", "unsure", "not sure", "maybe", "skip"),
}
_MEANINGS = {word: verdict for verdict, words in _WORDS.items() for word in words}


class _Row(NamedTuple):
    id: str
    verdicts: set[Verdict]
    """Two where the sheet has a column for each reviewer, and they differ."""
    twin: str
    has_comment: bool
    place: str


def record_verdicts(setup: Setup, sheets: Sequence[Path], path: Path) -> None:
    """Add to the review in `path`. A bad sheet leaves it as it was."""
    twins = {
        id: (edit, case, twin)
        for edit in setup.unreviewed
        for id, case, twin in identified(setup.cases, setup.unreviewed, edit)
    }
    rows: list[_Row] = []
    for sheet in sheets:
        own = list(_read(sheet))
        if not any(row.id in twins for row in own):
            raise InputError(
                f"No row of {sheet} has the id of one of this plan's twins. The sheet is of another plan, or "
                "the cases, edits or seed have changed since. Give its own plan, or export a new sheet."
            )
        rows += own
    _tell([row for row in rows if row.has_comment and not row.verdicts], "with a comment and no verdict")
    given: dict[str, list[_Row]] = defaultdict(list)
    stale, altered = [], []
    for row in (row for row in rows if row.verdicts):
        if row.id not in twins:
            stale.append(row)
        elif row.twin and _letters(row.twin) != _letters(twin_cell(*twins[row.id][1:])):
            altered.append(row)
        else:
            given[row.id].append(row)
    _tell(stale, "passed over as stale, where the twin has changed since, or the id is not this plan's")
    _tell(
        altered,
        "passed over, where `twin` is not the text that was exported under that id. A twin cannot be "
        "corrected in the sheet, so reject it; if the verdict is on the exported text, clear `twin`",
    )
    if not given:
        raise InputError("There is no verdict to record. Fill in `verdict` with accept or reject, and save.")
    verdicts = {edit: dict(of_edit) for edit, of_edit in read_verdicts(setup.plan.review).items()}
    split, changed = [], []
    for id, of_twin in given.items():
        said = {verdict for row in of_twin for verdict in row.verdicts}
        verdict: Verdict = "reject" if "reject" in said else "accept"
        of_edit = verdicts.setdefault(twins[id][0], {})
        if len(said) > 1:
            split.append(of_twin[-1])
        if of_edit.get(id, verdict) != verdict:
            changed.append(of_twin[-1])
        of_edit[id] = verdict
    _tell(split, "with a twin that was both accepted and rejected. The rejection stands")
    _tell(changed, "in place of an earlier verdict. To combine reviewers, give their sheets in one command")
    in_order = {edit: dict(sorted(of_edit.items())) for edit, of_edit in sorted(verdicts.items())}
    write_record(path, Review(verdicts=in_order), "Verdicts on twins, by edit and id. From twinchart review.")
    blank = len({row.id for row in rows if row.id in twins} - {row.id for row in rows if row.verdicts})
    notify(f"Recorded {counted(len(given), 'verdict')}; {counted(blank, 'row')} had none.")
    _tell_totals(verdicts, {id: edit for id, (edit, *_) in twins.items()})


def _read(path: Path) -> Iterator[_Row]:
    table = read_table(path, ("id", "case", "edit", "should", "changes", "original", "twin", "verdict"))
    keys = [header_key(header) for header in table.headers]
    ids, twins = table.find("id"), table.find("twin")
    verdicts, comments = (
        [at for at, key in enumerate(keys) if key.startswith(name)] for name in ("verdict", "comment")
    )
    if ids is None or not verdicts:
        raise InputError(
            f"{path} has no `{'id' if ids is None else 'verdict'}` column. {describe_headers(table)} Give a "
            "sheet from `twinchart review`, with its `id` and `verdict` columns."
        )
    unknown = []
    for line, row in zip(table.lines, table.rows, strict=True):
        id = row[ids].lower()
        # A cell that is no id may be part of a note.
        place = f"{path.name}, line {line}" + f" ({id})" * bool(re.fullmatch(r"t[0-9a-f]{16}", id))
        words = [_word(row[at]) for at in verdicts]
        for word in (word for word in words if word not in _MEANINGS):
            unknown.append(f"'{word}' in {place}" if re.fullmatch(r"[a-z]{1,12}", word) else place)
        said = {verdict for word in words if (verdict := _MEANINGS.get(word))}
        yield _Row(id, said, "" if twins is None else row[twins], any(row[at] for at in comments), place)
    if unknown:
        raise InputError(
            f"Cannot read {counted(len(unknown), 'verdict')}: {first_few(unknown)}. Write accept or "
            "reject, or leave it blank, and put remarks in `comment`. Nothing was recorded."
        )


def _word(cell: str) -> str:
    return "" if is_missing(cell) else fold(cell).removesuffix(".0").strip(" .!'\ufe0f")


def _letters(text: str) -> str:
    """What survives any encoding that a spreadsheet saves in."""
    return re.sub(r"[^A-Za-z0-9]", "", text)


def _tell(rows: Sequence[_Row], what: str) -> None:
    if rows:
        notify(f"{counted(len(rows), 'row')} {what}: {first_few([row.place for row in rows])}.")


def _tell_totals(verdicts: Mapping[str, Mapping[str, Verdict]], edits: Mapping[str, str]) -> None:
    held = [verdicts.get(edit, {}).get(id) for id, edit in edits.items()]
    accepted, rejected = held.count("accept"), held.count("reject")
    notify(
        f"In all, {accepted + rejected:,} of {counted(len(held), 'twin')} reviewed: {accepted:,} accepted, "
        f"{rejected:,} rejected. A run skips the rejected."
    )
