"""The little that a case needs of each R4 resource, so that an export is never held whole."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from twinchart.cases.fhir.attachments import Content, content
from twinchart.cases.fhir.elements import alias, first_code, names, target, words
from twinchart.cases.fhir.files import Json, ResourceEntry
from twinchart.cases.fhir.observations import readings
from twinchart.core import digest
from twinchart.errors import InputError

DELETED = "deleted"
WITHDRAWN = ("entered-in-error", "cancelled", DELETED)

_CONTAINABLE = ("Patient", "Encounter", "Observation", "Binary")
_AT_DISCHARGE = ("18842-5", "11490-0", "28655-9", "34105-7", "59258-4", "74213-0", "8653-8", "47046-8")
"""LOINC's discharge summaries and instructions, and its summary of death."""
_DISCHARGE_TITLE = re.compile(
    r"\bdischarge (summar|note|instruction|letter|report)|after.visit summary"
    r"|death (summary|note)|summary of death",
    re.IGNORECASE,
)

# Read as R4, these would lose their links or times unseen.
_NOT_IN_R4 = {
    "Encounter": ("reason", "patient", "actualPeriod", "admission"),
    "Observation": ("context",),
    "DiagnosticReport": ("context",),
    "DocumentReference": ("indexed", "period"),
}


@dataclass(frozen=True, slots=True)
class FhirPatient:
    sex: str
    born: str
    race: str
    ethnicity: str
    synthetic: bool
    aliases: tuple[str, ...]
    replaced_by: str
    contained: bool = False
    """A copy inside another resource, whose id says nothing of who it is."""


@dataclass(frozen=True, slots=True)
class Encounter:
    patient: str
    time: str = ""
    status: str = ""
    reason: str = ""
    setting: str = ""
    kind: str = ""
    priority: str = ""
    disposition: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Event:
    patient: str
    encounter: str
    time: str
    status: str


@dataclass(frozen=True, slots=True)
class FhirNote(_Event):
    kind: str
    contents: tuple[Content, ...]
    is_report: bool = False
    replaces: tuple[str, ...] = ()
    written: str = ""
    """It orders the notes that share their `time`, which is that of the care."""
    transforms: tuple[str, ...] = ()
    """The documents that it gives in another format or language."""
    at_discharge: bool = False


@dataclass(frozen=True, slots=True)
class Observation(_Event):
    readings: tuple[tuple[str, str, str], ...]


FhirRecord = FhirPatient | Encounter | FhirNote | Observation | Content


def read_resource(entry: ResourceEntry) -> FhirRecord | None:
    """None for a resource that no case uses."""
    kind = entry.resource["resourceType"]
    if kind not in _READERS:
        return None
    try:
        if element := _foreign_element(kind, entry.resource):
            raise InputError(
                f"{entry.where}: `{kind}.{element}` is from another version of FHIR. Export the data as R4."
            )
        return _READERS[kind](entry.resource, entry)
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        raise InputError(f"{entry.where}: this {kind} is not valid FHIR R4. Export the data as R4.") from None


def read_contained(entry: ResourceEntry) -> dict[tuple[str, str], FhirRecord]:
    """The resources inside this one, by type and by the id that references to them get."""
    inner = entry.resource.get("contained")
    found = {}
    for resource in inner if isinstance(inner, list) else ():
        if not isinstance(resource, dict) or resource.get("resourceType") not in _CONTAINABLE:
            continue
        record = read_resource(replace(entry, resource=resource))
        if isinstance(record, FhirPatient):
            by_name = (digest(resource["name"], record.born),) if resource.get("name") and record.born else ()
            record = replace(record, contained=True, aliases=record.aliases or by_name)
        if record:
            id = words(resource.get("id", "")).removeprefix("#")
            found[resource["resourceType"], f"{entry.container}#{id}"] = record
    return found


def _foreign_element(kind: str, resource: Json) -> str | None:
    if kind == "Encounter" and isinstance(resource.get("class"), str | list):
        return "class"
    context = resource.get("context", {})
    if kind == "DocumentReference" and (
        isinstance(context, list) or isinstance(context.get("encounter"), dict)
    ):
        return "context"
    return next((element for element in _NOT_IN_R4.get(kind, ()) if element in resource), None)


