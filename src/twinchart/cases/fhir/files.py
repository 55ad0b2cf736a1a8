"""Find FHIR files, and give their resources one at a time, whether bundled or one to a line."""

import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from twinchart.cases.files import GZIP, PAPERWORK, is_hidden, reading
from twinchart.cases.limits import FILE_BYTES, check_size
from twinchart.errors import InputError

Json = Mapping[str, Any]
LeftOut = Counter[tuple[str, str]]
"""By what it is, and why."""

_NAME = re.compile(r"[^.].*\.(ndjson|jsonl|json)(\.gz)?", re.IGNORECASE)
_NO_DATA = ("log", "manifest", *PAPERWORK)
_TYPE = '"resourceType"'
_TYPE_FIRST = re.compile(r"\s*\[?\s*\{\s*" + _TYPE)
_GLANCE = 4096
_LONG_GLANCE = 1 << 24


@dataclass(frozen=True, slots=True)
class ResourceEntry:
    resource: Json
    where: str
    """Its file and place, for a message."""
    url: str = ""
    """Its `fullUrl` in a bundle."""
    neighbours: Mapping[str, str] = field(default_factory=dict)
    """The id behind each `fullUrl` of its bundle."""
    container: str = ""
    """The type and id of the resource in which a reference such as `#patient` is looked for."""
    deletes: str = ""
    """The URL of a DELETE request. Then `resource` has only the `meta` of the request."""


def holds_fhir(path: Path) -> bool:
    if not path.is_dir():
        return path.is_file() and _is_fhir(path)
    files = _json_files(path)
    if own := [file for file in files if file.parent == path]:
        return any(map(_is_fhir, own))
    # A folder of notes has a folder for each case, and one stray resource there must not make it FHIR.
    return bool(files) and all(_is_fhir(file) for file in files if file.stat().st_size)


def read_entries(path: Path, encoding: str | None, left_out: LeftOut) -> Iterator[ResourceEntry]:
    """Every JSON file is read, so that a broken one is never passed over as something else."""
    files = _json_files(path) if path.is_dir() else [path]
    for file in files:
        for where, document in _documents(file, encoding):
            yield from _unbundle(ResourceEntry(document, where), left_out)
    if path.is_dir():
        left_out["file", "not JSON or NDJSON"] = len(_files(path)) - len(files)


def _files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if not any(map(is_hidden, path.relative_to(folder).parts))
        and path.name.lower().partition(".")[0] not in _NO_DATA
        and path.is_file()
    )


def _json_files(folder: Path) -> list[Path]:
    return [path for path in _files(folder) if _NAME.fullmatch(path.name)]


@contextmanager
def _open(path: Path, encoding: str | None, errors: str = "strict") -> Iterator[io.TextIOWrapper]:
    with path.open("rb") as raw:
        content = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(GZIP) else raw
        with io.TextIOWrapper(content, encoding or json.detect_encoding(content.peek(4)[:4]), errors) as text:
            yield text


def _is_fhir(path: Path) -> bool:
    """Its first record has a `resourceType`, which need not be the first key."""
    try:
        with _open(path, None, "replace") as text:
            start = text.read(_GLANCE)
            if _TYPE_FIRST.match(start):
                return True
            if not start.lstrip().startswith(("{", "[")) or _TYPE not in start + text.read(_LONG_GLANCE):
                return False
        _, first = next(_documents(path, None))
    except (InputError, EOFError, zlib.error):
        return bool(_NAME.fullmatch(path.name))  # reading it tells the fault
    except OSError:
        return False
    records = first if isinstance(first, list) else [first]
    return any(isinstance(record, dict) and "resourceType" in record for record in records[:1])


def _documents(path: Path, encoding: str | None) -> Iterator[tuple[str, Any]]:
    """Each line of NDJSON, without holding the file, or else the file's one JSON value."""
    try:
        with reading(path), _open(path, encoding) as text:
            streaming = False
            for number, line in enumerate(iter(lambda: text.readline(FILE_BYTES + 1), ""), start=1):
                line = line.lstrip("\ufeff")  # files that were joined have one each
                if not line.strip():
                    continue
                streaming = streaming or (line.lstrip().startswith("{") and line.rstrip().endswith("}"))
                if streaming:
                    yield f"{path}, line {number}", _parse(line, path, number)
                else:
                    yield str(path), _parse(line + text.read(FILE_BYTES + 1), path, number)
    except (UnicodeError, LookupError):
        raise InputError(
            f"{path} is not {encoding or 'UTF-8'} text. Export it again as UTF-8, as FHIR requires, or set "
            "`cases.encoding` in the plan to the file's encoding."
        ) from None


def _parse(text: str, path: Path, first_line: int) -> Any:
    check_size(path, len(text))
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line = first_line + min(getattr(error, "lineno", 1) - 1, text.rstrip().count("\n"))
        raise InputError(
            f"{path}, line {line}: the JSON is broken or cut short. Export or copy the file again."
        ) from None


def _unbundle(entry: ResourceEntry, left_out: LeftOut) -> Iterator[ResourceEntry]:
    resource: Any = entry.resource
    if isinstance(resource, list):
        items = [{"resource": each} for each in resource]
    elif not isinstance(resource, dict) or not isinstance(resource.get("resourceType"), str):
        left_out["record", "not a FHIR resource"] += 1
        return
    elif resource["resourceType"] == "Bundle":
        items = resource.get("entry") or []
    else:
        yield entry
        return
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(f"{entry.where}: a Bundle's `entry` is not a list of entries. Export it again.")
    ids = {
        str(item.get("fullUrl")): str(inner["id"])
        for item in items
        if isinstance(inner := item.get("resource"), dict) and inner.get("id")
    }
    for number, item in enumerate(items, start=1):
        if isinstance(request := item.get("request"), dict) and request.get("method") == "DELETE":
            response = item.get("response")
            when = response.get("lastModified") if isinstance(response, dict) else None
            meta = {"lastUpdated": when} if when else resource.get("meta")
            yield ResourceEntry(
                {"meta": meta}, f"{entry.where}, entry {number}", deletes=str(request.get("url"))
            )
            continue
        inner = ResourceEntry(
            item.get("resource", {}), f"{entry.where}, entry {number}", str(item.get("fullUrl", "")), ids
        )
        yield from _unbundle(inner, left_out)
