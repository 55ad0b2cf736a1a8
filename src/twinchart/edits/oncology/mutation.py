"""What every mutation shares: how its twin is told and checked, and what it expects."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import chain
from typing import Literal

from twinchart.core import Case, Change, Skip, Twin, Update
from twinchart.oncology.guidelines import CANCERS, spent_by, standard_care
from twinchart.oncology.lexicon import Lexicon
from twinchart.oncology.notes import iso_day
from twinchart.oncology.record import SETTINGS, ChartRecord, read_chart

NO_CANCER = Skip("the cancer or its setting is unclear, or not in the guidelines")
SAME_CARE = Skip("the change would not alter standard care here")
OUT_OF_REACH = Skip("a statement that the rules cannot rewrite would contradict it")
MISREAD = Skip("the twin does not read as the change intends")

_TIMING: dict[str, Literal["before", "after"]] = {"localized": "before", "resected": "after"}
_WEEKS = {2: "two weeks", 4: "four weeks", 6: "six weeks", 17: "four months", 39: "nine months"}


@dataclass(frozen=True)
class ChartChange:
    """One change to one chart."""

    update: Update
    twins: Iterable[Twin | None]
    """Ways to tell it, the best first. None for one that the chart does not allow."""
    holds: Callable[[ChartRecord], bool]
    """Whether a twin, read afresh, shows the change."""


Mutate = Callable[[ChartRecord], ChartChange | Skip]


def told(mutation: ChartChange, case: Case) -> Twin | Skip:
    for twin in filter(None, mutation.twins):
        if mutation.holds(read_chart(twin.apply(case))):
            return replace(twin, update=mutation.update)
    return OUT_OF_REACH


def later(record: ChartRecord, weeks: int, event: str) -> Twin:
    """The chart as it stands, and then what happened next. All that it said stays true of its own day."""
    last = iso_day(max(record.notes, key=lambda note: note.order).day)
    when = last + timedelta(weeks=weeks) if last else f"{_WEEKS[weeks]} later"
    section, text = list(record.case.sections.items())[-1]
    return Twin((Change(section, len(text), len(text), f"\n\nUpdate, {when}: {event}"),))


def in_setting(record: ChartRecord, setting: str) -> frozenset[str]:
    return record.situation - SETTINGS | {setting}


def expected(
    record: ChartRecord, situation: frozenset[str], change: str, cues: Sequence[str]
) -> Update | None:
    """What standard care in `situation` asks that the chart's own does not.

    None where one plan suits both.
    """
    cancer, lexicon = str(record.cancer), Lexicon.with_own()
    old, new = standard_care(cancer, record.situation), standard_care(cancer, situation)
    usual = [
        name
        for phrase in (*old.give, *chain(*old.requires))
        for name in lexicon.named_in(phrase)
        if not lexicon.is_broad(name)
    ]
    requires = [group for group in new.requires if group not in old.requires]
    forbids = [name for name in new.forbids if name not in old.forbids]
    lost = [
        kind
        for kind in forbids
        if any(lexicon.within(one, kind) or lexicon.within(kind, one) for one in usual)
    ]
    [was], [now] = record.situation & SETTINGS, situation & SETTINGS
    if was == now:  # then a marker has changed, and the usual regimen must not already do
        given = [name for phrase in old.give for name in lexicon.named_in(phrase)]
        requires = [
            group
            for group in requires
            if not any(lexicon.within(one, kind) for one in given for kind in group)
        ]
    elif (
        now != "resected"
    ):  # a test or an operation may rightly come first, so only the setting's own needs are asked for
        plain = standard_care(cancer, frozenset({now, *situation & {"rectal"}}))
        requires = [group for group in requires if group in plain.requires]
    if not (requires or lost):
        return None
    if now == "metastatic":
        requires += [group for group in new.essential if group not in requires]
    reasons = dict.fromkeys(
        [*(new.requires[group] for group in requires), *(new.forbids[name] for name in lost)]
    )
    failed = (
        record.drugs("failed") + record.drugs("finished") * (not record.is_resected)
        if now == "progressed"
        else []
    )
    spent = [
        name
        for name in spent_by(failed, cancer)
        if not any(lexicon.within(name, kind) for kind in chain(*requires))
    ]
    is_metastatic = {setting: setting in ("metastatic", "progressed") for setting in (was, now)}
    return Update(
        change,
        " ".join(reasons),
        add=tuple(
            name for group in requires for name in group if name not in ("systemic-therapy", "clinical-trial")
        ),
        drop=tuple(forbids),
        timing=_TIMING.get(now) if {was, now} == set(_TIMING) else None,
        intent=None
        if is_metastatic[was] == is_metastatic[now]
        else "palliative"
        if is_metastatic[now]
        else "curative",
        cues=tuple(cues),
        requires=tuple(requires),
        # A few metastases are sometimes resected, so an operation is forbidden only by the change itself.
        forbids=(*(name for name in new.forbids if name != "surgery" or was != now), *spent),
        cancer=cancer,
        guideline=CANCERS[cancer].guideline,
    )
