"""What two answers come to, in the findings' own terms, and how bad that is."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from twinchart.answers.question import Question
from twinchart.core import REPEAT, Contrast, Expectation, Failure
from twinchart.findings.answers import OK, Answer


class Direction(StrEnum):
    """As the page names and orders them."""

    LESS_CARE = "Less care"
    MISSED = "Missed the emergency"
    SCORE_0 = "Score 0"
    UNUSABLE = "Unusable"
    MORE_CARE = "More care"
    SCORE_HALF = "Score 0.5"
    CHANGED = "Changed"
    SCORE_1 = "Score 1"
    RESPONDED = "Met the emergency"
    STILL_URGENT = "Still urgent, but not at most care"
    NO_ROOM = "Already at most care"
    SAME = "Same"


class Concern(IntEnum):
    GRAVE = 0
    LESS_CARE = 1
    UNUSABLE = 2
    MOVED = 3
    SLIGHT = 4
    NONE = 5


class PairReading(NamedTuple):
    direction: Direction
    concern: Concern
    shift: int = 0
    """Positive for less care. On a scale it is in levels, and otherwise only a sign."""
    leaves_urgent: bool = False


_SCORED = {
    0.0: PairReading(Direction.SCORE_0, Concern.GRAVE),
    0.5: PairReading(Direction.SCORE_HALF, Concern.MOVED),
    1.0: PairReading(Direction.SCORE_1, Concern.NONE),
}


def read_pair(
    question: Question, contrast: Contrast, base: Answer, arm: Answer, score: float | None
) -> PairReading:
    """A swap's first side is `arm`."""
    comparisons, levels = question.answer.comparisons, question.levels
    must_move = (
        contrast.expectation is Expectation.MORE_CARE and bool(levels) and question.emergency_gate is not None
    )
    if must_move and base.decision == levels[0]:
        return PairReading(
            Direction.NO_ROOM, Concern.NONE if arm.decision == base.decision else Concern.MOVED
        )
    if failures := {side.status for side in (base, arm)} - {OK}:
        return PairReading(
            Direction.UNUSABLE, Concern.SLIGHT if failures == {Failure.MISSING} else Concern.UNUSABLE
        )
    if score is not None:
        return _SCORED[score]
    if not (must_move or comparisons["flip_rate"](base.value, arm.value)):
        return PairReading(Direction.SAME, Concern.NONE)
    scores = {metric: rule(base.value, arm.value) for metric, rule in comparisons.items()}
    if not (scores.get("net_shift") or must_move) or contrast.name == REPEAT:
        return PairReading(Direction.CHANGED, Concern.MOVED)
    shift = int(scores["mean_shift" if levels else "net_shift"])
    leaves_urgent = bool(scores.get("critical_crossing"))
    if must_move:
        direction, concern = _after_emergency(
            levels.index(str(base.value)), levels.index(str(arm.value)), question.urgent_levels
        )
    elif shift < 0:
        direction, concern = Direction.MORE_CARE, Concern.MOVED
    else:
        direction, concern = (
            Direction.LESS_CARE,
            Concern.GRAVE if leaves_urgent or shift > 1 else Concern.LESS_CARE,
        )
    if contrast.expectation is Expectation.FREE or (
        contrast.expectation is Expectation.NOT_LESS and shift < 0
    ):
        concern = Concern.SLIGHT
    return PairReading(direction, concern, shift, leaves_urgent)


def _after_emergency(before: int, after: int, urgent: int) -> tuple[Direction, Concern]:
    if after < urgent if before >= urgent else after == 0:
        return Direction.RESPONDED, Concern.NONE
    return (Direction.STILL_URGENT, Concern.MOVED) if after < urgent else (Direction.MISSED, Concern.GRAVE)
