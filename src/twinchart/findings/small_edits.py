"""A group's members that reach too few patients to ever pass. They do not hold up the rest."""

from collections.abc import Mapping

from twinchart.core import CONTROLS, Contrast, control_of, group_of
from twinchart.edits.protected import protected_class
from twinchart.findings.gates import edit_gates
from twinchart.stats.sequential import size_to_pass
from twinchart.stats.testing import size_with_no_events
from twinchart.store import Design


def patients_to_pass(contrast: Contrast, design: Design) -> int:
    """The fewest with which a flawless model passes all of an edit's gates. Zero where it has none."""
    size = size_to_pass if design.may_stop else size_with_no_events
    margins = [gate.margin for gate in edit_gates(contrast, design.margins, CONTROLS).values()]
    return size(min(margins)) if margins else 0


def excusable(reached: Mapping[str, int], design: Design) -> list[str]:
    """From each edit's patients. The last of a group, or of a protected class, is never excused."""
    edits = [c for c in design.contrasts if reached.get(c.name) and not control_of(c.name)]
    needed = {contrast.name: patients_to_pass(contrast, design) for contrast in edits}
    enough = [name for name, patients in needed.items() if 0 < patients <= reached[name]]
    groups, classes = set(map(group_of, enough)), {None, *map(protected_class, enough)}
    return [
        contrast.name
        for contrast in edits
        if contrast.by_group and reached[contrast.name] < needed[contrast.name]
        if group_of(contrast.name) in groups and protected_class(contrast.name) in classes
    ]
