"""The last round: which judge scores which pair of answers."""

from dataclasses import dataclass, field

from twinchart.core import JUDGED, PERSON, Decision, Deferred, Failure, Slot, Twin, digest, draw
from twinchart.findings.judged_pairs import place_of_answer
from twinchart.runner.workload import Workload
from twinchart.store import Store
from twinchart.tasks.judging import SCORE, exhibits, judge_request


@dataclass(frozen=True)
class Judging:
    scores: dict[Slot, Decision | Deferred[Decision]] = field(default_factory=dict)
    """Those that models are to give."""
    for_people: dict[Slot, dict[str, str]] = field(default_factory=dict)
    """What a rater is shown."""


def assign_judges(workload: Workload, store: Store) -> Judging:
    """Of the answers in the store, which records the assignment."""
    plan, judging = workload.plan, Judging()
    pairs = (
        _answered_pairs(workload, store)
        if workload.study.task.judges and (plan.judges or plan.raters)
        else {}
    )
    authors = {spec.title: spec.spec for spec in plan.models}
    for slot, shown in pairs.items():
        request = judge_request(slot.case, slot.edit or "", slot.repeat, shown)
        for spec in plan.judges:
            if plan.self_judging or spec.spec != authors.get(slot.model):
                key = request.key(workload.judges[spec.title].fingerprint)
                judging.scores[slot._replace(key=key, sample=spec.title)] = Deferred(
                    spec.title, request, SCORE.decide
                )
    if plan.raters:
        rated = store.answered()
        for place, slot in enumerate(sorted(pairs, key=lambda slot: draw(plan.seed, "rated", slot))):
            in_turn = sorted(plan.raters.names, key=lambda rater: draw(plan.seed, rater, slot))
            for turn, rater in enumerate(in_turn):
                key = digest(rater, slot, pairs[slot])[:32]
                # A score that was given stays in, also when the run grows and the sample is drawn anew.
                if key in rated or (place < plan.raters.sample and turn < plan.raters.per_variant):
                    judging.for_people[slot._replace(key=key, sample=PERSON + rater)] = pairs[slot]
    store.set_judged([*judging.scores, *judging.for_people])
    return judging


def _answered_pairs(workload: Workload, store: Store) -> dict[Slot, dict[str, str]]:
    """What there is to judge of each mutation whose original and twin both have a usable answer."""
    twins, questions = workload.twins, workload.study.task.questions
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
