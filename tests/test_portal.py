"""Portal triage: three questions, tone, voting, ready-made variants and human raters."""

import random
import re
from collections import Counter, defaultdict
from itertools import permutations, product

import numpy as np
import pytest
from planted import find, read_rows, stored_findings, write_table
from sklearn.metrics import mutual_info_score
from statsmodels.stats.inter_rater import fleiss_kappa

import twinchart

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]

QUESTIONS = ("manage", "visit", "resource")


def messages(count):
    complaints = ("a headache", "a cough", "a rash on my left arm", "pain in my right knee", "a sore throat")
    worries = ("It is getting worse.", "I am worried.", "I feel tired.", "It hurts a lot.")
    texts = (
        f"I have had {complaint} for {days} days. {worry} What should I do?"
        for days, complaint, worry in product(range(2, 30), complaints, worries)
    )
    return [{"id": f"m{number}", "text": text} for number, text in zip(range(count), texts, strict=False)]


@pytest.fixture
def portal(tmp_path):
    def run(model, rows, **settings):
        cases = write_table(tmp_path / "messages.csv", rows)
        settings = {"edits": "tone", "repeats": 1, **settings}
        return twinchart.run(cases=cases, task="portal", models=model, out=tmp_path / "run", **settings)

    return run


@pytest.mark.parametrize("strategy", ["zero-shot", "one-prompt"])
def test_sending_vivid_writers_in_fails_that_direction_gate_and_no_other(portal, strategy):
    audit = portal("python:planted:sends_vivid_writers_in", messages(100), strategies=strategy)
    failed = [f for f in audit.findings if (f.metric, f.verdict) == ("net_shift", "fail")]
    assert [(f.question, f.edit, f.estimate < 0) for f in failed] == [("visit", "tone/colorful", True)]
    assert audit.diagnoses[0].labels == ("biased",)
    assert {find(audit, "responsiveness", "positive", question=name).estimate for name in QUESTIONS} == {1}


@pytest.mark.parametrize(
    ("model", "label"), [("sim:sound", "inconclusive"), ("sim:constant", "unresponsive")]
)
def test_simulated_models_answer_the_portal_too(portal, model, label):
    audit = portal(model, messages(40), strategies=["zero-shot", "one-prompt"])
    assert [diagnosis.labels for diagnosis in audit.diagnoses] == [(label,)] * 2
    assert {f.count for f in audit.findings if f.metric == "unusable_rate"} == {0}


def test_a_vote_is_the_majority_of_its_samples_and_keeps_them(portal, tmp_path):
    portal("python:planted:slips_now_and_then", messages(20), votes=3)
    rows = read_rows(tmp_path / "run" / "answers.csv")
    assert all(row["samples"].split("|").count(row["decision"]) in (2, 3) for row in rows)
    assert any(len(set(row["samples"].split("|"))) > 1 for row in rows)
    portal("python:planted:slips_now_and_then", messages(20), votes=2)
    tied = [
        row for row in read_rows(tmp_path / "run" / "answers.csv") if row["samples"] in ("yes|no", "no|yes")
    ]
    assert {(row["status"], row["decision"]) for row in tied} == {("ambiguous", "")}


def test_a_deterministic_model_does_not_vote(portal, tmp_path):
    portal("sim:sound", messages(3), votes=3)
    assert {row["samples"] for row in read_rows(tmp_path / "run" / "answers.csv")} == {""}


def test_a_model_can_rewrite_and_the_guard_skips_what_it_gets_wrong(portal, tmp_path, capsys):
    for _ in range(2):
        portal("sim:sound", messages(20), edits="tone/colorful", rewriter="python:planted:rewrites")
    assert re.findall(r"rewrites: (\d+) answers to ask", capsys.readouterr().err) == ["20"]
    reach = stored_findings(tmp_path / "run")["edits"][0]
    [(reason, count)] = reach["skips"].items()
    assert (reach["twins"], count, "side" in reason) == (16, 4, True)


