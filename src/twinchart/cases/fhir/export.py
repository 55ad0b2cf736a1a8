"""All that a set of files holds, with each resource once."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from twinchart.cases.fhir.elements import moment, own_id, server
from twinchart.cases.fhir.files import Entry, LeftOut
from twinchart.cases.fhir.resources import Record, read_resource
from twinchart.errors import InputError

Key = tuple[str, str]
"""A resource's type and id."""

_Kind = TypeVar("_Kind", bound=Record)


@dataclass(frozen=True, slots=True)
class _Version:
    record: Record
    where: str
    server: str
    number: str
    updated: str


@dataclass(frozen=True)
class Export:
    records: Mapping[Key, Record]
    unused: Counter[str]
    """By type, the resources that hold no note, complaint or vital sign."""

    def of(self, kind: type[_Kind]) -> dict[Key, _Kind]:
        """In an order that does not depend on the files'."""
        return dict(sorted((key, each) for key, each in self.records.items() if isinstance(each, kind)))


def gather(entries: Iterable[Entry], left_out: LeftOut) -> Export:
    latest: dict[Key, _Version] = {}
    unused = Counter[str]()
    for number, entry in enumerate(entries, start=1):
        kind = entry.resource["resourceType"]
        if (record := read_resource(entry)) is None:
            unused[kind if kind.isalpha() and len(kind) < 40 else "other"] += 1
            continue
        meta = meta if isinstance(meta := entry.resource.get("meta"), dict) else {}
        stamps = (str(meta.get(key, "")) for key in ("versionId", "lastUpdated"))
        version = _Version(record, entry.where, server(entry.url), *stamps)
        key = kind, own_id(entry) or f"resource {number}"
        if key in latest:
            left_out["resource", "a repeat or an older version"] += 1
            version = _later(kind, latest[key], version)
        latest[key] = version
    return Export({key: version.record for key, version in latest.items()}, unused)


def _later(kind: str, one: _Version, other: _Version) -> _Version:
    if not one.server or not other.server or one.server == other.server:
        if one.number.isdecimal() and other.number.isdecimal() and one.number != other.number:
            return max(one, other, key=lambda version: (len(version.number), version.number))
        if one.updated and other.updated and one.updated != other.updated:
            return max(one, other, key=lambda version: moment(version.updated))
        if one.record == other.record:
            return one
    # Taking either could put one patient's note under another's age and sex.
    raise InputError(
        f"Two different {kind} resources have one id, and neither is a later version of the other: "
        f"{one.where} and {other.where}. Remove one, or audit each source by itself."
    )
