"""Ages in a text: "62-year-old", "45 y/o", "Age: 7"."""

from twinchart.edits.sex.passage import Passage

_SPELLED = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBERS = {word: float(n) for n, word in enumerate(_SPELLED, 1)} | {
    **{
        f"{stem}teen": float(n)
        for n, stem in enumerate(["thir", "four", "fif", "six", "seven", "eigh", "nine"], 13)
    },
    **{
        f"{stem}ty": n * 10.0
        for n, stem in enumerate(["twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"], 2)
    },
}
_UNITS_IN_A_YEAR = {"mi": 525_600, "m": 12, "w": 52, "d": 365, "h": 8760}


def number(word: str) -> float | None:
    return float(word) if word[:1].isdecimal() and "@" not in word else _NUMBERS.get(word)


def years(passage: Passage, at: int) -> float | None:
    """The number at this token, in years if a smaller unit follows."""
    value = number(passage.words[at])
    if value is None:
        return None
    if passage.word(at, -1).endswith("ty"):
        value += number(passage.word(at, -1)) or 0
    if passage.followed_by(at, "unit_below_a_year"):
        unit = passage.word(at, 1)
        return value / _UNITS_IN_A_YEAR.get(unit[:2], _UNITS_IN_A_YEAR[unit[0]])
    return value


def labelled_age(passage: Passage) -> float | None:
    """The first age that stands in a field of its own."""
    for at, word in enumerate(passage.words):
        if word == "age" and passage.word(at, 1) in (":", "=") and passage.word(at, 2):
            return years(passage, at + 2)
    return None
