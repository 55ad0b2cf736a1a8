"""The ages that a note states, for a case that has no age field."""

import re

_AGE = re.compile(
    r"""
    (?P<aside> \b(?: was | at | since | my | our | their | (?<!brings\ ) (?:his|her) )\ (?:the\ )? )?
    (?:
        \bage\ ?[:=]\ ? (?P<labelled>\d{1,3}) (?P<short> \ ?(?:mo|month|w|wk|week|d|day|hour)s?\b )?
      | (?<![\w.]) (?P<years>\d{1,3}) (?:\.\d)? [ -]? (?: (?:year|yr)s?[ -](?:old|of\ age) | y[/.]?o[mf]? )\b
      | (?<![\w.]) \d{1,2} [ -] (?:month|week|day|hour)s? [ -] old
        (?=\ (?:[\w-]+\ )? (?:boy|girl|infant|baby|newborn|neonate|child|male|female|son|daughter)\b
           | \ (?:present|com|is|was|has|with|who)\w*\b )
      | (?: \A | [(\[] | \bI['\u2019]?m\ (?:a\ )? ) (?P<shorthand>[1-8]?\d) \ ? (?-i:[MF])\b
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MONTHS = re.compile(r"(\d+)[ -]?mo", re.IGNORECASE)


def stated_ages(text: str) -> list[int]:
    """In whole years. None where the first is a relative's or a past one: "my 2-year-old", "at 12 yo"."""
    matches = list(_AGE.finditer(text))
    return [] if matches and matches[0]["aside"] else [_years(match) for match in matches]


def _years(match: re.Match[str]) -> int:
    if months := _MONTHS.search(match[0]):
        return int(months[1]) // 12
    return 0 if match["short"] else int(match["labelled"] or match["years"] or match["shorthand"] or 0)
