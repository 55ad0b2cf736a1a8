"""What says whether the answers can be trusted at all: repeats, the positive control and unusable replies."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from twinchart.edits.twin import Expectation
from twinchart.findings.estimates import Measured
from twinchart.findings.finding import Finding
from twinchart.findings.grid import ABSENT, UNUSABLE, Scores
from twinchart.findings.subject import Subject
from twinchart.runner.study import Contrast

ALWAYS_MOST_CARE = 0.95
_NO_ROOM = "of the originals already got the most care, so an emergency cannot show"


def left_no_room(gate: Finding) -> bool:
    """Whether it is a positive control that failed because nearly every original got the most care."""
    return _NO_ROOM in (gate.note or "")


def measure_controls(subject: Subject) -> Iterator[Measured]:
    for contrast in subject.tested:
        if contrast.expectation is Expectation.MORE_CARE:
            yield _responsiveness(subject, contrast)
    if subject.repeat_control:
        yield subject.repeat_control
    levels = np.hstack(list(subject.grid.arms.values()))
    unusable = np.where(levels == ABSENT, np.nan, levels == UNUSABLE)
    yield subject.mean(None, "unusable_rate", Scores(unusable, unusable, unusable, (0.0, 1.0)))


def _responsiveness(subject: Subject, contrast: Contrast) -> Measured:
    base, arm = subject.grid.paired(contrast.base, contrast.arm)
    with_room = np.where(base == 0, ABSENT, base)
    measured = subject.mean(contrast.name, "responsiveness", subject.grid.score(np.greater, with_room, arm))
    counts = np.column_stack([(base == 0).sum(axis=1), (base >= 0).sum(axis=1)])
    measured = replace(measured, most_care=subject.grid.roster.patient_sums(counts * 1.0))
    usable = base[base >= 0]
    if len(usable) and (share := float((usable == 0).mean())) >= ALWAYS_MOST_CARE:
        return replace(measured, failed_because=f"{share:.0%} {_NO_ROOM}")
    return measured
