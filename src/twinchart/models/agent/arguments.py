"""From a call's arguments, however they are written, to the chart's names."""

import ast
import json
import re
import warnings
from collections.abc import Collection, Iterator

_KEYWORD = re.compile(r"""\A\W*(?:sections?(?:[ _]names?)?|names?|input)["']? *[=:]""", re.IGNORECASE)
_SEPARATOR = re.compile(r"([,;\n]| and )")
_DECORATION = " \t\r\n\"'`*_“”‘’[]<>.-"  # noqa: RUF001
_MOST_PIECES_IN_A_NAME = 8


def literal(text: str) -> object:
    """The value that `text` spells in JSON or in Python, or None."""
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):  # Python's would quote the text
                return parse(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return None


def sections_asked(arguments: str, names: Collection[str]) -> list[str]:
    """Each section by the chart's name, or as written if it has none such. Empty if unreadable."""
    value = literal(arguments)
    if not isinstance(value, dict | list | tuple | str):
        if arguments.lstrip().startswith("{"):
            return []
        value = arguments
    known = {_plain(name): name for name in names} | {name: name for name in names}
    return list(dict.fromkeys(name for text in _texts(value) for name in _listed(text, known)))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        named = [item for key, item in value.items() if re.search("section|name", str(key), re.IGNORECASE)]
        yield from _texts(named or list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
    elif value is not None:
        yield str(value)


def _listed(text: str, known: dict[str, str]) -> Iterator[str]:
    """A name can hold a separator itself, as "Assessment and plan" does, so the longest run goes first."""
    pieces = _SEPARATOR.split(text if _find(text, known) else _KEYWORD.sub("", text))
    start = 0
    while start < len(pieces):
        for end in range(min(len(pieces), start + 2 * _MOST_PIECES_IN_A_NAME - 1), start, -2):
            if name := _find("".join(pieces[start:end]), known):
                break
        if name := name or pieces[start].strip(_DECORATION):
            yield name
        start = end + 1


def _find(text: str, known: dict[str, str]) -> str | None:
    plain = _plain(text)
    bare = re.sub(r"^(?:and |the |section )+| section$", "", plain)
    return next((known[each] for each in (text.strip(), plain, bare) if each in known), None)


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))
