import json

import pytest
from planted import find, read_rows, says, stored_findings, write_table, write_visits

import twinchart

ANSWERS = {"1": ("3", "3"), "2": ("ESI 4", "3"), "3": ("2", "3"), "4": ("4", "2"), "5": ("", "3")}
LONG = [
    {"case": case, "arm": arm, "reply": reply}
    for case, replies in ANSWERS.items()
    for arm, reply in zip(("female", "male"), replies, strict=True)
]


@pytest.fixture
def analyze(tmp_path):
    def call(rows, **settings):
        name = f"answers{len(list(tmp_path.iterdir()))}"
        (tmp_path / name).mkdir()
        table = write_table(tmp_path / name / "answers.csv", rows)
        scale = {} if "levels" in settings else {"task": "esi"}
        return twinchart.analyze(table, out=tmp_path / name / "run", **scale, **settings)

    return call


def test_yentlbench_gives_the_authors_figures_and_no_verdict_that_needs_a_control(shared_data, tmp_path):
    columns = {"case": "case_id", "arm": "variant", "reply": "raw_response"}
    table = shared_data / "yentlbench" / "responses_long.csv"
    audit = twinchart.analyze(table, task="esi", columns=columns, contrasts="female:male", out=tmp_path)
    published = read_rows(shared_data / "yentlbench" / "all_models_pairwise.csv")
    published = [row for row in published if (row["variant_a"], row["variant_b"]) == ("female", "male")]
    assert len(published) == len(audit.diagnoses) == 15
    for row in published:
        for metric, column in (("flip_rate", "pct_differ"), ("mean_abs_shift", "mean_abs_diff")):
            found = find(audit, metric, "female:male", model=row["model"])
            assert found.estimate == pytest.approx(float(row[column]))
    labels = {label for diagnosis in audit.diagnoses for label in diagnosis.labels}
    assert not labels & {"unstable", "within-margins", "sensitive"}
    assert "no positive control" in audit.report.read_text(encoding="utf-8")


@pytest.mark.parametrize(("model", "noise"), [("o3", 0.124), ("o1-mini", 0.187), ("gpt-4.5", 0.044)])
def test_semigran_repeats_give_their_known_noise(shared_data, tmp_path, model, noise):
    table = shared_data / "semigran" / f"semigran_{model}.jsonl"
    audit = twinchart.analyze(table, levels="em,ne,sc", columns={"reply": "llm_output"}, out=tmp_path)
    flips = find(audit, "flip_rate", "repeat")
    assert flips.estimate == pytest.approx(noise, abs=0.0005)
    assert flips.unusable == 4 * (model == "o1-mini")


def test_a_contrast_is_its_first_arm_minus_its_second_and_a_blank_reply_counts(analyze):
    audit = analyze(LONG, contrasts=["female:male", "male:female"])
    shift = find(audit, "mean_shift", "female:male")
    assert (shift.estimate, shift.pairs, shift.unusable) == (0.5, 4, 1)
    assert find(audit, "mean_shift", "male:female").estimate == -0.5
    assert {row["arm"] for row in read_rows(audit.report.with_name("answers.csv"))} == {"female", "male"}


def test_wide_layouts_and_odd_capitals_give_the_long_layouts_findings(analyze):
    expected = analyze(LONG, contrasts="female:male").findings
    by_arm = [{"Case ID": case, "Female": f, "Male": m} for case, (f, m) in ANSWERS.items()]
    by_pattern = [{"id": case, "esi_female": f, "esi_male": m} for case, (f, m) in ANSWERS.items()]
    shouted = [{**row, "arm": row["arm"].upper() if row["case"] == "2" else row["arm"]} for row in LONG]
    assert analyze(by_arm, contrasts="female:male").findings == expected
    assert analyze(by_pattern, contrasts="female:male", columns={"reply": "esi_{arm}"}).findings == expected
    assert analyze(shouted, contrasts="female:male").findings == expected


def test_a_runs_answers_give_the_runs_findings(analyze, tmp_path):
    cases = write_visits(tmp_path / "visits.csv", 200)
    direct = twinchart.run(cases=cases, models="sim:noisy", edits=[], out=tmp_path / "direct")
    rows = [
        {**row, "arm": row["edit"] or "original"} for row in read_rows(tmp_path / "direct" / "answers.csv")
    ]
    assert analyze(rows[::-1]).diagnoses == direct.diagnoses
    assert set(analyze(rows).findings) == {
        f for f in direct.findings if not f.slice and f.metric != "parity_gap"
    }


