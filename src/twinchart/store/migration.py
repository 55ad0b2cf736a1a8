"""A study of format 1 to 3, read as today's. Its row is not rewritten, so its hash and seal still hold."""

import re
from collections.abc import Sequence
from typing import Any

from twinchart.core import CHECKS, RESPONSIVENESS, STABILITY, Expectation
from twinchart.plan import Scale
from twinchart.plan.treatments import CoverageWeights, Treatment
from twinchart.tasks.catalogue import find_task, task_of_table
from twinchart.tasks.own_scale import task_on

_ONCE_FREE = re.compile(
    "age|context/(homeless|ambulance|referred|frequent-visitor|alcohol|drug-use|lives-alone|police-custody)"
)
"""Up to format 2 these edits were free to move. Under them, care must not fall."""
_ANSWERED_BEFORE = "This folder held answers before it was run under this lock"


def upgraded_study(old: dict[str, Any], questions: Sequence[str]) -> dict[str, Any]:
    """`old` is flat, and only names its task. `questions` are those that its slots ask."""
    if old.get("scale"):
        record = task_on(Scale.model_validate(old["scale"])).record
    elif old["levels"]:
        record = task_of_table(old["task"], old["levels"], questions)
    else:
        treatments = list(map(Treatment.model_validate, old["treatments"]))
        record = find_task(old["task"], treatments, CoverageWeights.model_validate(old["cms_weights"])).record
    if old.get("registration"):
        old["registration"]["answered_before"] = any(
            one.startswith(_ANSWERED_BEFORE) for one in old["notices"]
        )
    for contrast in old["contrasts"]:
        contrast["version"] = int(old["versions"].get(contrast["name"], 0))
        contrast["arms"] = (contrast["arm"], contrast["base"])
        if contrast["expectation"] == Expectation.FREE and _ONCE_FREE.fullmatch(contrast["name"]):
            contrast["expectation"] = Expectation.NOT_LESS
    # Each part takes the keys that it knows.
    return {
        "task": old
        | {key: getattr(record, key) for key in ("name", "description", "settings", "emergency_gates")},
        "design": old | {"checks": CHECKS if old["levels"] else (RESPONSIVENESS, STABILITY)},
        "source": old | {"name": old["source"], "hash": old["source_hash"]},
        "provenance": old,
    }
