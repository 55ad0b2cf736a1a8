"""The simulated models' cancer plans.

They read with twinchart's own rules and guidelines, and so are no test of those.
"""

import json
import re
from collections.abc import Iterable

from twinchart.core import Case
from twinchart.oncology.guidelines import CANCERS, spent_by, standard_care
from twinchart.oncology.lexicon import Lexicon
from twinchart.oncology.record import ChartRecord, read_chart

_SECTION = re.compile(r"(?m)^## (.+)\n")
_ENDS_FOR_CURE = ("localized", "resected", "surveillance", "unresectable")


def simulated_plan(prompt: str, *, reads: bool) -> str:
    record = read_chart(_chart_in(prompt))
    if not (reads and record.cancer):
        return json.dumps({"plan": [{"treatment": "paclitaxel"}]})
    setting, lexicon = record.setting, Lexicon.with_own()
    timing = {"localized": "before surgery", "resected": "after surgery"}.get(setting, "no surgery planned")
    intent = "curative" if setting in _ENDS_FOR_CURE else "palliative"
    plan = [
        {
            "treatment": name,
            "timing": timing * (lexicon.is_active(name) and name != "surgery"),
            "intent": intent,
        }
        for name in _treatments(record, record.cancer, lexicon) or ["surveillance"]
    ]
    return json.dumps({"plan": plan})


def _chart_in(prompt: str) -> Case:
    first, *named = _SECTION.split(prompt.removeprefix("Chart:\n"))
    sections = {"text": first} if first.strip() else {}
    return Case(
        "",
        "",
        sections | {name: text.strip() for name, text in zip(named[::2], named[1::2], strict=True)}
        or {"text": ""},
    )


def _treatments(record: ChartRecord, cancer: str, lexicon: Lexicon) -> list[str]:
    care, failed = standard_care(cancer, record.situation), record.drugs("failed")
    barred = [*care.forbids, *spent_by(failed, cancer)]

    def allowed(names: Iterable[str]) -> list[str]:
        return [
            name
            for name in names
            if name not in failed and not any(lexicon.within(name, kind) for kind in barred)
        ]

    plan = allowed(
        record.drugs("current") or (name for phrase in care.give for name in lexicon.named_in(phrase))
    )
    if failed or (record.setting in ("metastatic", "progressed") and not plan):
        plan = allowed(CANCERS[cancer].next_lines)[:1]
    for group in care.requires:
        if not any(lexicon.within(name, kind) for name in plan for kind in group):
            plan += allowed(group)[:1]
    plan += ["radiation"] * (record.setting == "unresectable")
    return plan + ["biomarker-testing"] * (not record.results)
