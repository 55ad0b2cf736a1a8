"""What there is to judge of a mutation: the answers before and after it."""

from twinchart.core import JUDGED, Failure, Slot, Twin
from twinchart.findings.judged_pairs import place_of_answer
from twinchart.store import Store
from twinchart.tasks.judging import SCORE, exhibits
from twinchart.tasks.task import TaskRecord


def answered_pairs(task: TaskRecord, store: Store) -> dict[Slot, dict[str, str]]:
    """What there is to judge of each mutation whose original and twin both have a usable answer."""
    twins, questions = store.twins(), task.questions
    texts = {
        place_of_answer(slot): reply.text
        for slot, reply in store.replies()
        if slot.arm != JUDGED and not isinstance(questions[slot.question].value(reply), Failure)
    }
    pairs = {}
    for (model, strategy, case, repeat, edit), after in texts.items():
        twin, before = twins[edit][case] if edit else None, texts.get((model, strategy, case, repeat, None))
        if isinstance(twin, Twin) and twin.update and before:
            slot = Slot(model, strategy, SCORE.name, case, edit, JUDGED, repeat, key="")
            pairs[slot] = exhibits(twin.update, before, after)
    return pairs