def _patient(resource: Json, entry: ResourceEntry) -> FhirPatient:
    meta, identifiers = resource.get("meta", {}), resource.get("identifier", ())
    marks = [str(coding.get("code")) for key in ("tag", "security") for coding in meta.get(key, ())]
    marks += [str(identifier.get("system")) for identifier in identifiers]
    successors = (link["other"] for link in resource.get("link", ()) if link.get("type") == "replaced-by")
    return FhirPatient(
        sex=words(resource.get("gender", "")),
        born=words(resource.get("birthDate", "")),
        race=_us_core(resource, "us-core-race"),
        ethnicity=_us_core(resource, "us-core-ethnicity"),
        synthetic=any("synthea" in mark or mark == "HTEST" for mark in marks),
        aliases=tuple(map(alias, identifiers)),
        replaced_by=target(next(successors, None), "Patient", entry),
    )


def _us_core(patient: Json, name: str) -> str:
    extensions = (each for each in patient.get("extension", ()) if each.get("url", "").endswith(name))
    parts = (part for each in extensions for part in each.get("extension", ()))
    return names({"coding": [part.get("valueCoding", {})]} for part in parts if part["url"] == "ombCategory")


def _encounter(resource: Json, entry: ResourceEntry) -> Encounter:
    return Encounter(
        patient=target(resource.get("subject"), "Patient", entry),
        time=words(resource.get("period", {}).get("start", "")),
        status=_status(resource),
        reason=names(resource.get("reasonCode", ())),
        setting=words(resource.get("class", {}).get("code", "")),
        kind=names(resource.get("type", ())),
        priority=first_code(resource.get("priority", {})),
        disposition=first_code(resource.get("hospitalization", {}).get("dischargeDisposition", {})),
        aliases=tuple(map(alias, resource.get("identifier", ()))),
    )


def _document(resource: Json, entry: ResourceEntry) -> FhirNote:
    context = resource.get("context", {})
    encounters = (target(each, "Encounter", entry) for each in context.get("encounter", ()))
    attachments = [each["attachment"] for each in resource.get("content", ())]
    written = resource.get("date") or next(filter(None, (each.get("creation") for each in attachments)), "")
    return FhirNote(
        patient=target(resource.get("subject"), "Patient", entry),
        encounter=next((each for each in encounters if not each.startswith("EpisodeOfCare/")), ""),
        time=words(context.get("period", {}).get("start") or written),
        status=words(resource["docStatus"] if resource.get("docStatus") in WITHDRAWN else _status(resource)),
        kind=names([resource.get("type", {})]),
        contents=tuple(content(each, entry) for each in attachments),
        replaces=_related(resource, "replaces", entry),
        written=words(written),
        transforms=_related(resource, "transforms", entry),
        at_discharge=_is_at_discharge([resource.get("type", {}), *resource.get("category", ())]),
    )


def _related(document: Json, code: str, entry: ResourceEntry) -> tuple[str, ...]:
    related = (each["target"] for each in document.get("relatesTo", ()) if each.get("code") == code)
    return tuple(target(each, "DocumentReference", entry) for each in related)


def _is_at_discharge(concepts: list[Json]) -> bool:
    codes = {coding.get("code") for concept in concepts for coding in concept.get("coding", ())}
    return bool(codes & set(_AT_DISCHARGE) or _DISCHARGE_TITLE.search(names(concepts)))


def _report(resource: Json, entry: ResourceEntry) -> FhirNote | None:
    if not resource.get("presentedForm"):
        return None
    return FhirNote(
        *_placed(resource, entry),
        kind=names([resource.get("code", {})]),
        contents=tuple(content(each, entry) for each in resource["presentedForm"]),
        is_report=True,
        at_discharge=_is_at_discharge([resource.get("code", {})]),
    )


def _observation(resource: Json, entry: ResourceEntry) -> Observation | None:
    found = tuple(readings(resource))
    return Observation(*_placed(resource, entry), found) if found else None


def _placed(resource: Json, entry: ResourceEntry) -> tuple[str, str, str, str]:
    """Its patient, encounter, time and status."""
    time = (
        resource.get("effectiveDateTime")
        or resource.get("effectiveInstant")
        or resource.get("effectivePeriod", {}).get("start")
        or resource.get("issued", "")
    )
    patient = target(resource.get("subject"), "Patient", entry)
    return patient, target(resource.get("encounter"), "Encounter", entry), words(time), _status(resource)


def _status(resource: Json) -> str:
    return words(resource.get("status", ""))


_READERS: dict[str, Callable[[Json, ResourceEntry], FhirRecord | None]] = {
    "Patient": _patient,
    "Encounter": _encounter,
    "DocumentReference": _document,
    "DiagnosticReport": _report,
    "Observation": _observation,
    "Binary": content,
}
READ_TYPES = tuple(_READERS)
