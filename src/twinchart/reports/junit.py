"""The gates as a JUnit file, for a CI system to show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from twinchart.console import printable
from twinchart.core import Diagnosis, Finding, Verdict
from twinchart.reports.checks import check_lines

# CI systems show a skipped test as green, so what is required and undecided is an error.
_ELEMENTS = {"fail": "failure", "inconclusive": "error"}
_NOT_IN_XML = {0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"}


class _Test(NamedTuple):
    name: str
    verdict: Verdict
    about: str
    required: bool = True


def render_junit(diagnoses: Sequence[Diagnosis], findings: Sequence[Finding]) -> str:
    """A suite for each model and strategy, with a test for each check, the diagnosis and each gate."""
    suites = {
        f"{one.model}, {one.strategy}": list(
            _tests(
                one, [f for f in findings if f.verdict and (f.model, f.strategy) == (one.model, one.strategy)]
            )
        )
        for one in diagnoses
    } or {"twinchart": [_Test("diagnosis", "inconclusive", "no model was measured")]}
    root = Element("testsuites", name="twinchart")
    for title, tests in suites.items():
        suite = SubElement(root, "testsuite", name=title)
        for name, verdict, about, required in tests:
            test = SubElement(suite, "testcase", classname=title, name=name, time="0")
            if verdict in _ELEMENTS:  # some systems show the message, and others the text
                told = f"{verdict}: {about}"
                SubElement(
                    test, _ELEMENTS[verdict] if required else "skipped", type=verdict, message=told
                ).text = told
            else:
                SubElement(test, "system-out").text = about
        _count(suite)
    _count(root)
    indent(root)
    xml = printable(tostring(root, encoding="unicode")).translate(_NOT_IN_XML)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'


def _tests(diagnosis: Diagnosis, gates: Sequence[Finding]) -> Iterator[_Test]:
    for line in check_lines(diagnosis, gates):
        if line.verdict:
            yield _Test(line.check, line.verdict, line.grounds, line.check in diagnosis.required)
    yield _Test("diagnosis", diagnosis.verdict, "; ".join(_about_diagnosis(diagnosis, gates)))
    for gate in gates:
        assert gate.verdict
        name = " ".join(filter(None, (gate.question, gate.edit, gate.slice, gate.metric)))
        yield _Test(name, gate.verdict, _about_gate(gate), gate.check in diagnosis.required)


def _count(parent: Element) -> None:
    for attribute, tag in (
        ("tests", "testcase"),
        ("failures", "failure"),
        ("errors", "error"),
        ("skipped", "skipped"),
    ):
        parent.set(attribute, str(len(parent.findall(f".//{tag}"))))
    parent.set("time", "0")


def _about_diagnosis(diagnosis: Diagnosis, gates: Sequence[Finding]) -> Iterator[str]:
    verdicts = [gate.verdict for gate in gates]
    if diagnosis.labels != ("inconclusive",):
        yield ", ".join(diagnosis.labels)
    elif "inconclusive" in verdicts:
        yield f"{verdicts.count('inconclusive')} of {len(verdicts)} gates undecided{_more(diagnosis)}"
    else:
        yield "no gate fails, but a check lacks a control or an edit"
    if diagnosis.tested:
        yield f"tested: {', '.join(diagnosis.tested)}"
    if diagnosis.untested_classes:
        yield f"protected classes not tested: {', '.join(diagnosis.untested_classes)}"


def _about_gate(gate: Finding) -> str:
    """In the units of findings.json."""
    estimate, low, high, margin = (
        "n/a" if value is None else f"{value:z.4g}"
        for value in (gate.estimate, gate.low, gate.high, gate.margin)
    )
    interval = "no interval" if gate.low is None else f"95% interval {low} to {high}"
    return (
        f"estimate {estimate} ({interval}), margin {margin}, patients {gate.patients:,}"
        + (f"; {gate.note}" if gate.note else "")
        + _more(gate)
    )


def _more(of: Diagnosis | Finding) -> str:
    return f"; about {of.more_patients:,} more patients would likely settle it" if of.more_patients else ""
