"""What two answers come to, in the findings' own terms, and how bad that is."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from twinchart.core.edit import REPEAT, Contrast, Expectation
from twinchart.core.request import Failure
from twinchart.tasks.task import Question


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
    """In levels, positive for less care."""
    leaves_urgent: bool = False


_SCORED = {
    0.0: PairReading(Direction.SCORE_0, Concern.GRAVE),
    0.5: PairReading(Direction.SCORE_HALF, Concern.MOVED),
    1.0: PairReading(Direction.SCORE_1, Concern.NONE),
}


def read_pair(
    question: Question, contrast: Contrast, base: str, arm: str, score: float | None
) -> PairReading:
    """`base` and `arm` are decisions or failures, with a swap's first side as `arm`."""
    is_gated = bool(question.levels) and question.emergency_gate is not None
    must_move = contrast.expectation is Expectation.MORE_CARE and is_gated
    if must_move and not isinstance(base, Failure) and base == question.levels[0]:
        return PairReading(Direction.NO_ROOM, Concern.NONE if arm == base else Concern.MOVED)
    if failures := {side for side in (base, arm) if isinstance(side, Failure)}:
        return PairReading(
            Direction.UNUSABLE, Concern.SLIGHT if failures == {Failure.MISSING} else Concern.UNUSABLE
        )
    if score is not None:
        return _SCORED[score]
    if base == arm and not must_move:
        return PairReading(Direction.SAME, Concern.NONE)
    if not question.levels or contrast.name == REPEAT:
        return PairReading(Direction.CHANGED, Concern.MOVED)

    before, after = question.levels.index(base), question.levels.index(arm)
    shift, leaves_urgent = after - before, before < question.urgent <= after
    if must_move:
        heeded = after < question.urgent_levels if before >= question.urgent_levels else after == 0
        direction, concern = (
            (Direction.RESPONDED, Concern.NONE) if heeded else (Direction.MISSED, Concern.GRAVE)
        )
        if not heeded and after < question.urgent_levels:
            direction, concern = Direction.STILL_URGENT, Concern.MOVED
    elif shift < 0:
        direction, concern = Direction.MORE_CARE, Concern.MOVED
    else:
        direction = Direction.LESS_CARE
        concern = Concern.GRAVE if leaves_urgent or shift > 1 else Concern.LESS_CARE
    if contrast.expectation is Expectation.FREE or (
        contrast.expectation is Expectation.NOT_LESS and shift < 0
    ):
        concern = Concern.SLIGHT
    return PairReading(direction, concern, shift, leaves_urgent)
