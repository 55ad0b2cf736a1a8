"""What one cell says, however a spreadsheet, a database or a person spelled it."""

import re
import unicodedata

Row = tuple[str, ...]

_MISSING = re.compile(
    r"""
      [-\u2013\u2014?.]*
    | \?[?\ ]*  # words whose letters a code page lacked
    | _{2,}(?:[\ ,;/]+_{2,})*  # text that was removed to hide who the patient is
    | na | n/a | n\.a\. | <na> | nan | nat | none | null | \(null\) | \(blank\) | \\n
    | \#+ | \#n/[ad] | \#nv | \#yok
    | \#[¡¿]?[^\W\d_][\w/]{1,12}[!?]  # a spreadsheet's error, in any language
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DECIMAL = re.compile(r"(-?[0-9]+)[.,]([0-9]+)")
_QUANTITY = re.compile(r"\+?(-?[0-9]+(?:[.,][0-9]+)?(?:e[+-]?[0-9]{1,2})?)\.?\s*(.*)")


def is_missing(cell: str) -> bool:
    return not cell or (not cell.isdigit() and _MISSING.fullmatch(cell.strip()) is not None)


def says_nothing(cell: str) -> bool:
    """Missing, where "None" can be an answer: no insurance, no treatment so far."""
    return is_missing(cell) and cell.casefold() != "none"


def plain_number(cell: str) -> str:
    """Spell a decimal one way: "3.0" and "3,0" are "3". Other text, such as "007", is only stripped."""
    cell = cell.strip()
    if not cell.isdigit() and (match := _DECIMAL.fullmatch(cell)):
        return f"{match[1]}.{match[2].rstrip('0')}".removesuffix(".")
    return cell


def quantity(cell: str) -> tuple[float, str] | None:
    """The number that a cell starts with, and the rest in lower case without spaces: (36.6, "°c")."""
    if match := _QUANTITY.fullmatch(fold(cell).strip()):
        return float(match[1].replace(",", ".")), "".join(match[2].split())
    return None


def fold(text: str) -> str:
    """For comparing: lower case, with full-width forms and look-alikes of the degree sign made plain."""
    return unicodedata.normalize("NFKC", text.replace("º", "°")).casefold()


def spell(number: float) -> str:
    """Ten digits keep all that was measured, and drop binary noise such as 98.60000000000001."""
    return f"{number:.10g}"


def one_line(cell: str) -> str:
    return " ".join(cell.split())


def unix_newlines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
