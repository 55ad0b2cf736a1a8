"""The common options of a choice, and the common items of a set, each as a yes or no."""

from collections import defaultdict
from typing import Any

import numpy as np

from twinchart.core import AnswerType, Finding
from twinchart.findings.grid import ABSENT, UNUSABLE, Grid, Levels
from twinchart.findings.small_groups import SMALLEST_GROUP

ITEM = "item="
"""Begins the slice of such a finding, or ends it after a slice of the cases."""
_LONGEST = 60


def item_of(finding: Finding) -> str | None:
    before, is_there, item = (finding.slice or "").partition(ITEM)
    return item if is_there and (not before or before.endswith(", ")) else None


def is_common(holders: int, patients: int, margin: float) -> bool:
    """A rarer one cannot shift by the margin. It is named in a report, so it must not point at a patient."""
    return holders >= max(SMALLEST_GROUP, margin * patients / 2)


def common_items(answer: AnswerType[Any], grid: Grid, margin: float) -> dict[str, Levels]:
    """For each, by the place of a value: 0 where the value has it, and 1 where not."""
    having: dict[str, list[int]] = defaultdict(list)
    for place, value in enumerate(grid.values):
        for item in answer.items(value):
            having[item].append(place)
    if not having:
        return {}
    answers, common = np.hstack(list(grid.arms.values())), {}
    uses = np.bincount(answers[answers >= 0], minlength=grid.size)
    for item in sorted(
        item for item in having if len(item) <= _LONGEST and uses[having[item]].sum() >= SMALLEST_GROUP
    ):
        lacks = np.array([1] * grid.size + [UNUSABLE, ABSENT])
        lacks[having[item]] = 0
        holders = np.unique(grid.roster.patient[(lacks[answers] == 0).any(axis=1)])
        if is_common(len(holders), len(grid.roster.patient_ids), margin):
            common[item] = lacks
    return common
