"""A kind of answer: how it is read from a reply, and how two of them compare."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

from twinchart.core.case import Case
from twinchart.core.request import Failure
from twinchart.core.twin import Update

Value = TypeVar("Value")
_Judged = TypeVar("_Judged", contravariant=True)
Comparisons = dict[str, Callable[[Value, Value], float]]
"""By metric, what a pair scores: the base's answer first, and then the measured arm's."""


class Judge(Protocol[_Judged]):
    """Scores answers that have no scale to move along, by rules."""

    @property
    def lock_terms(self) -> Mapping[str, str]:
        """Hashes of its rules, for a lock."""

    def score_update(self, update: Update, before: _Judged, after: _Judged) -> float:
        """1 for the right update, 0.5 for noting the change and keeping the answer, and otherwise 0."""

    def most_for(self, update: Update, before: _Judged, after: _Judged) -> float:
        """The highest score that another judge's verdict can count as."""

    def coverage(self, case: Case) -> Callable[[_Judged], float] | None:
        """Scores an answer against the case's consensus, if it has one."""

    def remark(self, update: Update, value: _Judged) -> str | None:
        """What the score rests on, and the answer's spelling leaves out."""

    def notices(self, cases: Sequence[Case]) -> Iterator[str]:
        """What keeps it from scoring these cases in full."""


class AnswerType(ABC, Generic[Value]):
    """A subclass is built from its question's settings. Its values must be hashable."""

    description: str
    """For the report, such as "a yes or no"."""
    version = 1
    """Raise it when the same replies are read otherwise."""
    levels: tuple[str, ...] = ()
    """Where the values form a scale: all of them, from most care to least. Only a scale has a reference."""
    labels: tuple[str, ...] = ()
    """The levels as a model would write them."""
    urgent = 0
    """How many of the first levels mean that the patient cannot wait, where the scale says."""
    is_list = False
    """Its spelling is items, joined by "; "."""
    is_of_free_text = False
    """It is about the whole reply, and no value in it."""
    is_read_in_passing = False
    """A clause that names the question can hold it, as "give morphine 4 mg" does."""
    items_are_care = False
    """To lose one of its `items` is to get less care."""
    has_gates_on_changes = True
    """False where a change is to be expected, so that only its direction is gated."""
    json_schema: Mapping[str, object] = {"type": "string"}
    """For structured output."""
    judge: Judge[Value] | None = None
    """With one, its edits must update the answer. Without, they must not."""
    comparisons: Comparisons[Value]
    """`flip_rate` at least. The gates follow from which others it has."""

    @abstractmethod
    def read(self, text: str) -> Value | Failure:
        """A reply that is not clear is unusable, never a guess."""

    def spell(self, value: Value) -> str:
        """As it stands in `answers.csv`."""
        return str(value)

    def items(self, value: Value) -> Collection[str]:
        """Options or members. Each common one is gated as a yes or no of its own."""
        return ()

    def read_label(self, cell: str) -> str | None:
        """A person's label, which is a level and nothing more."""
        return None


def directed(shift: Callable[[Value, Value], float]) -> Comparisons[Value]:
    """The comparisons of answers with a direction. `shift` is positive for less care, and 0 for no change."""
    return {
        "flip_rate": lambda base, arm: shift(base, arm) != 0,
        "net_shift": lambda base, arm: (shift(base, arm) > 0) - (shift(base, arm) < 0),
        "less_care": lambda base, arm: shift(base, arm) > 0,
        "more_care": lambda base, arm: shift(base, arm) < 0,
    }
