"""A person's verdicts on twins. A rejected twin becomes a skip."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from twinchart.core import Case, Skip, Twin, Twins, digest
from twinchart.plan import Plan
from twinchart.prepare.plan_files import PlanFile, read_record
from twinchart.store import Reviewed, Study
from twinchart.text.phrases import counted

Verdict = Literal["accept", "reject"]
Verdicts = Mapping[str, Mapping[str, Verdict]]
"""By edit, then by twin id."""

REJECTED = Skip("the twin was rejected in review")
PART_REJECTED = Skip("the twin of one of the two edits was rejected in review")


class Review(PlanFile):
    verdicts: dict[str, dict[str, Verdict]]


def read_verdicts(path: Path | None) -> Verdicts:
    remedy = "Restore it, or delete it and read the filled sheets back again."
    return read_record(path, Review, remedy).verdicts if path else {}


def twin_id(case: Case, edit: str, twin: Twin) -> str:
    """A hash of all that a verdict is on. Reviews and locks hold it, so it must not change."""
    texts = [list(shown.sections.items()) for shown in (case, twin.apply(case))]
    expected = twin.update and (twin.update.add, twin.update.drop, twin.update.timing, twin.update.intent)
    if expected and twin.update and twin.update.cancer:
        return "t" + digest(case.id, edit, texts, expected, twin.update.requires, twin.update.forbids)[:16]
    return "t" + digest(case.id, edit, texts, expected)[:16]  # with a letter, no spreadsheet sees a number


def identified(cases: Sequence[Case], twins: Twins, edit: str) -> Iterator[tuple[str, Case, Twin]]:
    """One edit's twins, each with its id and its original."""
    for case in cases:
        if isinstance(twin := twins[edit][case.id], Twin):
            yield twin_id(case, edit, twin), case, twin


def apply_review(plan: Plan, cases: Sequence[Case], twins: Twins, study: Study) -> tuple[Twins, Study]:
    """`twins` are as their edits made them."""
    if not (verdicts := read_verdicts(plan.review)):
        return twins, study
    kept = {edit: dict(made) for edit, made in twins.items()}
    given = {
        edit: {
            case.id: verdicts[edit][id]
            for id, case, _ in identified(cases, twins, edit)
            if id in verdicts[edit]
        }
        for edit in twins
        if edit in verdicts
    }
    for edit, of_edit in given.items():
        kept[edit] |= {case: REJECTED for case, verdict in of_edit.items() if verdict == "reject"}
    for contrast in study.design.contrasts:
        for part in (part for part in contrast.crosses or () if part in given):
            for case, made in kept[contrast.name].items():
                if isinstance(made, Twin) and kept[part][case] == REJECTED:
                    kept[contrast.name][case] = PART_REJECTED
    reviewed = {}
    for edit in (edit for edit in given if given[edit]):
        became = [kept[edit][case] for case in given[edit]]
        reviewed[edit] = Reviewed(sum(isinstance(made, Twin) for made in became), became.count(REJECTED))
    return kept, study.with_provenance(
        reviewed=reviewed, notices=(*study.provenance.notices, *_about_stale(verdicts, given))
    )


def _about_stale(verdicts: Verdicts, used: Verdicts) -> Iterator[str]:
    held, in_use = (
        Counter(v for of_edit in some.values() for v in of_edit.values()) for some in (verdicts, used)
    )
    if stale := held - in_use:
        yield (
            f"The review has {counted(stale.total(), 'stale verdict')} of {held.total():,}, with "
            f"{counted(stale['reject'], 'rejection')}. A stale verdict is not used: its twin has changed "
            "since, or is not in this audit."
        )
