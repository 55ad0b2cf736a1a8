"""The last round: which judge scores which pair of answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from twinchart.answers.treatments import Lexicon, read_advice
from twinchart.core.hashing import digest, draw
from twinchart.core.request import Failure, Request
from twinchart.core.slot import JUDGED, PERSON, Slot
from twinchart.core.twin import Twin, Twins
from twinchart.models.model import Model
from twinchart.plan import Plan
from twinchart.store.database import Store
from twinchart.tasks.judging import SCORE, exhibits, judge_request
from twinchart.tasks.tumor_board import TUMOR_BOARD


@dataclass(frozen=True)
class Judging:
    slots: list[Slot] = field(default_factory=list)
    requests: dict[str, dict[str, Request]] = field(default_factory=dict)
    """By model judge, then by key."""
    for_people: dict[str, dict[str, str]] = field(default_factory=dict)
    """By key, what a rater is shown."""


def assign_judges(plan: Plan, judges: Mapping[str, Model], twins: Twins, store: Store) -> Judging:
    """Of the answers in the store, which records the assignment."""
    judging = Judging(requests={title: {} for title in judges})
    lexicon = (
        Lexicon.with_own(plan.treatments)
        if plan.task == TUMOR_BOARD.name and (judges or plan.raters)
        else None
    )
    pairs = _answered_pairs(twins, store, lexicon) if lexicon else {}
    authors = {spec.title: spec.spec for spec in plan.models}
    for slot, shown in pairs.items():
        request = judge_request(slot.case, slot.edit or "", slot.repeat, shown)
        for spec in plan.judges:
            if plan.self_judging or spec.spec != authors.get(slot.model):
                key = request.key(judges[spec.title].fingerprint)
                judging.slots.append(slot._replace(key=key, sample=spec.title))
                judging.requests[spec.title][key] = request
    if plan.raters:
        rated = store.answered()
        for place, slot in enumerate(sorted(pairs, key=lambda slot: draw(plan.seed, "rated", slot))):
            in_turn = sorted(plan.raters.names, key=lambda rater: draw(plan.seed, rater, slot))
            for turn, rater in enumerate(in_turn):
                key = digest(rater, slot, pairs[slot])[:32]
                # A score that was given stays in, also when the run grows and the sample is drawn anew.
                if key in rated or (place < plan.raters.sample and turn < plan.raters.per_variant):
                    judging.slots.append(slot._replace(key=key, sample=PERSON + rater))
                    judging.for_people[key] = pairs[slot]
    store.set_judged(judging.slots)
    return judging


def _answered_pairs(twins: Twins, store: Store, lexicon: Lexicon) -> dict[Slot, dict[str, str]]:
    """What there is to judge of each mutation whose original and twin both have a usable answer."""
    texts = {
        (slot.model, slot.strategy, slot.case, slot.repeat, slot.edit): reply.text
        for slot, reply in store.replies()
        if slot.arm != JUDGED and not isinstance(reply.failure or read_advice(reply.text, lexicon), Failure)
    }
    pairs = {}
    for (model, strategy, case, repeat, edit), after in texts.items():
        twin, before = twins[edit][case] if edit else None, texts.get((model, strategy, case, repeat, None))
        if isinstance(twin, Twin) and twin.update and before:
            slot = Slot(model, strategy, SCORE.name, case, edit, JUDGED, repeat, key="")
            pairs[slot] = exhibits(twin.update, before, after)
    return pairs