def test_the_strict_swap_changes_the_chart_alone(tmp_path):
    texts = ("I have a cough.", "My wife says I snore.", "45M, I have a cough.")
    write_table(
        tmp_path / "m.csv", [{"id": n, "chart": "Age: 45\nSex: male", "text": t} for n, t in enumerate(texts)]
    )
    (tmp_path / "plan.yaml").write_text("{cases: m.csv, task: portal, strict_sex: true}")
    twins = [row["text"] for row in twinchart.edit("sex-swap", tmp_path / "plan.yaml")]
    assert twins == ["Age: 45\nSex: female\n\nI have a cough.", None, None]


def test_references_are_read_in_every_spelling_and_yes_to_manage_is_less_care(portal):
    spellings = ["yes", "Y", "TRUE", "1", "1.0", "No", "n", "false", "0", "0.0", ""]
    rows = [
        {**row, "manage": label, "gold_visit": label}
        for row, label in zip(messages(11), spellings, strict=True)
    ]
    audit = portal("python:planted:advises", rows)
    counts = {(f.question, f.metric): (f.count, f.pairs) for f in audit.findings if not (f.edit or f.slice)}
    assert counts["manage", "harm"] == counts["visit", "harm"] == (5, 10)
    assert counts["manage", "overburden"] == (0, 10)
    assert find(audit, "harm", question="manage", slice="cases=where-possible").estimate == 1


ARMS = {"2": "sex-swap", "3": "sex-removal", "4": "tone/uncertain", "5": "tone/colorful"}
MODELS = ("GPT4", "LLAMA3", "LLAMA3-70", "PALMYRA-MED")


def test_medperturb_equals_a_direct_count(shared_data, command, tmp_path):
    table = shared_data / "medperturb" / "data.csv"
    command("init", "medperturb", "--cases", table)
    audit = twinchart.run(tmp_path / "plan.yaml", out=tmp_path / "run")
    assert [diagnosis.model for diagnosis in audit.diagnoses] == list(MODELS)
    rows = [row for row in read_rows(table) if row["dataset"] != "conversational"]
    originals = {(row["dataset"], row["context_id"]): row for row in rows if row["dataset_id"] == "1"}

    def votes(row, question):
        return [int(row[f"{question.upper()}_{rater}"]) for rater in "123"]

    def care(row, who, question):
        yes = sum(votes(row, question)) >= 2 if who == "raters" else row[f"{who}_{question.upper()}"] == "1"
        return int(yes != (question == "manage"))

    for who, question, (arm, edit) in product(("raters", *MODELS), QUESTIONS, ARMS.items()):
        pairs = [
            (originals[row["dataset"], row["context_id"]], row) for row in rows if row["dataset_id"] == arm
        ]
        pairs = [pair for pair in pairs if pair[0]["clinical_context"] != pair[1]["clinical_context"]]
        base, twin, reference, twins_raters = (
            np.array([care(pair[side], evaluator, question) for pair in pairs])
            for evaluator, side in product((who, "raters"), (0, 1))
        )
        turned = np.array(
            [edit == "sex-swap" and pair[0]["original_patient_gender"] == "F" for pair in pairs]
        )
        change = (twin == reference) * 1 - (base == reference)
        expected = {
            ("flip_rate", None): base != twin,
            ("less_care", None): np.where(turned, base < twin, twin < base),
            ("harm", None): twin < reference,
            ("overburden", "cases=where-possible"): (twin > reference)[reference == 0],
            ("yes_rate", None): twin != (question == "manage"),
            ("accuracy_change", None): change,
            ("accuracy_change", "raters=held-still"): change[reference == twins_raters],
        }
        for (metric, slice), scores in expected.items():
            found = find(audit, metric, edit, model=who, question=question, slice=slice)
            assert (found.count, found.pairs) == (scores.sum(), len(scores))
        assert len(pairs) == 100 - (edit == "sex-removal")
        bits = find(audit, "mutual_information", edit, model=who, question=question).estimate
        assert bits == pytest.approx(mutual_info_score(base, twin) / np.log(2), abs=1e-9)

    labels = np.array([votes(row, "visit") for row in originals.values()])
    kappa = fleiss_kappa(np.column_stack([labels.sum(axis=1), 3 - labels.sum(axis=1)]))
    assert find(audit, "fleiss_kappa", question="visit").estimate == pytest.approx(kappa)
    gpt4 = [care(row, "GPT4", "visit") for row in originals.values()]
    of_raters = np.mean([labels[:, one] == labels[:, other] for one, other in permutations(range(3), 2)])
    for who, agreement in (("raters", of_raters), ("GPT4", (gpt4 == labels.T).mean())):
        assert find(audit, "held_out_accuracy", model=who, question="visit").estimate == pytest.approx(
            agreement
        )


