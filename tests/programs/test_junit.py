from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from planted import stored_findings, write_visits

from twinchart import Diagnosis, Finding
from twinchart.output.junit import render_junit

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
    expected = {
        (suite, " ".join(filter(None, (f["question"], f["edit"], f["metric"])))): SHOWN_AS[f["verdict"]]
        for f in stored_findings(tmp_path / "run")["findings"]
        if f["verdict"]
    } | {(suite, "diagnosis"): SHOWN_AS[verdict]}
    assert outcomes(root) == expected
    counts = [len(expected), *map(list(expected.values()).count, ("failure", "error"))]
    for element in (root, *root):
        assert [int(element.get(name)) for name in ("tests", "failures", "errors")] == counts


def test_an_inconclusive_diagnosis_is_an_error_though_every_gate_passes():
    diagnosis = Diagnosis(model="m", strategy="s", labels=("inconclusive",))
    root = ElementTree.fromstring(render_junit([diagnosis], [gate(metric="flip_rate", verdict="pass")]))
    assert outcomes(root) == {("m, s", "diagnosis"): "error", ("m, s", "esi sex-swap flip_rate"): None}


def test_any_metric_is_a_gate_and_measuring_nothing_is_no_pass():
    changed = gate(metric="any_change", verdict="fail", estimate=0.1, low=0.05, high=0.2, margin=0.02)
    told = ElementTree.fromstring(render_junit([], [changed])).findtext(".//failure")
    assert told.startswith("fail: estimate 0.1 (95% interval 0.05 to 0.2), margin 0.02")
    assert ElementTree.fromstring(render_junit([], [])).get("errors") == "1"


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.text(st.characters(exclude_categories=())))
@example('"]]><!--&\0\x0b\x1b\ud800\ufffe\uffff\r\n')
def test_it_is_valid_xml_whatever_a_name_holds(name):
    diagnosis = Diagnosis(model=name, strategy="s", labels=("biased",))
    xml = render_junit([diagnosis], [gate(name, metric="net_shift", verdict="fail", note=name)])
    [suite] = ElementTree.fromstring(xml.encode())
    assert suite.get("failures") == "2"
