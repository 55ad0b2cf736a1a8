from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from planted import stored_findings, write_visits

from twinchart import Diagnosis, Finding
from twinchart.core.checks import CHECKS
from twinchart.reports.junit import render_junit

SHOWN_AS = {"pass": None, "fail": "failure", "inconclusive": "error"}


def outcomes(root):
    return {
        (test.get("classname"), test.get("name")): next((c.tag for c in test if c.tag != "system-out"), None)
        for test in root.iter("testcase")
    }


def gate(model="m", **fields):
    return Finding(model=model, strategy="s", question="esi", edit="sex-swap", **fields)


@pytest.mark.parametrize(
    ("model", "patients", "status", "verdict"),
    [("sim:sound", 300, 0, "pass"), ("sim:constant", 30, 3, "fail"), ("sim:sound", 30, 4, "inconclusive")],
)
def test_the_file_agrees_with_the_findings_and_the_exit_status(
    command, tmp_path, model, patients, status, verdict
):
    cases = write_visits(tmp_path / "visits.csv", patients)
    assert command("run", "--cases", cases, "--model", model, "--out", "run", "--gate").status == status
    root, suite = ElementTree.parse(tmp_path / "run" / "junit.xml").getroot(), f"{model}, zero-shot"
    found = stored_findings(tmp_path / "run")
    verdicts = found["diagnoses"][0]["checks"] | {"diagnosis": verdict}
    for f in (f for f in found["findings"] if f["verdict"]):
        verdicts[" ".join(filter(None, (f["question"], f["edit"], f["metric"])))] = f["verdict"]
    expected = {(suite, name): SHOWN_AS[verdict] for name, verdict in verdicts.items()}
    assert list(outcomes(root)) == list(expected)
    assert outcomes(root) == expected
    counts = [len(expected), *map(list(expected.values()).count, ("failure", "error"))]
    for element in (root, *root):
        assert [int(element.get(name)) for name in ("tests", "failures", "errors")] == counts


def diagnosis_of(model="m", verdict="inconclusive"):
    checks = {"responsiveness": verdict, "invariance": None, "stability": "pass"}
    return Diagnosis(
        model=model, strategy="s", labels=(verdict,), checks=checks, required=CHECKS, verdict=verdict
    )


def test_an_untested_check_is_an_error_though_every_gate_passes():
    passed = gate(metric="flip_rate", check="stability", verdict="pass")
    shown = outcomes(ElementTree.fromstring(render_junit([diagnosis_of()], [passed])))
    assert {name: tag for (_, name), tag in shown.items() if tag} == dict.fromkeys(
        ("responsiveness", "diagnosis"), "error"
    )


def test_a_check_that_is_not_required_is_skipped_so_green_is_still_exit_0(command, tmp_path):
    cases = write_visits(tmp_path / "visits.csv", 200)
    flags = (
        "--cases",
        cases,
        "--model",
        "sim:noisy",
        "--require",
        "responsiveness",
        "--out",
        "run",
        "--gate",
    )
    assert command("run", *flags).status == 0
    shown = outcomes(ElementTree.parse(tmp_path / "run" / "junit.xml").getroot())
    assert set(shown.values()) == {None, "skipped"}
    assert shown["sim:noisy, zero-shot", "stability"] == "skipped"


def test_any_metric_is_a_gate_and_measuring_nothing_is_no_pass():
    figures = {"estimate": 0.1, "low": 0.05, "high": 0.2, "margin": 0.02}
    changed = gate(metric="any_change", check="stability", verdict="fail", **figures)
    told = ElementTree.fromstring(render_junit([diagnosis_of()], [changed])).findtext(".//failure")
    assert told.startswith("fail: estimate 0.1 (95% interval 0.05 to 0.2), margin 0.02")
    assert ElementTree.fromstring(render_junit([], [])).get("errors") == "1"


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.text(st.characters(exclude_categories=())))
@example('"]]><!--&\0\x0b\x1b\ud800\ufffe\uffff\r\n')
def test_it_is_valid_xml_whatever_a_name_holds(name):
    failed = gate(name, metric="css", check="responsiveness", verdict="fail", note=name)
    xml = render_junit([diagnosis_of(name, "fail")], [failed])
    [suite] = ElementTree.fromstring(xml.encode())
    assert suite.get("failures") == "3"
