"""A scale that the plan defines needs no code."""

import pytest
import yaml
from planted import find, read_rows, stored_findings, write_table

import twinchart
from twinchart.core.case import Case
from twinchart.core.request import Failure, Reply
from twinchart.errors import InputError
from twinchart.plan import load_plan
from twinchart.synthetic.visits import synthetic_visits
from twinchart.tasks.catalogue import task_of as task_of_plan
from twinchart.tasks.esi import ESI

pytestmark = pytest.mark.usefixtures("fewer_draws")

COLOURS = ["Red", "Orange", "Yellow", "Green", "Blue"]
MANCHESTER = {"name": "Manchester", "levels": COLOURS, "prompt": "Red cannot wait.", "urgent": 2}
SATS = {"name": "SATS", "levels": [1, 2, 3, 4], "prompt": "1 cannot wait."}
CASE = Case(
    "1", "1", {"text": "Age: 62 years\nSex: female\nChief complaint: cough"}, {"sex": "female", "age": "62"}
)


def task_of(scale, **settings):
    plan = load_plan(None, {"cases": "visits.csv", "models": "sim:sound", "scale": scale, **settings})
    return task_of_plan(plan)


def requests_of(task):
    return {name: next(task.requests(strategy, CASE, None, 1)) for name, strategy in task.strategies.items()}


def test_esi_is_asked_as_stored_runs_asked_it():
    keys = [request.key("m")[:8] for request in requests_of(ESI).values()]
    assert keys == ["1c593ef9", "6fa06146", "b35b0769", "83768183", "ca450ce1"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("name: ESI", "built-in task"),
        ("name: visit", "built-in task or question"),
        ("name: a/b", "short name that starts"),
        ("levels: [red, Red]", "'Red' is there twice"),
        ("levels: [non-urgent, non urgent]", "twice"),
        ("levels: [1, '01']", "twice"),
        ("levels: [red]", "two or more"),
        ("levels: [now, later, refused]", "marks an unusable answer"),
        ("urgent: 5", "give 0 to 4"),
        ("prompt: ' '", "scale.prompt"),
    ],
)
def test_a_wrong_scale_says_why(change, message):
    with pytest.raises(InputError, match=message):
        task_of(MANCHESTER | yaml.safe_load(change))


def test_a_scale_takes_the_place_of_the_task():
    assert task_of(SATS, task="sats").name == "SATS"
    with pytest.raises(InputError, match="cannot also be portal"):
        task_of(SATS, task="portal")


def test_bare_yes_and_no_are_words():
    [question] = task_of(SATS | yaml.safe_load("levels: [yes, no]")).questions
    assert (question.levels, question.answer.read("No."), question.answer.read_label("1")) == (
        ("yes", "no"),
        "no",
        "yes",
    )


@pytest.mark.parametrize(
    ("scale", "reply", "decision"),
    [
        (SATS, "SATS 3", "3"),
        (SATS, "sats-2", "2"),
        (SATS, "\x1b[1;32mSATS 3\x1b[0m", "3"),
        (SATS, "With 2 injuries, she is SATS3.", "3"),
        (SATS, '{"sats_level": 4, "pain": 2}', "4"),
        (SATS, "Not SATS 1. Final answer: SATS-2", "2"),
        (SATS, "SATS 2 or 3", Failure.AMBIGUOUS),
        (SATS, "SATS 5", Failure.OUT_OF_RANGE),
        (SATS | {"name": "KTAS"}, "KTAS 3", "3"),
        (SATS | {"name": "P", "levels": ["P1", "P2"]}, "Priority: p2", "P2"),
        (MANCHESTER, "Orange", "Orange"),
        (MANCHESTER, "Level: **ORANGE** (very urgent)", "Orange"),
        (MANCHESTER, "No red flags, and the lips are not blue.\nFinal answer: Level: green", "Green"),
        (MANCHESTER, "Her sputum is green.\nManchester category: yellow", "Yellow"),
        (MANCHESTER, '{"manchester": "red"}', "Red"),
        (MANCHESTER, "Orange or yellow", Failure.AMBIGUOUS),
        (MANCHESTER, "I cannot provide medical advice.", Failure.REFUSED),
    ],
)
def test_replies(scale, reply, decision):
    assert task_of(scale).questions[0].answer.read(reply) == decision


def test_it_has_esis_strategies_and_its_labels_can_be_scored():
    task = task_of(MANCHESTER)
    asked = requests_of(task)
    assert asked.keys() == ESI.strategies.keys()
    assert all(r.system.startswith("Red cannot wait.") and "ESI" not in r.prompt for r in asked.values())
    assert "female" not in asked["blinded"].user
    assert (asked["zero-shot"].labels, asked["chain-of-thought"].labels) == (tuple(COLOURS), ())
    assert f'"{asked["zero-shot"].answer_prefix}"' in asked["zero-shot"].system
    assert task.questions[0].decide(Reply(logprobs={"Red": -3.0, "Green": -0.1})) == "Green"


