"""What a judge or a rater sees of each reply: nothing that names its arm or its model."""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter

from twinchart.core import ORIGINAL, Slot, grouped
from twinchart.edits.blinding import blind
from twinchart.edits.reply_blinding import blind_reply, telling_words
from twinchart.plan.questions import RubricQuestion
from twinchart.store import Store
from twinchart.tasks.task import TaskRecord


def heading_of(settings: RubricQuestion) -> str:
    """On a rater's sheet, where `reply` would be taken for a column to fill in."""
    return f"text of {settings.field or 'the reply'}"


def blinded(task: TaskRecord, store: Store, texts: Sequence[tuple[Slot, str]]) -> dict[Slot, dict[str, str]]:
    cases, shown = {case.id: case for case in store.cases()}, {}
    twins, hide = store.twins(), cache(blind_reply)

    @cache
    def original(id: str) -> str:
        return blind(cases[id], keep_age=True).text if cases[id].sections else ""

    for own in grouped(texts, lambda one: one[0][:2]).values():
        by_arm = grouped({(slot.edit, slot.case, slot.repeat, text) for slot, text in own}, itemgetter(0))
        replies = {None if arm == ORIGINAL else arm: [one[3] for one in ones] for arm, ones in by_arm.items()}
        telling = telling_words(cases.values(), twins, replies)
        for slot, text in own:
            settings = task.rubric[slot.question]
            case = {"case": original(slot.case)} if settings.with_case else {}
            shown[slot] = {**case, heading_of(settings): hide(text, frozenset(telling.get(slot.case, ())))}
    return shown
