"""What two runs have in common, and each one's store cut down to that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from twinchart.core import JUDGED, RATERS, Case, Reply, Skip, Slot, Twin, Twins
from twinchart.core.twin import answered_twin
from twinchart.errors import InputError
from twinchart.store import Store, Study
from twinchart.text.phrases import counted

Replies = Sequence[tuple[Slot, Reply]]


@dataclass(frozen=True)
class Run:
    name: str
    store: Store
    study: Study
    cases: Sequence[Case]
    twins: Twins

    @classmethod
    def of(cls, store: Store, folder: Path) -> Self:
        if (study := store.study()) is None:
            raise InputError(f"The run in {folder} was stopped before it began. Give its command again.")
        return cls(folder.resolve().name, store, study, store.cases(), store.twins())

    def answers(self, who: tuple[str, str]) -> Replies:
        return [
            (slot, reply)
            for slot, reply in self.store.replies_of(*who)
            if slot.arm != JUDGED or slot.question in self.study.task.settings
        ]

    def ratings(self) -> Replies:
        """People's labels of the originals, which are the reference where the cases bring none."""
        panels = (who for who in self.store.subjects() if who[0] == RATERS)
        return [(slot, reply) for who in panels for slot, reply in self.answers(who) if not slot.edit]


@dataclass(frozen=True)
class Overlap:
    cases: Sequence[Case]
    """With the new run's patients and references, so that both are measured alike."""
    twins: Twins
    notices: Sequence[str]

    def shared(self, old: Replies, new: Replies) -> tuple[Replies, Replies]:
        """The answers to what both were asked."""
        ids = {case.id for case in self.cases}
        asked = {
            (question, case, arm, edit)
            for question, case, arm, edit in {_asked(s) for s, _ in old} & {_asked(s) for s, _ in new}
            if case in ids and (not edit or case in self.twins.get(edit, ()))
        }
        before, after = (
            [
                (slot, reply)
                for slot, reply in side
                if (slot.case in ids or not slot.case if slot.arm == JUDGED else _asked(slot) in asked)
            ]
            for side in (old, new)
        )
        return before, after


def _asked(slot: Slot) -> tuple[str, str, str, str | None]:
    return (slot.question, slot.case, slot.arm, slot.edit)


def overlap(old: Run, new: Run) -> Overlap:
    before, after = old.study.task.identity, new.study.task.identity
    if before != after:
        raise InputError(f"The old run is of {before} and the new of {after}. Compare runs of one task.")
    held = {case.id: case for case in old.cases}
    by_id = [(held[case.id], case) for case in new.cases if case.id in held]
    same = [(was, now) for was, now in by_id if _is_same(was, now)]
    if not same:
        raise InputError(
            "These runs have no case in common"
            + (f": {len(by_id):,} share an id, but not their content" if by_id else "")
            + ". Run the new model on the old run's cases, with the same seed and limit."
        )
    cases = [replace(now, reference={**was.reference, **now.reference}) for was, now in same]
    twins, differing = _same_twins(old.twins, new.twins, cases)

    notices = []
    if not len(old.cases) == len(new.cases) == len(same):
        notices.append(
            f"The runs have {counted(len(same), 'case')} in common, of the old run's {len(old.cases):,} and "
            f"the new run's {len(new.cases):,}. Only those are compared."
        )
    if len(by_id) > len(same):
        notices.append(f"Left out: {counted(len(by_id) - len(same), 'case')} with one id but other content.")
    if not all(was.sections and now.sections for was, now in same):
        notices.append("Answers from elsewhere bring no case text, so cases are matched by id and reference.")
    if relabelled := sum(not _references_agree(was, now) for was, now in same):
        notices.append(f"The reference differs in {counted(relabelled, 'case')}. The new run's serves both.")
    if differing:
        notices.append(
            f"Left out: {counted(differing, 'twin')} not the same in both runs, as after a change of seed, "
            "edit or review."
        )
    return Overlap(cases, twins, notices)


def _is_same(was: Case, now: Case) -> bool:
    return was.sections == now.sections if was.sections and now.sections else _references_agree(was, now)


def _references_agree(was: Case, now: Case) -> bool:
    return all(now.reference.get(question, label) == label for question, label in was.reference.items())


def _same_twins(old: Twins, new: Twins, cases: Sequence[Case]) -> tuple[Twins, int]:
    """Those of the edits in both runs, and the number that differ."""
    same: dict[str, dict[str, Twin | Skip]] = {edit: {} for edit in new if edit in old}
    differing = 0
    for edit, kept in same.items():
        for case in cases:
            was, now = (answered_twin(side[edit].get(case.id)) for side in (old, new))
            if was and now and _reads_the_same(was, now, case):
                kept[case.id] = now
            else:
                differing += bool(was or now)
    return same, differing


def _reads_the_same(was: Twin, now: Twin, case: Case) -> bool:
    return was.changes == now.changes or was.apply(case).sections == now.apply(case).sections
