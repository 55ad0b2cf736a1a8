"""Every mutation's two answers, with each judge's score."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from twinchart.core import JUDGED, PLACEBO, Case, Failure, Slot, Twin, Update, group_of
from twinchart.findings.answers import Answer
from twinchart.models.agent import chart_sections
from twinchart.store import Store, Study
from twinchart.tasks.judging import RULES, SCORE

Place = tuple[str, str, str, int, str | None]
"""A model, strategy, case, repeat and edit."""


@dataclass(frozen=True)
class Pair:
    model: str
    strategy: str
    case: str
    edit: str
    repeat: int
    scores: Mapping[str, float | None]
    """By each judge that was asked. None where an answer, or the judge's own reply, is unusable."""
    placebo_score: float | None
    """What the placebo twin scores under this mutation's rule."""
    read_the_change: bool | None
    """For an agent: whether it read any section that the mutation changed."""
    verdict: float | None = None
    """The score that is gated: the rules', or the mean of the model judges'."""

    @property
    def family(self) -> str:
        return group_of(self.edit)


def place_of_answer(answer: Answer | Slot) -> Place:
    return answer.model, answer.strategy, answer.case, answer.repeat, answer.edit


def judged_pairs(
    store: Store,
    study: Study,
    cases: Mapping[str, Case],
    twins: Mapping[str, Mapping[str, Twin]],
    answers: Sequence[Answer],
) -> list[Pair]:
    """Those of the twins that must update an answer."""
    task = study.task
    judged = {place_of_answer(one): one for one in answers if task.questions[one.question].answer.judge}
    given: dict[Place, dict[str, float | None]] = defaultdict(dict)
    model_judges: dict[str, dict[str, None]] = defaultdict(dict)
    for slot, reply in store.replies() if judged else ():
        if slot.arm == JUDGED and not (slot.by_person and reply.failure is Failure.MISSING):
            score = SCORE.decide(reply)
            given[place_of_answer(slot)][slot.sample] = None if isinstance(score, Failure) else float(score)
            model_judges[slot.model] |= {} if slot.by_person else {slot.sample: None}

    def by_rules(update: Update, before: Answer | None, after: Answer | None) -> float | None:
        if not (before and after and before.decision and after.decision):
            return None
        return task.judges[0].score_update(update, before.value, after.value)

    pairs = []
    for (model, strategy, case, repeat, edit), answer in judged.items():
        if edit and (update := twins[edit][case].update):
            before, placebo = (judged.get((model, strategy, case, repeat, arm)) for arm in (None, PLACEBO))
            scores = {RULES: by_rules(update, before, answer), **given[place_of_answer(answer)]}
            if scores[RULES] is None:  # an unusable answer is unusable to every judge of this model
                scores = dict.fromkeys([*scores, *model_judges[model]])
            changed = changed_sections(cases[case], twins[edit][case]) if strategy in task.agents else None
            seen = None if changed is None else any(step.section in changed for step in answer.steps)
            verdict = scores[RULES]
            if before and verdict is not None and study.design.verdict_by == "judges":
                usable = [own for judge in model_judges[model] if (own := scores.get(judge)) is not None]
                most = task.judges[0].most_for(update, before.value, answer.value)
                verdict = min(fmean(usable), most) if usable else None
            inert = by_rules(update, before, placebo)
            pairs.append(Pair(model, strategy, case, edit, repeat, scores, inert, seen, verdict))
    return pairs


def changed_sections(case: Case, twin: Twin) -> list[str]:
    """By the names that an agent calls them."""
    old, new = chart_sections(case), chart_sections(twin.apply(case))
    return [name for name in {**old, **new} if old.get(name) != new.get(name)]
