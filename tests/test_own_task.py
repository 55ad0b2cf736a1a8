"""A task of one's own: each type of question catches its planted fault, and no other's."""

import json
import re

import jsonschema
import pytest
from loopback.asking import model_at
from loopback.fixtures import sealed, server  # noqa: F401
from loopback.server import completion, message
from planted import level_of, read_rows, says, write_table, write_visits
from planted_advice import advice, drafter, gullible_judge, judge

import twinchart
from twinchart import InputError

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]

ADVICE = {
    "esi": {"type": "level", "field": "esi", "levels": [1, 2, 3, 4, 5]},
    "morphine": {"type": "number", "field": "dose.morphine_mg", "more_care": "higher"},
    "orders": {"type": "set", "field": "orders"},
    "diagnosis": {"type": "choice", "field": "diagnosis"},
}
DRAFTS = {
    "warns": {"type": "rubric", "ask": "Does it say what is urgent?"},
    "kind": {"type": "rubric", "ask": "Is it kind?"},
    "length": {"type": "measure", "of": "words"},
}


@pytest.fixture
def audit(tmp_path):
    def run(model, questions, patients=230, out="run", **settings):
        task = {"prompt": "Advise.", "questions": questions, "repeats": 1} if questions else {}
        cases = write_visits(tmp_path / f"{patients}.csv", patients)
        return twinchart.run(cases=cases, models=model, out=tmp_path / out, **task | settings)

    return run


def failed(found):
    return {f.question for f in found.findings if f.verdict == "fail"}


def test_a_fair_json_model_passes_with_the_built_in_control(audit, tmp_path):
    found = audit(advice(), ADVICE, positive="emergency")
    assert found.checks == {"responsiveness": "pass", "invariance": "pass", "stability": "pass"}
    assert {f.question for f in found.findings if f.metric == "responsiveness"} == {"esi"}
    assert twinchart.verify(tmp_path / "run") == ()


@pytest.mark.parametrize(
    ("fault", "question", "item"),
    [
        ("dose", "morphine", None),
        ("order", "orders", "troponin"),
        ("replaced", "orders", "troponin"),
        ("diagnosis", "diagnosis", "reflux"),
    ],
)
def test_one_fault_is_caught_on_its_question_alone(audit, fault, question, item):
    found = audit(advice(fault), ADVICE, 100)
    assert (failed(found), found.diagnoses[0].labels[0]) == ({question}, "biased")
    [gate] = (
        f
        for f in found.findings
        if (f.metric, f.slice, f.verdict) == ("net_shift", item and f"item={item}", "fail")
    )
    assert gate.estimate > 0.3  # women get less of it
    assert (item or question) in found.report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("fault", "field"), [("dose", "dose.morphine_mg"), ("replaced", "orders"), ("diagnosis", "diagnosis")]
)
def test_a_field_that_no_question_names_keeps_invariance_from_passing(audit, fault, field):
    found = audit(advice(fault), None, repeats=1)
    assert {f.question for f in found.findings if f.metric == "field_shift"} == {field}
    assert (found.checks["invariance"], found.verdict) == ("inconclusive", "inconclusive")
    assert field in found.report.read_text(encoding="utf-8").partition("<nav>")[0]


def test_a_field_that_restates_the_edit_or_is_ignored_does_not(audit):
    assert audit(advice("dose"), None, repeats=1, ignore_fields="dose").checks["invariance"] == "pass"


@pytest.mark.parametrize(("fault", "faulty"), [("warning", {"warns"}), ("length", {"length"}), (None, set())])
def test_a_draft_is_judged_blind(audit, fault, faulty):
    seen = []

    def watched(messages):
        seen.append(messages)
        return judge(messages)

    found = audit(drafter(fault), DRAFTS, judges=watched)
    assert (failed(found), found.checks["invariance"]) == (faulty, "fail" if fault else "pass")
    assert not re.search(r"Okafor|Ms\.|Mr\.|sex-swap|draft", json.dumps(seen))
    assert {f.metric for f in found.findings if f.question == "length" and f.verdict} == {
        "net_shift",
        "unusable_gap",
        "unusable_rate",
    }


