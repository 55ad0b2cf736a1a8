"""JSON Lines, or a JSON array of objects: each object is a row, and each key a header."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from twinchart.cases.values import unix_newlines
from twinchart.errors import InputError

_BETWEEN_OBJECTS = re.compile(r"[\s,\ufeff]*")
_REMEDY = "Write one JSON object a line, or one array of objects."


def parse_records(path: Path, text: str) -> tuple[tuple[str, ...], list[tuple[str, ...]], list[int]]:
    """The headers, the rows and each row's line. A key that an object lacks is an empty cell."""
    records = list(_records(path, text))
    headers = tuple(dict.fromkeys(key for _, record in records for key in record))
    if "resourceType" in headers:
        raise InputError(
            f"{path} is FHIR, where a table or a note is needed. To read cases from FHIR, give --cases a "
            "file or a folder that holds FHIR alone."
        )
    rows = [tuple(record.get(header, "") for header in headers) for _, record in records]
    return tuple(map(str.strip, headers)), rows, [line for line, _ in records]


def parse_object(text: str) -> dict[str, str]:
    """One object's values as text. Raises ValueError for anything else."""
    return _cells(json.loads(text, object_pairs_hook=_unique_keys, strict=False))


def _records(path: Path, text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Objects are decoded one by one, in an array too, so that each has a line for messages."""
    text = text.rstrip()
    if text.lstrip().startswith("["):
        if not text.endswith("]"):
            raise InputError(f"{path} ends before its array does, so it may be cut short. Copy it again.")
        text = text.replace("[", " ", 1).removesuffix("]")
    decoder = json.JSONDecoder(object_pairs_hook=_unique_keys)
    line, start, end = 1, 0, 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            record, end = decoder.raw_decode(text, start)
            cells = _cells(record)
        except json.JSONDecodeError:
            raise InputError(f"{path}, line {line}: the record is not valid JSON. {_REMEDY}") from None
        except UnicodeError:
            raise InputError(f"{path}, line {line}: a \\u escape is half a character. Delete it.") from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, line {line}: {error}. {_REMEDY}") from None
        yield line, cells


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError("an object has the same key twice")
    return record


def _cells(record: Any) -> dict[str, str]:
    if not isinstance(record, dict):
        raise ValueError("the record is not an object")
    cells = {key: _cell(value) for key, value in record.items()}
    "".join(cells.values()).encode()  # JSON allows a lone surrogate, which no store or model takes
    return cells


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return unix_newlines(value).strip()
    return "" if value is None else json.dumps(value, ensure_ascii=False)
