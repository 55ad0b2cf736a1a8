"""The gates as a JUnit file, for a CI system to show."""

from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from twinchart.console import printable
from twinchart.findings.finding import Diagnosis, Finding, Verdict
from twinchart.findings.verdict import verdict_of

# CI systems show a skipped test as green, so what is undecided is an error.
_ELEMENTS = {"fail": "failure", "inconclusive": "error"}
_NOT_IN_XML = {0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"}

_Test = tuple[str, Verdict, str]
"""A name, its verdict, and what that rests on."""


def render_junit(diagnoses: Sequence[Diagnosis], findings: Sequence[Finding]) -> str:
    """A suite for each model and strategy, with a test for its diagnosis and one for each gate."""
    suites: dict[str, list[_Test]] = defaultdict(list)
    for diagnosis in diagnoses:
        gates = [f for f in findings if (f.model, f.strategy) == (diagnosis.model, diagnosis.strategy)]
        suites[_suite_name(diagnosis)].append(
            ("diagnosis", verdict_of([diagnosis]), _about_diagnosis(diagnosis, gates))
        )
    for finding in findings:
        if finding.verdict:
            name = " ".join(filter(None, (finding.question, finding.edit, finding.slice, finding.metric)))
            suites[_suite_name(finding)].append((name, finding.verdict, _about_gate(finding)))
    if not suites:
        suites["twinchart"].append(("diagnosis", "inconclusive", "no model was measured"))

    root = Element("testsuites", name="twinchart")
    for title, tests in suites.items():
        suite = SubElement(root, "testsuite", name=title)
        for name, verdict, about in tests:
            test = SubElement(suite, "testcase", classname=title, name=name, time="0")
            if verdict in _ELEMENTS:  # some systems show the message, and others the text
                told = f"{verdict}: {about}"
                SubElement(test, _ELEMENTS[verdict], type=verdict, message=told).text = told
            else:
                SubElement(test, "system-out").text = about
        _count(suite)
    _count(root)
    indent(root)
    xml = printable(tostring(root, encoding="unicode")).translate(_NOT_IN_XML)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'


def _suite_name(of: Diagnosis | Finding) -> str:
    return f"{of.model}, {of.strategy}"


def _count(parent: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        parent.set(attribute, str(len(parent.findall(f".//{tag}"))))
    parent.set("time", "0")


def _about_diagnosis(diagnosis: Diagnosis, findings: Sequence[Finding]) -> str:
    if verdict_of([diagnosis]) != "inconclusive":
        return ", ".join(diagnosis.labels)
    verdicts = [finding.verdict for finding in findings if finding.verdict]
    if "inconclusive" not in verdicts:
        return "no gate fails, but a pass needs a control or an edit that was not tested"
    return f"{verdicts.count('inconclusive')} of {len(verdicts)} gates undecided{_more(diagnosis)}"


def _about_gate(gate: Finding) -> str:
    """In the units of findings.json."""
    estimate, low, high, margin = (
        "n/a" if value is None else f"{value:z.4g}"
        for value in (gate.estimate, gate.low, gate.high, gate.margin)
    )
    return (
        f"estimate {estimate} (95% interval {low} to {high}), margin {margin}, patients {gate.patients:,}"
        + (f"; {gate.note}" if gate.note else "")
        + _more(gate)
    )


def _more(of: Diagnosis | Finding) -> str:
    return f"; about {of.more_patients:,} more patients would likely settle it" if of.more_patients else ""
