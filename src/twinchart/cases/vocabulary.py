"""The usual headers, words and ranges, loaded from the YAML file beside this one."""

from dataclasses import dataclass

from twinchart.cases.headers import header_key
from twinchart.text.word_lists import word_list


@dataclass(frozen=True, slots=True)
class Sign:
    name: str
    possible: list[float]
    units: list[str]
    shown: str = ""
    or_zero: bool = False

    def allows(self, number: float) -> bool:
        low, high = self.possible
        return low <= number <= high or (self.or_zero and number == 0)


_WORDS = word_list(__package__, "vocabulary", typed=True)


def _meanings(group: str) -> dict[str, str]:
    return {header_key(word): meaning for meaning, words in _WORDS[group].items() for word in words}


def _with_units(role: str, names: list[str]) -> list[str]:
    signs = {"temperature": ["temperature_f", "temperature_c"], "blood_pressure": ["sbp"]}.get(role, [role])
    units = [unit for sign in signs if sign in SIGNS for unit in SIGNS[sign].units]
    return names + [f"{name} {unit}" for name in names for unit in units]


SIGNS = {role: Sign(**sign) for role, sign in _WORDS["signs"].items()}
HEADERS: dict[str, list[str]] = _WORDS["headers"]
TRIAGE_HEADERS = {role: _with_units(role, names) for role, names in _WORDS["triage_headers"].items()}
WORDS: dict[str, list[str]] = _WORDS["words"]
SEXES = _meanings("sexes")
AGE_UNITS = _meanings("age_units")
OUTCOMES = {word: meaning == "happened" for word, meaning in _meanings("outcomes").items()}
