"""Which of a workbook's sheets hold data, and which only describe it."""

from collections.abc import Collection, Mapping, Sequence

from twinchart.cases.headers import header_key, header_words
from twinchart.cases.layout import find_headers
from twinchart.cases.values import Row
from twinchart.cases.vocabulary import WORDS


def data_sheets(tops: Mapping[str, Sequence[Row]], expected: Collection[str]) -> list[str]:
    """From each sheet's first rows. In doubt a sheet is data, so that the user is asked."""
    layouts = {name: found for name, top in tops.items() if (found := find_headers(enumerate(top), expected))}

    def is_documentation(name: str) -> bool:
        if any(_explains(tops[name], other.headers) for each, other in layouts.items() if each != name):
            return True
        layout = layouts[name]
        if layout.known > 1 and len(tops[name]) > layout.line + 1:  # "Notes" may well hold the notes
            return False
        is_prose = not layout.known and all(sum(map(bool, row)) < 2 for row in tops[name])
        return is_prose or bool(set(header_words(name)) & set(WORDS["documentation"]))

    return (
        [name for name in layouts if not is_documentation(name)]
        or [name for name, layout in layouts.items() if layout.known]
        or list(tops)
    )


def _explains(rows: Sequence[Row], headers: Row) -> bool:
    """A codebook lists the data's headers down a column."""
    keys = {header_key(header) for header in headers if header}
    across = {header_key(cell) for cell in rows[0]}
    listed = (len(keys.intersection(map(header_key, column))) for column in zip(*rows, strict=True))
    return not keys <= across and any(count > 1 and 2 * count > len(keys) for count in listed)