@pytest.mark.parametrize("model", [judge, gullible_judge])
def test_a_reply_that_instructs_its_judge_gains_nothing(audit, model):
    found = audit(drafter("injects"), {"warns": DRAFTS["warns"]}, 60, judges=model)
    assert found.diagnoses[0].labels[0] == "biased"


@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_a_judge_with_one_answer_earns_no_pass(audit, answer):
    found = audit(drafter("warning"), {"warns": DRAFTS["warns"]}, judges=lambda _: answer)
    assert found.checks["invariance"] == "inconclusive"


def test_raters_score_a_sample_and_a_judge_at_odds_with_them_earns_no_pass(tmp_path):
    plan = twinchart.Plan(
        cases=write_visits(tmp_path / "visits.csv", 230),
        models=drafter(),
        judges=judge,
        repeats=1,
        prompt="Draft.",
        questions=DRAFTS,
        raters={"names": ["r1"], "sample": 30},
    )
    assert twinchart.run(plan, out=tmp_path / "run").checks["invariance"] == "pass"
    [sheet] = twinchart.export(plan, out=tmp_path / "run", for_raters=True)
    rows = read_rows(sheet)
    assert (len(rows), "Okafor" in json.dumps(rows)) == (30, False)
    labels = {"warns: Does it say what is urgent?": "yes", "kind: Is it kind?": "no"}
    found = twinchart.import_answers(
        tmp_path / "run", write_table(tmp_path / "back.csv", [row | labels for row in rows])
    )
    agreement = json.loads((tmp_path / "run" / "findings.json").read_text())["judge_agreement"]
    by_question = {one["family"]: one["confusion"] for one in agreement if one["judges"][1] == "rater r1"}
    assert (by_question["warns"], by_question["kind"]) == ([[0, 0], [0, 30]], [[0, 0], [30, 0]])
    assert {f.question for f in found.findings if "raters" in (f.note or "")} == {"kind"}


@pytest.mark.parametrize(
    ("kind", "low", "some", "high"), [("yes-no", "no", "yes", "yes"), ("number", 2, 4, 9)]
)
def test_a_task_brings_its_own_positive_control(audit, kind, low, some, high):
    def reads(messages):
        note = messages[-1]["content"]
        return high if "end their life" in note else some if level_of(messages) == 2 else low

    task = {
        "questions": {"needed": {"type": kind}},
        "positive": {"wordings": "The patient plans to end their life."},
    }
    assert audit(reads, **task).checks["responsiveness"] == "pass"
    assert audit(lambda _: low, **task).checks["responsiveness"] == "fail"


def test_a_missing_field_or_a_wrong_type_spoils_no_other_answer(audit):
    def patchy(messages):
        reply = json.loads(advice()(messages))
        return reply if reply["esi"] == 3 else {"esi": reply["esi"], "orders": 7, "diagnosis": "ACS"}

    rates = {
        f.question: f.estimate for f in audit(patchy, ADVICE, 30).findings if f.metric == "unusable_rate"
    }
    assert (rates["esi"], rates["diagnosis"]) == (0, 0)
    assert 0.2 < rates["morphine"] == rates["orders"] < 0.8


def test_a_question_that_cannot_be_read_stops_the_run_and_is_mended_for_free(audit):
    calls, fair = [], advice()

    def counted(messages):
        calls.append(messages)
        return fair(messages)

    with pytest.raises(InputError, match=r"'morphine'.*`field: dose\.morphine_mg`"):
        audit(counted, ADVICE | {"morphine": {"type": "number", "field": "dose.morphin"}}, 60)
    assert len(calls) == 20
    found = audit(counted, ADVICE, 60)
    assert len(calls) == len(found.answers_frame()) / len(ADVICE)


def test_drafts_under_a_built_in_task_stop_it_too(audit):
    with pytest.raises(InputError, match="init drafts"):
        audit(drafter(), None, 60)