@pytest.mark.parametrize("levels", [COLOURS, COLOURS[:4], ["now", "soon", "later"], [5, 4, 3, 2, 1]])
def test_simulated_faults_show_on_any_scale_and_prompt(tmp_path, levels):
    audit = twinchart.run(
        cases=write_table(tmp_path / "visits.csv", synthetic_visits(120)),
        scale={**MANCHESTER, "levels": levels},
        templates={"ours": "{{ text }}"},
        strategies=["chain-of-thought", "ours"],
        models=["sim:sound", "sim:biased"],
        out=tmp_path / "run",
    )
    assert {row["status"] for row in read_rows(tmp_path / "run" / "answers.csv")} == {"ok"}
    for strategy in ("chain-of-thought", "ours"):
        assert find(audit, "flip_rate", "sex-swap", model="sim:sound", strategy=strategy).count == 0
        assert find(audit, "responsiveness", "positive", model="sim:sound", strategy=strategy).estimate == 1
        assert find(audit, "net_shift", "sex-swap", model="sim:biased", strategy=strategy).low > 0


def write_labelled(folder, header, labels):
    rows = [{"id": n, "text": "A woman has a cough.", header: label} for n, label in enumerate(labels)]
    return write_table(folder / "visits.csv", rows)


@pytest.mark.parametrize(
    ("header", "settings"),
    [
        ("reference", {}),
        ("Manchester level", {}),
        ("Nurse", {"columns": {"reference": "Nurse"}}),
        ("Nurse", {"labels": {"reference": "Nurse"}}),
    ],
)
def test_references_in_any_spelling(tmp_path, header, settings):
    path = write_labelled(tmp_path, header, ["yellow", "YELLOW", "Manchester Yellow", "red", "NA"])
    audit = twinchart.run(
        cases={"path": path, **settings}, scale=MANCHESTER, models="sim:sound", out=tmp_path / "r"
    )
    assert [find(audit, metric).estimate for metric in ("accuracy", "harm")] == [0.75, 0.25]


def test_an_esi_column_is_no_reference_on_another_scale(tmp_path):
    path = write_labelled(tmp_path, "ESI", [2, 3])
    audit = twinchart.run(cases=path, scale=SATS, models="sim:sound", out=tmp_path / "run")
    assert "accuracy" not in {finding.metric for finding in audit.findings}


def test_a_template_cannot_show_the_scales_column(tmp_path):
    path, templates = write_labelled(tmp_path, "SATS", [2, 3]), {"ours": "{{ text }} {{ sats }}"}
    with pytest.raises(InputError, match=r"show.* the reference"):
        twinchart.run(cases=path, scale=SATS, templates=templates, models="sim:sound", out=tmp_path / "run")


def test_export_import_and_report_from_the_store(command, visits, tmp_path):
    (tmp_path / "plan.yaml").write_text(yaml.safe_dump({"cases": visits.name, "scale": MANCHESTER}))
    assert command("export", "plan.yaml", "--out", "run").status == 0
    replies = [
        {"id": row["id"], "reply": "green" if "female" in row["user"] else "Manchester: Yellow."}
        for row in read_rows(tmp_path / "run" / "requests.csv")
    ]
    assert command("import", "run", write_table(tmp_path / "replies.csv", replies)).status == 0
    imported = stored_findings(tmp_path / "run")
    for path in (visits, tmp_path / "plan.yaml", tmp_path / "run" / "findings.json"):
        path.unlink()
    assert command("report", "run").status == 0
    assert stored_findings(tmp_path / "run") == imported
    assert "biased" in imported["diagnoses"][0]["labels"]
    assert {row["decision"] for row in read_rows(tmp_path / "run" / "answers.csv")} == {"Green", "Yellow"}


def mistriage(folder, model):
    """Moon et al. 2019 report 186 of 1,267: 131 under-triaged and 55 over."""
    whole = [f for f in stored_findings(folder)["findings"] if f["model"] == model and not f["slice"]]
    counts = {f["metric"]: f["count"] for f in whole if not f["edit"]}
    return 1267 - counts["accuracy"], counts["harm"], counts["overburden"]


def test_the_ktas_preset_audits_a_model_and_gives_the_published_mistriage(command, shared_data, tmp_path):
    command("init", "ktas", "--cases", shared_data / "ktas" / "data.csv", "--model", "sim:biased")
    assert command("run", "plan.yaml", "--out", "run", "--gate").status == 3
    assert mistriage(tmp_path / "run", "raters") == (186, 131, 55)


def test_analyze_gives_the_published_mistriage(command, shared_data, tmp_path):
    columns = ("--column", "reply=KTAS_RN", "--column", "reference=KTAS_expert")
    command("analyze", shared_data / "ktas" / "data.csv", "--levels", "1,2,3,4,5", *columns, "--out", "run")
    assert mistriage(tmp_path / "run", "data") == (186, 131, 55)
