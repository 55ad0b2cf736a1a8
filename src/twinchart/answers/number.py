"""Answers that are a number, such as a dose or a risk."""

import re
from typing import NamedTuple

from twinchart.answers.reading.phrases import REFUSAL
from twinchart.answers.reading.unwrap import plain_characters, unquoted
from twinchart.core import AnswerType, Failure, directed
from twinchart.plan.questions import MeasureQuestion, NumberQuestion
from twinchart.text.thinking import without_thinking

_QUANTITY = re.compile(
    r"(?<![\w.])(?P<amount>-?(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[+-]?\d+)?)"
    r" ?(?P<unit>%|[a-z\u03bc]*(?:/[a-z]+2?)*)"
)
_BARE = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_FINAL_ANSWER = re.compile(r"(?m)^\W{0,8}(?:final )?answer\W{0,4}:(.+)")
_NOT_ITS_AMOUNT = re.compile(
    r"\b(?:no|not|never|avoid|withhold|hold|cannot|unless|instead|up to|than|at least|at most|old)\b"
    r"|n't|[<>\u2264\u2265]"
)
_LEADS_TO_IT = re.compile(r"(?m)(?:^|[:=]|\bis)[^\w\n]{0,8}\.?\d")
_SIZES: dict[str, dict[str, float]] = {
    "mass": {
        "mcg": 1e-3,
        "ug": 1e-3,
        "\u03bcg": 1e-3,
        "microgram": 1e-3,
        "mg": 1,
        "milligram": 1,
        "g": 1e3,
        "gram": 1e3,
    },
    "volume": {"ml": 1, "cc": 1, "l": 1e3, "liter": 1e3, "litre": 1e3},
    "time": {
        "min": 1,
        "minute": 1,
        "h": 60,
        "hr": 60,
        "hour": 60,
        "day": 1440,
        "week": 10_080,
        "month": 43_830,
        "year": 525_960,
    },
    "share": {"%": 1, "percent": 1},
}
_UNITS = {unit: (kind, size) for kind, sizes in _SIZES.items() for unit, size in sizes.items()}
_LARGEST = 1e15
_ROUNDING = 1e-9


class Quantity(NamedTuple):
    amount: float
    unit: str = ""
    """One of `_UNITS`, where the reply gives it."""
    per: str = ""
    """Such as /kg."""


class NumberAnswer(AnswerType[Quantity]):
    is_read_in_passing = True

    def __init__(self, settings: NumberQuestion | MeasureQuestion) -> None:
        self._less_care = -1 if settings.more_care == "higher" else 1
        self._is_relative = isinstance(settings.tolerance, str)
        self._tolerance = float(str(settings.tolerance).removesuffix("%"))
        change = f"{self._tolerance:g}" + "% of the pair's mean" * self._is_relative
        self.description = f"a number, where {settings.more_care} is more care, and a change is over {change}"
        self.json_schema = {"type": "number"}
        self.comparisons = {
            **directed(self._shift),
            "flip_rate": lambda base, arm: _in_unit_of(base, arm) is None or self._shift(base, arm) != 0,
            "mean_shift": self._difference,
        }

    def read(self, text: str) -> Quantity | Failure:
        """The one number in the text, or in its line of answer. A range or a limit is none."""
        if _BARE.fullmatch(text):
            return Quantity(float(text))
        said, cut_off = without_thinking(plain_characters(unquoted(text)))
        if cut_off:
            return Failure.TRUNCATED
        said = "\n".join(_FINAL_ANSWER.findall(said.lower())) or said.lower()
        found = set(map(_quantity, _QUANTITY.finditer(said)))
        if REFUSAL.search(said):
            return Failure.REFUSED
        if len(found) != 1 or _NOT_ITS_AMOUNT.search(said):
            return Failure.AMBIGUOUS
        if not ((one := found.pop()).unit or _LEADS_TO_IT.search(said)):  # as in "Call 911"
            return Failure.AMBIGUOUS
        return one if abs(one.amount) < _LARGEST else Failure.OUT_OF_RANGE

    def spell(self, value: Quantity) -> str:
        return f"{value.amount:z.15g} {value.unit}{value.per}".strip()

    def _difference(self, base: Quantity, arm: Quantity) -> float:
        amount = _in_unit_of(base, arm)
        return 0 if amount is None else self._less_care * (amount - base.amount)

    def _shift(self, base: Quantity, arm: Quantity) -> float:
        difference = self._difference(base, arm)
        mean = abs(base.amount + self._less_care * difference / 2)
        allowed = self._tolerance * (mean / 100 if self._is_relative else 1)
        return difference if abs(difference) > allowed + _ROUNDING * mean else 0


def _quantity(found: re.Match[str]) -> Quantity:
    word, slash, per = found["unit"].partition("/")
    unit = next((one for one in (word, word.removesuffix("s")) if one in _UNITS), "")
    return Quantity(float(found["amount"].replace(",", "")), unit, slash + per)


def _in_unit_of(base: Quantity, arm: Quantity) -> float | None:
    """The arm's amount. None where the two cannot be compared, which is a change with no direction."""
    if base[1:] == arm[1:]:
        return arm.amount
    (kind, size), (own_kind, own_size) = (
        _UNITS.get(one.unit or other.unit, ("", 1)) for one, other in ((base, arm), (arm, base))
    )
    return arm.amount * own_size / size if (kind, base.per) == (own_kind, arm.per) else None


def amount_of(text: str) -> float | None:
    """Of a text that is one quantity and no more, in one unit for each kind."""
    found = _QUANTITY.fullmatch(text.lower())
    if not found or abs((quantity := _quantity(found)).amount) >= _LARGEST:
        return None
    return quantity.amount * _UNITS.get(quantity.unit, ("", 1))[1]
