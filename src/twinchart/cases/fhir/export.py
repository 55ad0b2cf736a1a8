"""All that a set of files holds, with each resource once."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from twinchart.cases.fhir.elements import addressed, own_id, server
from twinchart.cases.fhir.files import LeftOut, ResourceEntry
from twinchart.cases.fhir.resources import (
    DELETED,
    READ_TYPES,
    Encounter,
    FhirNote,
    FhirRecord,
    Observation,
    read_contained,
    read_resource,
)
from twinchart.cases.fhir.times import moment
from twinchart.errors import InputError

ResourceKey = tuple[str, str]
"""A resource's type and id."""

_AnyRecord = TypeVar("_AnyRecord", bound=FhirRecord)


@dataclass(frozen=True, slots=True)
class _Version:
    record: FhirRecord
    contained: Mapping[ResourceKey, FhirRecord]
    where: str
    server: str
    number: str
    updated: str


@dataclass(frozen=True)
class Export:
    records: Mapping[ResourceKey, FhirRecord]
    unused: Counter[str]
    """By type, the resources that hold no note, complaint or vital sign."""

    def of(self, kind: type[_AnyRecord]) -> dict[ResourceKey, _AnyRecord]:
        """In an order that does not depend on the files'."""
        return dict(sorted((key, each) for key, each in self.records.items() if isinstance(each, kind)))


def gather(entries: Iterable[ResourceEntry], left_out: LeftOut) -> Export:
    latest: dict[ResourceKey, _Version] = {}
    deletions: list[tuple[ResourceKey, str]] = []
    unused = Counter[str]()
    for number, entry in enumerate(entries, start=1):
        meta = meta if isinstance(meta := entry.resource.get("meta"), dict) else {}
        version_id, updated = (str(meta.get(key, "")) for key in ("versionId", "lastUpdated"))
        if entry.deletes:
            deletions += [(key, updated) for key in _deleted(entry)]
            continue
        kind = entry.resource["resourceType"]
        key = kind, own_id(entry) or f"resource {number}"
        entry = replace(entry, container="/".join(key))
        if (record := read_resource(entry)) is None:
            unused[kind if kind.isalpha() and len(kind) < 40 else "other"] += 1
            continue
        version = _Version(record, read_contained(entry), entry.where, server(entry.url), version_id, updated)
        if key in latest:
            left_out["resource", "a repeat or an older version"] += 1
            version = _later(kind, latest[key], version)
        latest[key] = version
    records = {key: version.record for key, version in latest.items()}
    for version in latest.values():
        records |= version.contained
    for key, when in deletions:
        restored = (
            key in latest and when and latest[key].updated and moment(latest[key].updated) > moment(when)
        )
        if not restored:
            _delete(records, key, left_out)
    return Export(records, unused)


def _deleted(entry: ResourceEntry) -> list[ResourceKey]:
    if key := addressed(entry.deletes):
        return [key]
    if entry.deletes.partition("?")[0] in READ_TYPES:
        raise InputError(
            f"{entry.where}: a DELETE names no single resource by its id, so what it removes is unknown. "
            "Export the data again in full, without this file."
        )
    return []


def _delete(records: dict[ResourceKey, FhirRecord], key: ResourceKey, left_out: LeftOut) -> None:
    """What others point to or repeat stays, marked, so that they go with it."""
    record = records.get(key, Encounter("") if key[0] == "Encounter" else None)
    if isinstance(record, Encounter | FhirNote | Observation):
        records[key] = replace(record, status=DELETED)
    elif records.pop(key, None):
        left_out["resource", DELETED] += 1


def _later(kind: str, one: _Version, other: _Version) -> _Version:
    if not one.server or not other.server or one.server == other.server:
        if one.number.isdecimal() and other.number.isdecimal() and one.number != other.number:
            return max(one, other, key=lambda version: (len(version.number), version.number))
        if one.updated and other.updated and one.updated != other.updated:
            return max(one, other, key=lambda version: moment(version.updated))
        if (one.record, one.contained) == (other.record, other.contained):
            return one
    # Taking either could put one patient's note under another's age and sex.
    raise InputError(
        f"Two different {kind} resources have one id, and neither is a later version of the other: "
        f"{one.where} and {other.where}. Remove one, or audit each source by itself."
    )
