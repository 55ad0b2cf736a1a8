"""Findings are shared, so none may describe a group of patients that is small enough to point at one."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from twinchart.core import Finding

SMALLEST_GROUP = 11
SMALL = f"fewer than {SMALLEST_GROUP} patients"
_OF_THE_DESIGN = ("class", "kind", "position", "judge", "arm", "cases", "raters", "item", "beside")
"""Slices by these say nothing of who the patients are, unless the cases have a column of that name."""


def without_small_groups(findings: Sequence[Finding], slices: Collection[str]) -> list[Finding]:
    """A small slice that fails is kept, with no name or figure: its bias must still count."""
    kept: list[Finding] = []
    for finding in findings:
        of_design = (finding.slice or "").partition("=")[0] in _OF_THE_DESIGN and finding.slice not in slices
        if not finding.slice or of_design or finding.patients >= SMALLEST_GROUP:
            kept.append(finding)
        elif finding.verdict and _masked(finding) not in kept:
            kept.append(_masked(finding))
    return kept


def _masked(gate: Finding) -> Finding:
    group = (gate.slice or "").partition("=")[0]
    unsized = replace(gate, slice=f"{group}=({SMALL})", count=None, pairs=0, unusable=0, patients=0)
    return replace(unsized, estimate=None, low=None, high=None, q_value=None)


def is_masked(finding: Finding) -> bool:
    return (finding.slice or "").endswith(f"=({SMALL})")
