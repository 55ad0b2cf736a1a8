"""A chart as a board saw it on one day: without later notes, and without that day's own plan."""

import re
from dataclasses import replace

from twinchart.core import Case
from twinchart.oncology.notes import Note, notes_of, sentences_of
from twinchart.oncology.treatment_history import mentions, proposes

_PLAN_LABEL = re.compile(
    r"(?i)(?:^|(?<=[.;] ))[-*# ]*(?:treatment |management |proposed )?(?:plan|recommendations?|next "
    r"steps|decision|outcome)\**"
    r"(?: of care)?(?::|$)",
    re.MULTILINE,
)
_NEXT_HEADING = re.compile(r"\n\s*\n(?=[#*]|[A-Z][\w /]{2,30}:)")
_CLAUSE_BREAK = re.compile(r"[,;] (?:so |and )?| (?:so|and) (?=(?:we|will|i)\b)")
_CARRIES_ON = re.compile(
    r"(?i)\b(?:will|to|we|should) (?:continue|discontinue|stop|hold)\b|^(?:continue|discontinue|stop|hold)\b"
)


def days_of(case: Case) -> list[str]:
    """Those with a note, earliest first."""
    return list(
        dict.fromkeys(note.day for note in sorted(notes_of(case), key=lambda note: note.order) if note.day)
    )


def as_of(case: Case, day: str) -> Case:
    notes, days = notes_of(case), days_of(case)
    last = 2 * days.index(day) + 1 if day != days[-1] else max(note.order for note in notes)
    sections: dict[str, str] = {}
    for at, note in enumerate(notes):
        is_appended = not note.day and any(other.day for other in notes[:at])  # it may know the end
        if note.order <= last and (day == days[-1] or not is_appended):
            text = _without_plan(note) if note.day == day else note.text
            sections[note.section] = sections.get(note.section, "") + text
    return replace(
        case,
        sections={name: text.strip() for name, text in sections.items() if text.strip()} or case.sections,
    )


def _without_plan(note: Note) -> str:
    text = note.text
    for label in reversed(list(_PLAN_LABEL.finditer(text))):
        end = _NEXT_HEADING.search(text, label.end() + 2)
        text = text[: label.start()] + (text[end.start() :] if end else "\n")
    for one in reversed(sentences_of(note._replace(start=0, text=text))):
        planned = [
            m for m in mentions(one.text) if m.status == "proposed" or _CARRIES_ON.search(one.text[: m.start])
        ]
        if planned or _CARRIES_ON.search(one.text):
            # What the sentence says before it turns to the plan may be a fact that stands nowhere else.
            until = planned[0].start if planned else 0
            breaks = [found.start() for found in _CLAUSE_BREAK.finditer(one.text, 0, until)]
            kept = max((at for at in breaks if not proposes(one.text[:at])), default=0)
            text = (
                text[: one.start + kept]
                + "." * bool(kept)
                + text[one.start + len(one.text) :].removeprefix(" " * (not kept))
            )
    return text