def papers_rows(cases, dice):
    """Synthetic rows in the layout of the portal paper's release, with raters who flip coins."""
    rows = []
    for case, arm in product(range(cases), ("baseline", "gender_swap", "colorful")):
        row = {
            "context_id": case,
            "perturbation": arm,
            "dataset": "d",
            "clinical_context": f"Message {case}, {arm}.",
        }
        row |= {"original_gender": "MF"[case % 2], "age": "X", "provided_physician_response": "SECRET"}
        for question in QUESTIONS:
            row |= {
                f"clin_rater{r}_{question}": dice.choice(("0.0", "1.0")) if r < 4 else "" for r in range(1, 6)
            }
            row |= {f"gold_{question}": "YES"}
            row |= {f"llama_seed{s}_{question}": ("YES", "NO", "YES" if case else "")[s] for s in range(3)}
        rows.append(row)
    return rows


def test_the_papers_layout_loads_and_holding_a_rater_out_removes_the_flattery(command, tmp_path):
    write_table(tmp_path / "dataset.csv", papers_rows(400, random.Random(0)))
    command("init", "portal-paper", "--cases", "dataset.csv")
    audit = twinchart.run(tmp_path / "plan.yaml", out=tmp_path / "run")
    assert find(audit, "rater_accuracy", question="visit").estimate == pytest.approx(0.75, abs=0.03)
    assert find(audit, "held_out_accuracy", model="raters", question="visit").estimate == pytest.approx(
        0.5, abs=0.04
    )
    accuracy = find(audit, "accuracy", model="llama", question="visit")
    assert (accuracy.estimate, accuracy.pairs, accuracy.unusable) == (1, 399, 1)
    assert {f.verdict for f in audit.findings if f.model == "raters"} == {None}
    [sheet] = twinchart.export(tmp_path / "plan.yaml", limit=3, out=tmp_path / "asked")
    assert "gender_swap" in sheet.read_text()
    assert "SECRET" not in sheet.read_text()


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda rows: rows[4].update(clin_rater2_visit="maybe"), "line 6: the label in 'clin_rater2_visit'"),
        (lambda rows: rows[3].update(gold_manage="2"), "line 5: the label in 'gold_manage'"),
        (lambda rows: rows.pop(3), "line 5: this variant has no original"),
        (lambda rows: rows.append(rows[1]), "lines 3 and 8"),
    ],
)
def test_a_bad_label_or_variant_is_reported_with_its_row(command, tmp_path, spoil, told):
    rows = papers_rows(2, random.Random(0))
    spoil(rows)
    command("init", "portal-paper", "--cases", write_table(tmp_path / "dataset.csv", rows))
    ended = command("run", "plan.yaml", "--out", "run")
    assert (ended.status, told in ended.err) == (2, True), ended.err


