"""When two spellings of a header are the same header."""

import re

from twinchart.cases.values import fold

_IGNORED = re.compile(r"[\s_\-.()\[\]°\ufeff\u200b]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def header_words(name: str) -> list[str]:
    """In lower case: "PatientID" is patient and id, and "Record #" is record and no."""
    return re.findall(r"[^\W\d_]+", fold(_HUMP.sub(" ", name)).replace("#", " no "))


def header_key(name: str) -> str:
    """The same for "Heart Rate", "heart_rate" and " HEARTRATE", and for "Temp (°F)" and "temp_f"."""
    return _IGNORED.sub("", fold(name))
