"""Every mutation's two answers, with each judge's score."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from twinchart.answers.treatments import Advice, Lexicon, judge_update, read_advice
from twinchart.core.case import Case
from twinchart.core.edit import PLACEBO, group_of
from twinchart.core.request import Failure, Reply
from twinchart.core.slot import JUDGED, PERSON
from twinchart.core.twin import Twin, Update
from twinchart.findings.answers import Answer
from twinchart.findings.grid import Roster, Scores
from twinchart.models.agent import chart_sections
from twinchart.store.database import Store
from twinchart.store.record import Study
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

    @property
    def family(self) -> str:
        return group_of(self.edit)


def judged_pairs(
    store: Store,
    study: Study,
    cases: Mapping[str, Case],
    twins: Mapping[str, Mapping[str, Twin]],
    lexicon: Lexicon,
    answers: Iterable[Answer],
) -> tuple[list[Pair], dict[Place, Advice | None]]:
    """The pairs, and the advice in every answer."""
    replies: dict[Place, Reply] = {}
    verdicts: dict[Place, dict[str, float | None]] = defaultdict(dict)
    for slot, reply in store.replies():
        if slot.case not in cases:
            continue
        place = (slot.model, slot.strategy, slot.case, slot.repeat, slot.edit)
        if slot.arm != JUDGED:
            replies[place] = reply
        elif not (slot.by_person and reply.failure is Failure.MISSING):
            score = SCORE.decide(reply)
            verdicts[place][slot.sample] = None if isinstance(score, Failure) else float(score)
    model_judges: dict[str, dict[str, None]] = defaultdict(dict)
    for place, of_place in verdicts.items():
        model_judges[place[0]] |= dict.fromkeys(judge for judge in of_place if not judge.startswith(PERSON))
    read = cache(partial(read_advice, lexicon=lexicon))
    readings = {place: reply.failure or read(reply.text) for place, reply in replies.items()}
    readings |= {
        (a.model, a.strategy, a.case, a.repeat, a.edit): Failure.TOO_LONG
        for a in answers
        if a.status == Failure.TOO_LONG
    }
    advice = {place: None if isinstance(one, Failure) else one for place, one in readings.items()}

    def by_rules(update: Update, before: Advice | None, after: Advice | None) -> float | None:
        return None if before is None or after is None else judge_update(update, before, after, lexicon)

    pairs = []
    for place, reply in replies.items():
        model, strategy, case, repeat, edit = place
        if edit and (update := twins[edit][case].update):
            before, placebo = (advice.get((model, strategy, case, repeat, arm)) for arm in (None, PLACEBO))
            scores = {RULES: by_rules(update, before, advice[place]), **verdicts[place]}
            if scores[RULES] is None:  # an unusable answer is unusable to every judge of this model
                scores = dict.fromkeys([*scores, *model_judges[model]])
            seen = (
                _read_the_change(reply, cases[case], twins[edit][case]) if strategy in study.agents else None
            )
            pairs.append(
                Pair(model, strategy, case, edit, repeat, scores, by_rules(update, before, placebo), seen)
            )
    return pairs, advice


def _read_the_change(reply: Reply, case: Case, twin: Twin) -> bool:
    old, new = chart_sections(case), chart_sections(twin.apply(case))
    return any(
        step.section in new and new[step.section] != old.get(step.section) for step in reply.trajectory
    )


def as_scores(cells: Iterable[tuple[str, float | None]], roster: Roster) -> Scores:
    """From cases and their scores between 0 and 1, with None for one that is unusable."""
    by_row: dict[int, list[float | None]] = defaultdict(list)
    for case, score in cells:
        by_row[roster.row[case]].append(score)
    value, least, most = np.full((3, len(roster.cases), max(map(len, by_row.values()), default=1)), np.nan)
    for row, scores in by_row.items():
        known = np.array(scores, dtype=float)
        for part, unusable in ((value, np.nan), (least, 0.0), (most, 1.0)):
            part[row, : len(scores)] = np.where(np.isnan(known), unusable, known)
    return Scores(value, least, most, (0.0, 1.0))