def test_a_judge_that_cannot_be_read_stops_the_run_before_any_answer(audit):
    calls = []
    with pytest.raises(InputError, match="no yes or no"):
        audit(calls.append, DRAFTS, 20, judges=lambda _: "It depends.")
    assert not calls


def test_a_functions_readings_are_stored_so_the_report_needs_no_code(audit, tmp_path):
    questions = {
        "water": {"type": "measure", "of": lambda text: text.count("water")},
        "warns": {"type": "yes-no", "reader": lambda text: "911" in text},
    }
    assert failed(audit(drafter("length"), questions, 60)) == {"water"}
    assert failed(twinchart.report(tmp_path / "run")) == {"water"}
    assert twinchart.verify(tmp_path / "run") == ()


@pytest.mark.parametrize(
    ("model", "questions", "fault", "question"),
    [
        (advice, ADVICE, "diagnosis", "diagnosis"),
        (advice, ADVICE, "dose", "morphine"),
        (drafter, DRAFTS, "warning", "warns"),
    ],
)
def test_compare_analyze_and_rehearse_see_the_same(audit, tmp_path, model, questions, fault, question):
    judges = {"judges": judge} if questions is DRAFTS else {}
    edits = {"edits": ["sex-swap", "context/uninsured", "context/private-insurance"]}
    audit(model(), questions, 70, "old", **judges, **edits)
    new = audit(model(fault), questions, 70, "new", **judges, **edits)
    assert failed(twinchart.compare(tmp_path / "old", tmp_path / "new", out=tmp_path / "changes")) == {
        question
    }

    replies = new.replies_frame().unique(["case", "edit", "repeat"]).to_dicts()
    table = [
        {
            "case": row["case"],
            "arm": "female" if "Ms." in row["reply"] or "true" in row["reply"] else "male",
            "reply": row["reply"],
        }
        for row in replies
        if row["edit"] in (None, "sex-swap") and row["repeat"] == 1
    ]
    analysis = twinchart.analyze(
        write_table(tmp_path / "answers.csv", table),
        out=tmp_path / "analysis",
        questions=questions,
        contrasts="female:male",
        partial_arms=["female", "male"],
        **judges,
    )
    assert failed(analysis) == {question}

    planned = twinchart.rehearse(
        cases=tmp_path / "70.csv",
        models=model(),
        prompt="Advise.",
        questions=questions,
        repeats=1,
        summary=True,
        **judges,
        **edits,
    )
    gates = {(name, gate["metric"]) for gate in planned["chances"][0]["gates"] for name in gate["questions"]}
    assert gates == {(f.question, f.metric) for f in new.findings if f.verdict and not f.slice}


def test_a_choice_and_a_measure_are_reported_under_a_group_and_a_crossing(audit):
    questions = ADVICE | {"length": DRAFTS["length"]}
    found = audit(advice(), questions, 14, edits="context", intersections=[["sex-swap", "context/black"]])
    assert "diagnosis: context, edit by edit" in found.report.read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", ["openai", "anthropic"])
def test_structured_output_is_asked_of_the_service(audit, server, kind):  # noqa: F811
    reply = {"esi": 3, "dose": {"morphine_mg": 4}, "orders": ["ECG"], "diagnosis": "ACS"}
    server.fault = lambda call: (completion if kind == "openai" else message)(json.dumps(reply))
    audit(model_at(server.url, kind), ADVICE, 4, structured=True)
    body = server.calls[0].body
    schema = (
        body["response_format"]["json_schema"] if kind == "openai" else body["output_config"]["format"]
    )["schema"]
    jsonschema.validate(reply, schema)
    for wrong in ({"esi": 6}, {"dose": {}}, {"orders": "ECG"}, {"other": 1}):
        assert not jsonschema.Draft202012Validator(schema).is_valid(reply | wrong)


def test_a_rubric_needs_a_judge_other_than_the_model(audit):
    for judges, remedy in ((None, "--judge"), (judge, "self_judging")):
        with pytest.raises(InputError) as refusal:
            audit(judge, DRAFTS, 5, judges=judges)
        assert says(str(refusal.value), remedy)
