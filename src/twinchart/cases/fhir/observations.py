"""The Observations that a triage note shows, by their LOINC codes."""

from collections.abc import Iterator

from twinchart.cases.fhir.elements import names, words
from twinchart.cases.fhir.files import Json
from twinchart.cases.values import fold, quantity, spell
from twinchart.cases.vocabulary import SIGNS

_LOINC = ("http://loinc.org", "https://loinc.org", "urn:oid:2.16.840.1.113883.6.1")
_CODES = {
    "complaint": ("8661-1", "10154-3"),
    "temperature": ("8310-5", "8331-1", "8332-9", "8333-7", "8328-7"),  # any site, mouth, rectum, ear, axilla
    "heart_rate": ("8867-4",),
    "respiratory_rate": ("9279-1",),
    "sbp": ("8480-6",),
    "dbp": ("8462-4",),
    "spo2": ("2708-6", "59408-5", "2710-2"),
    "pain": ("72514-3", "38208-5"),
}
_ROLES = {code: role for role, codes in _CODES.items() for code in codes}
_PAIN_SCORES = (  # LOINC's answers for 0 to 10
    *("LA6111-4", "LA6112-2", "LA6113-0", "LA6114-8", "LA6115-5", "LA10137-0"),
    *("LA10138-8", "LA10139-6", "LA10140-4", "LA10141-2", "LA13942-0"),
)
_UCUM = {"cel": "c", "[degf]": "f", "mm[hg]": "mmhg", "min-1": "/min", "1/min": "/min", "1": ""}
_PER_MINUTE = ("{beats}/min", "{beat}/min", "{breaths}/min", "beats/minute", "breaths/minute", "beats/min")


def readings(observation: Json) -> Iterator[tuple[str, str, str]]:
    """Each role that it or a component records, with the cell or else why there is none."""
    for part in (observation, *observation.get("component", ())):
        codings = part.get("code", {}).get("coding", ())
        roles = (_ROLES.get(coding.get("code")) for coding in codings if coding.get("system") in _LOINC)
        if role := next(filter(None, roles), None):
            yield role, *(_complaint(part) if role == "complaint" else _measure(role, part))


def _complaint(part: Json) -> tuple[str, str]:
    said = words(part.get("valueString", "")) or names([part.get("valueCodeableConcept", {})])
    return said, "" if said else "no value"


def _measure(role: str, part: Json) -> tuple[str, str]:
    measured = part.get("valueQuantity", {"value": part.get("valueInteger")})
    if measured.get("value") is None:
        said = _in_words(role, part)
        return said, "" if said else "no numeric value"
    number = float(measured["value"])
    if round(number, 2) != number:  # a conversion's or a simulation's digits, which nobody would chart
        number = round(number, 1 if role == "temperature" else 0)
    cell = words(measured.get("comparator", "")) + spell(number)
    units = [_unit(measured[key]) for key in ("code", "unit") if key in measured] or [""]
    if role == "temperature":
        scales = [scale for scale in "CF" if set(units) & set(SIGNS[f"temperature_{scale.lower()}"].units)]
        return (f"{cell} {scales[0]}", "") if len(scales) == 1 else ("", "no known unit")
    return (cell, "") if set(units) & {"", *SIGNS[role].units} else ("", "no known unit")


def _in_words(role: str, part: Json) -> str:
    """Pain may be a coded answer or any words. Another sign's text must be a number, in a known unit."""
    concept, ratio = part.get("valueCodeableConcept", {}), part.get("valueRatio", {})
    said = words(part.get("valueString", "")) or names([concept])
    if role != "pain":
        number = quantity(said)
        scales = ("temperature_c", "temperature_f") if role == "temperature" else (role,)
        units = {unit for scale in scales for unit in SIGNS[scale].units} | (
            {""} if len(scales) == 1 else set()
        )
        return said if number and number[1] in units else ""
    if ratio.get("denominator", {}).get("value") == 10:
        return spell(float(ratio["numerator"]["value"]))
    codes = [coding.get("code") for coding in concept.get("coding", ())]
    return next((str(_PAIN_SCORES.index(code)) for code in codes if code in _PAIN_SCORES), said)


def _unit(written: str) -> str:
    unit = "".join(fold(written).split())
    if unit in _PER_MINUTE:
        return "/min"
    return "" if unit.startswith("{") and unit.endswith("}") else _UCUM.get(unit, unit)  # as in {score}