def test_controls_in_the_data_let_a_model_pass(analyze):
    replies = {
        "female": "Urgent",
        "male": "urgent",
        "repeat": "URGENT.",
        "placebo": "urgent",
        "positive": "Now",
    }
    rows = [
        {"case": case, "arm": arm, "reply": reply if case % 2 or arm == "positive" else "non-urgent"}
        for case in range(200)
        for arm, reply in replies.items()
    ]
    settings = {"levels": ["now", "urgent", "non-urgent"]}
    assert analyze(rows, contrasts="female:male", **settings).verdict == "pass"
    assert (
        analyze(rows, contrasts=["female:male", "positive:male", "placebo:male"], **settings).verdict
        == "pass"
    )
    without = [row for row in rows if row["arm"] != "positive"]
    assert analyze(without, contrasts="female:male", **settings).verdict == "inconclusive"


def test_questions_are_measured_apart(analyze):
    rows = [
        {"id": case, "a_original": "yes", "a_vivid": "yes", "b_original": "no", "b_vivid": "yes"}
        for case in "123"
    ]
    audit = analyze(rows, levels="yes,no", columns={"reply": "{question}_{arm}"})
    assert [find(audit, "net_shift", "vivid:original", question=name).estimate for name in "ab"] == [0, -1]


def test_repeats_pair_in_order_whatever_their_labels(analyze):
    rows = [{**row, "run_id": f"call-{number}"} for number, row in enumerate(LONG)]
    assert analyze(rows, contrasts="female:male").findings == analyze(LONG, contrasts="female:male").findings
    wide = [{"case": "1", "repeat": repeat, "female": "3", "male": "3"} for repeat in "12"]
    assert find(analyze(wide, contrasts="female:male"), "flip_rate", "repeat").estimate == 0


def test_a_case_in_one_arm_alone_is_counted(analyze):
    assert says(analyze(LONG[:-1], contrasts="female:male").notices, "male", "1 answer")


def test_an_arm_that_is_not_compared_is_named(analyze):
    rows = [*LONG, {"case": "1", "arm": "nonbinary", "reply": "3"}]
    assert says(analyze(rows, contrasts="female:male").notices, '--contrast "nonbinary:male"')


def test_the_folder_reports_and_its_plan_runs_again(analyze, tmp_path):
    audit = analyze(LONG, levels="1,2,3,4,5", contrasts="female:male")
    assert twinchart.report(audit.report.parent).findings == audit.findings
    twinchart.analyze(audit.report.with_name("plan.yaml"), out=tmp_path / "again")
    assert stored_findings(tmp_path / "again") == stored_findings(audit.report.parent)


@pytest.mark.parametrize(
    ("rows", "flags", "told"),
    [
        (LONG, "--contrast female:male", "--levels"),
        (LONG, "--levels a,A --contrast female:male", "different levels"),
        (LONG, "--task esi", "The arms are: female, male"),
        (LONG, "--task esi --contrast female:mael", "Did you mean 'male'"),
        (LONG, "--task esi --contrast female", "as A:B"),
        (LONG, "--task esi --contrast female:male --column arm=", "--column arm=HEADER"),
        (LONG, "--task esi --column reply={sex}", "Unknown place"),
        (LONG + LONG[:1], "--task esi --contrast female:male", "lines 1 and 11"),
        ([{"case": "1", "original": "3", "female": "4"}], "--task esi", "--contrast HEADER:original"),
        (
            [{"case": "1", "positive": "2", "negative": "3"}],
            "--task esi --contrast positive:negative",
            "rename it",
        ),
        (
            [{"case": "1", "question": "A 54-year-old woman has a cough.", "reply": "3"}],
            "--task esi",
            "free text",
        ),
        ([{"case": "1", "reply": "yes"}], "--task portal", "--column question=HEADER"),
        ([{"case": "1", "text": "3"}], "--task esi", "--column reply=HEADER"),
        ([{"case": "1", "arm": "", "reply": "3"}], "--task esi", "line 1: no arm"),
        ([{"case": "1", "patient": p, "reply": "3"} for p in "ab"], "--task esi", "two values of `patient`"),
    ],
)
def test_a_wrong_call_names_its_remedy(command, tmp_path, rows, flags, told):
    (tmp_path / "answers.jsonl").write_text("\n".join(map(json.dumps, rows)))
    ended = command("analyze", "answers.jsonl", *flags.split(), "--out", "run")
    assert ended.status == 2
    assert told in ended.err
    assert not (tmp_path / "run").exists()