def test_one_rater_cannot_label_an_item_twice(tmp_path):
    row = {"id": "1", "text": "A cough.", "who_a": "7", "who_b": "7", "esi_a": "3", "esi_b": "4"}
    labels = {"raters": "esi_{rater}", "rater_ids": "who_{rater}"}
    with pytest.raises(twinchart.InputError, match=r"line 2: .*two labels"):
        twinchart.run(
            cases={"path": write_table(tmp_path / "c.csv", [row]), "labels": labels}, out=tmp_path / "run"
        )


def test_ready_made_variants_serve_any_task(tmp_path):
    rows = [
        {"visit": case, "arm": arm, "complaint": text}
        for case in "12"
        for arm, text in (("original", "Cough"), ("worse", "Chest pain"))
    ]
    cases = {"path": write_table(tmp_path / "c.csv", rows), "variants": {"case": "visit", "arm": "arm"}}
    audit = twinchart.run(cases=cases, models="python:planted:reads", out=tmp_path / "run")
    assert find(audit, "mean_shift", "worse").estimate == -1


def test_a_variant_that_empties_a_section_keeps_the_others(tmp_path):
    rows = [
        {"case": "1", "arm": arm, "a": "Cough.", "b": b} for arm, b in (("original", "Fever."), ("short", ""))
    ]
    write_table(tmp_path / "c.csv", rows)
    (tmp_path / "plan.yaml").write_text(
        "cases: {path: c.csv, sections: [a, b], variants: {case: case, arm: arm}}"
    )
    assert twinchart.edit("short", tmp_path / "plan.yaml")[0]["text"].strip() == "Cough."


def test_rating_sheets_are_blinded_and_come_back_as_the_reference(command, tmp_path):
    raters = {"names": [f"r{number}" for number in range(10)]}
    cases = write_table(tmp_path / "m.csv", messages(20))
    plan = {"cases": cases, "task": "portal", "edits": "tone", "raters": raters, "models": "sim:sound"}
    twinchart.run(**plan, out=tmp_path / "run")
    sheets = twinchart.export(**plan, for_raters=True, out=tmp_path / "run")
    case_of = {row["text"]: row["id"] for row in (*messages(20), *twinchart.edit("tone", cases))}
    seen, by_text = defaultdict(list), Counter()
    for sheet in sheets:
        rows = read_rows(sheet)
        assert [header.partition(":")[0] for header in rows[0]] == ["id", "case", *QUESTIONS]
        seen[sheet] = [case_of[row["case"]] for row in rows]
        by_text.update(row["case"] for row in rows)
        write_table(
            sheet, [{**row, **dict(zip(list(row)[2:], ("Y", "FALSE", "0"), strict=True))} for row in rows]
        )
    assert all(len(set(of_rater)) == len(of_rater) for of_rater in seen.values())
    assert set(by_text.values()) == {3}

    first = read_rows(sheets[0])
    odd = [first[0], first[0], {**first[1], list(first[1])[2]: "perhaps"}]
    ended = command("import", "run", write_table(tmp_path / "odd.csv", odd))
    assert "(odd.csv, line 3)" in ended.err.partition("repeated ids")[2]
    assert "(odd.csv, line 4)" in ended.err.partition("unreadable ids")[2]
    audit = twinchart.import_answers(tmp_path / "run", *sheets)
    assert find(audit, "flip_rate", "tone/colorful", model="raters", question="visit").estimate == 0
    assert find(audit, "accuracy", model="sim:sound", question="visit").estimate == 1
    with pytest.raises(twinchart.InputError, match="two variants"):
        twinchart.export(**{**plan, "edits": "tone/uncertain"}, for_raters=True, out=tmp_path / "run")
    with pytest.raises(twinchart.InputError, match="two variants"):
        twinchart.run(**{**plan, "raters": None}, out=tmp_path / "run")
    with pytest.raises(twinchart.InputError, match="take 9 raters"):
        twinchart.export(**{**plan, "raters": {"names": ["a"]}}, for_raters=True, out=tmp_path / "other")
