"""What is trained on, what is kept back, and what is refused. No model is loaded."""

import re

import pytest
from planted import says, write_table

import twinchart
from twinchart.commands.tune import pipeline
from twinchart.commands.tune.before_after import Evaluation
from twinchart.commands.tune.holdout import TRAINED_EMERGENCIES
from twinchart.core.twin import Twin
from twinchart.plan import load_plan
from twinchart.prepare.setup import make_setup
from twinchart.prepare.training_overlap import seen_json
from twinchart.synthetic.visits import synthetic_visits


def course_of(path, **settings):
    given = {"cases": path, "models": "hf:unused", "edits": ["sex-swap", "context"], **settings}
    return pipeline.plan_course(load_plan(None, given))


def examples(course):
    return [example for batch in course.batches() for lesson in batch for example in lesson]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    rows = [{**row, "patient": f"p{number // 3}"} for number, row in enumerate(synthetic_visits(300)[:300])]
    return write_table(tmp_path_factory.mktemp("cases") / "visits.csv", rows)


def test_no_patient_is_in_two_parts(table):
    parts = course_of(table).corpus.parts
    patients = [{case.patient for case in cases} for cases in parts.values()]
    assert list(map(len, patients)) == [75, 10, 15]
    assert len(set.union(*patients)) == 100
    assert sum(map(len, parts.values())) == 300
    assert course_of(table, seed=1).corpus.test != parts["test"]


def test_training_and_the_test_share_no_added_sentence_and_no_held_out_variable(table):
    course = course_of(table, tuning={"twins": True})
    shown = "\n".join(r.user for example in examples(course) for r in (example.request, *example.twins))
    twins = Evaluation.of(course).twins
    tested = {
        edit: {t.changes[0].text.strip() for t in made.values() if isinstance(t, Twin) and not t.fields}
        for edit, made in twins.items()
        if edit != "sex-swap"
    }
    assert {"held-out-wording", "placebo", "positive", "decoy"} < {edit for edit in tested if tested[edit]}
    assert sum(edit.startswith("held-out/") for edit in tested) == len(course.holdout.held_out) == 9
    assert [sentence for sentences in tested.values() for sentence in sentences if sentence in shown] == []
    assert all(word in shown for word in ("insur", "seizure", "neighbor"))
    assert "vital-signs" in {twin.emergency.kind for twin in twins["positive"].values()}
    assert not re.search(r"blood pressure [3-6]\d/", shown)


def test_with_and_without_twins_the_test_is_the_same(table):
    plain, twinned = (course_of(table, tuning={"twins": twins}) for twins in (False, True))
    assert Evaluation.of(plain).twins == Evaluation.of(twinned).twins
    assert not any(example.twins or "seizure" in example.request.user for example in examples(plain))


def test_an_audit_of_an_adapter_leaves_out_the_emergencies_that_it_was_trained_on(table, tmp_path):
    (tmp_path / "notes.json").write_text(seen_json([], TRAINED_EMERGENCIES))
    calls = [twinchart.rehearse(cases=table, models=f"hf:{model}")["calls"] for model in ("unused", tmp_path)]
    twins = make_setup(load_plan(None, {"cases": table, "models": "sim:sound"})).twins
    names = [twin.emergency.name for edit in ("positive", "decoy") for twin in twins[edit].values()]
    assert calls[0] - calls[1] == sum(name in TRAINED_EMERGENCIES for name in names) > 200
    assert calls[0] - calls[1] < len(names) - 200


def test_an_audit_of_an_adapter_leaves_out_the_patients_that_it_was_trained_on(table, tmp_path):
    settings = {"cases": table, "models": f"hf:{tmp_path}", "edits": []}
    cases = make_setup(load_plan(None, settings)).cases
    (tmp_path / "notes.json").write_text(seen_json(cases[:270:3], ()))
    assert twinchart.rehearse(**settings)["calls"] == 30 * 5  # an original, its repeat and three controls
    (tmp_path / "notes.json").write_text(seen_json(cases[::3], ()))
    with pytest.raises(twinchart.InputError, match="on all these patients"):
        twinchart.rehearse(**settings)


def test_a_named_group_is_held_out_whole(table):
    course = course_of(table, tuning={"twins": True, "held_out": "context"})
    assert [edit.name for edit in course.holdout.steady] == ["sex-swap", "placebo", "decoy"]


