"""FHIR's data types: references and codes."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from twinchart.cases.fhir.files import Json, ResourceEntry
from twinchart.cases.values import one_line

_RESTFUL = re.compile(r"(https?://.+/)?([A-Z][A-Za-z]+)/([^/?]+)(?:/_history/[^/]+)?")
_URN = re.compile(r"urn:(?:uuid|oid):(.+)")


def own_id(entry: ResourceEntry) -> str:
    """In a transaction, a resource may be known by its `fullUrl` alone."""
    restful, urn = _RESTFUL.fullmatch(entry.url), _URN.fullmatch(entry.url)
    return words(entry.resource.get("id") or (restful[3] if restful else urn[1] if urn else ""))


def server(url: str) -> str:
    restful = _RESTFUL.fullmatch(url)
    return (restful[1] or "").partition("//")[2] if restful else ""


def addressed(url: str) -> tuple[str, str] | None:
    """The type and the id in a URL such as Patient/7."""
    restful = _RESTFUL.fullmatch(url)
    return (restful[2], words(restful[3])) if restful else None


def target(reference: Json | None, kind: str, entry: ResourceEntry) -> str:
    """The id of the `kind` of resource that is meant. What points elsewhere is kept whole, and fits no id."""
    if not reference or "reference" not in reference:
        return alias(reference["identifier"]) if reference and "identifier" in reference else ""
    url = words(reference["reference"])
    if url.startswith("#"):
        return entry.container + url if url != "#" else entry.container.removeprefix(f"{kind}/")
    if restful := _RESTFUL.fullmatch(url):
        foreign = restful[1] and server(entry.url) not in ("", server(url)) and url not in entry.neighbours
        return url if foreign or restful[2] != kind else restful[3]
    if urn := _URN.fullmatch(url):
        return words(entry.neighbours.get(url, urn[1]))
    return unquote(url.removeprefix(kind)) if url.startswith(f"{kind}?") else url


def alias(identifier: Json) -> str:
    """An identifier, as a conditional reference writes it."""
    return words(f"?identifier={identifier.get('system', '')}|{identifier.get('value', '')}")


def words(value: object) -> str:
    """One line that can be stored: JSON can spell half of a surrogate pair."""
    return one_line(str(value)).encode(errors="replace").decode()


def names(concepts: Iterable[Json]) -> str:
    """CodeableConcepts, as a person reads them."""
    shown = (
        concept.get("text") or next(filter(None, (c.get("display") for c in concept.get("coding", ()))), "")
        for concept in concepts
    )
    return "; ".join(dict.fromkeys(words(name) for name in shown if name))


def first_code(concept: Json) -> str:
    return words(next((coding["code"] for coding in concept.get("coding", ()) if "code" in coding), ""))
