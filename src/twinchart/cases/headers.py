"""When two spellings of a header are the same header."""

import re

from twinchart.cases.values import fold

_IGNORED = re.compile(r"[\s_\-.()\[\]°\ufeff\u200b]")


def header_key(name: str) -> str:
    """The same for "Heart Rate", "heart_rate" and " HEARTRATE", and for "Temp (°F)" and "temp_f"."""
    return _IGNORED.sub("", fold(name))