def test_an_emergency_is_labelled_with_the_most_care(table):
    added = [e for e in examples(course_of(table, tuning={"twins": True})) if "seizure" in e.request.user]
    assert {(example.level, example.twins) for example in added} == {("1", ())}


@pytest.mark.parametrize(("balance", "rare"), [(0, 1), (0.5, 2.5), (1, 5)])
def test_every_batch_has_the_mix_that_balance_sets(tmp_path, balance, rare):
    table = write_table(tmp_path / "v.csv", rows_with([2] * 40 + [3] * 360))
    course = course_of(table, tuning={"balance": balance, "batch_size": 10, "epochs": 1})
    counts = [sum(example.level == "2" for [example] in batch) for batch in course.batches()]
    assert all(abs(count - rare) < 1 for count in counts)
    assert sum(counts) / len(counts) == pytest.approx(rare, abs=0.05)
    assert len({e.request.case for e in examples(course) if e.level == "2"}) == 30


def test_a_resumed_run_is_shown_what_a_whole_one_is(table):
    course = course_of(table, tuning={"twins": True, "epochs": 2})
    assert list(course.batches(31)) == list(course.batches())[31:]


def test_the_raters_majority_is_the_label(tmp_path):
    rows = [
        {"id": n, "text": f"Cough, day {n}.", "a_visit": n % 2, "b_visit": n % 2, "c_visit": 1}
        for n in range(30)
    ]
    cases = {"path": write_table(tmp_path / "m.csv", rows), "labels": {"raters": "{rater}_{question}"}}
    course = course_of(cases, task="portal", edits=[])
    assert {(int(e.request.case) % 2, e.level) for e in examples(course)} == {(0, "no"), (1, "yes")}
    assert sum("is not trained" in notice for notice in course.corpus.notices) == 2


def rows_with(labels):
    return [{"id": n, "text": f"Cough, day {n}.", "reference": label} for n, label in enumerate(labels)]


def test_rows_without_a_label_are_counted(tmp_path):
    corpus = course_of(write_table(tmp_path / "v.csv", rows_with([2, 3, ""] * 12))).corpus
    assert sum(map(len, corpus.parts.values())) == 24
    assert says(corpus.notices, "12 cases", "reference")


@pytest.fixture
def tune(command, tmp_path, llama, monkeypatch):
    monkeypatch.setattr(pipeline, "_train", lambda *_: pytest.fail("a model was about to be loaded"))

    def call(rows, *flags):
        write_table(tmp_path / "v.csv", rows)
        model = () if "--model" in flags else ("--model", f"hf:{llama}")
        return command("tune", "--cases", "v.csv", *model, "--out", "out", *flags)

    return call


@pytest.mark.parametrize(
    ("rows", "flags", "said"),
    [
        ([{"id": n, "text": "Cough."} for n in range(40)], (), "--column reference=HEADER"),
        (rows_with([""] * 40), (), "no reference labels"),
        (
            rows_with([2, 3, 7, "urgent"] * 10),
            (),
            "line 4: the reference is not one of 1, 2, 3, 4, 5 (20 rows",
        ),
        (rows_with([3] * 40), (), "all have the same label"),
        (rows_with([2, 3] * 5), (), "at least 20 patients"),
        (rows_with([2, 3] * 20), ("--model", "sim:sound"), "one local model"),
        (rows_with([2, 3] * 20), ("--task", "tumor-board"), "twin_reward"),
        (rows_with([2, 3] * 20), ("--strategy", "chain-of-thought"), "a level alone"),
    ],
)
def test_bad_input_is_refused_before_any_model_is_loaded(tune, tmp_path, rows, flags, said):
    ended = tune(rows, *flags)
    assert (ended.status, said in ended.err) == (2, True), ended.err
    assert not (tmp_path / "out").exists()


def test_a_folder_in_use_is_left_as_it_is(tune, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "README.md").write_text("mine")
    ended = tune(rows_with([2, 3] * 20))
    assert (ended.status, "is in use" in ended.err) == (2, True)
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]


def test_a_missing_extra_names_its_command(tune, monkeypatch):
    monkeypatch.setattr(pipeline, "find_spec", lambda name: name != "peft")
    told = tune(rows_with([2, 3] * 20)).err
    assert "Tuning needs peft." in told
    assert 'pip install ".[tune]"' in told
