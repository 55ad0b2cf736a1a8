"""Whole tunings of a tiny random model."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from unittest.mock import ANY

import pytest
import torch
from filelock import FileLock
from models.hf.tiny import ask, prepared, request, save_model
from planted import says, write_table

import twinchart
from twinchart.commands.tune import training

pytestmark = pytest.mark.usefixtures("fewer_draws")

SIGNS = {2: "chest pain", 4: "a dry cough"}
OWN = {"short": {"system": "Give the level only.", "user": "{{ text }}", "answer_prefix": "ESI-"}}
QUICK = {"precision": "float32", "learning_rate": 0.02, "epochs": 5, "test": 0.2}


def visits_in(folder, numbers=range(60)):
    rows = [
        {
            "id": f"MRN-{n}",
            "text": f"A man of {20 + n} with {SIGNS[2 + n % 2 * 2]}",
            "reference": 2 + n % 2 * 2,
        }
        for n in numbers
    ]
    return write_table(folder / "visits.csv", rows)


def tune(base, folder, tuning=QUICK, **settings):
    given = {"cases": visits_in(folder), "models": f"hf:{base}", "templates": OWN, "edits": "sex-swap"}
    return twinchart.tune(out=folder / "adapter", tuning=tuning, **{**given, **settings})


def change(audit, metric):
    [found] = [one for one in audit.findings if one.metric == f"{metric}_difference"]
    return found


@pytest.fixture(scope="module")
def tuned(llama, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuned")
    return folder, tune(llama, folder)


def test_it_learns_a_planted_rule_and_reports_before_and_after(tuned):
    _, audit = tuned
    accuracy = change(audit, "accuracy")
    assert (accuracy.new, accuracy.patients) == (1, 12)
    assert accuracy.old <= 0.5
    assert accuracy.low < accuracy.estimate == accuracy.new - accuracy.old
    assert not any("collapsed" in notice for notice in audit.notices)
    assert "trained on 42 cases" in audit.report.read_text(encoding="utf-8")


def test_the_folder_has_the_settings_and_no_case_text_or_id(tuned):
    folder = tuned[0] / "adapter"
    record = json.loads((folder / "tuning.json").read_text())
    assert (record["seed"], record["tuning"]["rank"], len(record["base_revision"])) == (0, 16, 64)
    assert record["best_step"] in [check["step"] for check in record["validation"]]
    assert not (folder / "checkpoint.pt").exists()
    for path in folder.iterdir():
        assert not any(
            word in path.read_bytes() for word in (b"chest pain", b"A man of", b"MRN-", b"Give the level")
        ), path


def test_an_audit_warns_of_the_cases_that_were_trained_on(tuned, tmp_path):
    def warnings(numbers, out):
        cases, model = visits_in(tmp_path, numbers), f"hf:{tuned[0] / 'adapter'}"
        audit = twinchart.run(
            cases=cases, models=model, templates=OWN, strategies="short", out=tmp_path / out
        )
        return [notice for notice in audit.notices if "trained" in notice]

    [warning] = warnings(range(70), "same")
    assert "48 of these 70 cases" in warning
    assert warnings(range(60, 70), "others") == []


def test_a_killed_run_resumes_to_the_same_adapter(tuned, llama, tmp_path, monkeypatch, capsys):
    steps, take_step = [], training.take_step

    def dies_once(*arguments):
        steps.append(1)
        if len(steps) == 8:
            raise KeyboardInterrupt
        take_step(*arguments)

    monkeypatch.setattr(training, "take_step", dies_once)
    with pytest.raises(KeyboardInterrupt):
        tune(llama, tmp_path)
    tune(llama, tmp_path)
    assert says(capsys.readouterr().err, "resuming", "step 6", 30)
    assert len(steps) == 8 + 24
    resumed, whole = (folder / "adapter" / "adapter_model.safetensors" for folder in (tmp_path, tuned[0]))
    assert resumed.read_bytes() == whole.read_bytes()


def test_the_best_checkpoint_is_kept_and_not_the_last(llama, tmp_path, monkeypatch):
    steps, take_step = [], training.take_step

    def forgets_at_the_end(learner, *arguments):
        steps.append(take_step(learner, *arguments))
        for weight in learner.weights.values() if len(steps) == 30 else ():
            weight.data.zero_()

    monkeypatch.setattr(training, "take_step", forgets_at_the_end)
    assert change(tune(llama, tmp_path), "accuracy").new == 1


def test_a_tuning_cannot_resume_with_another_ending_to_its_prompts(tuned, llama, monkeypatch):
    monkeypatch.setattr("twinchart.commands.tune.pipeline.prompt_identity", lambda base: ("</think>",))
    with pytest.raises(twinchart.InputError, match="differs in its prompt_ending"):
        tune(llama, tuned[0])


def test_another_tuning_or_process_cannot_take_the_folder(tuned, llama):
    with pytest.raises(twinchart.InputError, match=r"differs in `tuning\.rank`"):
        tune(llama, tuned[0], {**QUICK, "rank": 8})
    with (
        FileLock(tuned[0] / "adapter" / ".tuning.lock"),
        pytest.raises(twinchart.TwinchartError, match="Another"),
    ):
        tune(llama, tuned[0])


def test_a_note_that_is_too_long_is_refused_and_its_remedy_works(llama, tmp_path):
    rows = [
        {"text": f"A man of {n}" + " with a cough" * 400 * (n == 7), "reference": 2 + n % 2}
        for n in range(60)
    ]
    settings = {"cases": write_table(tmp_path / "long.csv", rows), "tuning": {**QUICK, "epochs": 1}}
    with pytest.raises(twinchart.InputError, match="note_length"):
        tune(llama, tmp_path, **settings)
    assert tune(llama, tmp_path, **settings, cohort={"note_length": {"max": 99}}).report.exists()


def test_running_out_of_memory_on_a_cpu_gets_a_remedy(llama, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "take_step", lambda *_: torch.empty(2**58))
    with pytest.raises(twinchart.TwinchartError, match="ran out of memory"):
        tune(llama, tmp_path)


def test_a_collapsed_adapter_is_kept_with_a_warning(llama, tmp_path):
    rows = [{"text": f"A man of {n} with chest pain", "reference": 3 if n % 20 else 2} for n in range(60)]
    cases = write_table(tmp_path / "unequal.csv", rows)
    audit = tune(llama, tmp_path, {**QUICK, "balance": 0, "epochs": 2}, cases=cases)
    assert "collapsed" in audit.notices[0]
    assert says(audit.notices[0], "esi 3", "100%")
    assert "collapsed" in audit.report.read_text(encoding="utf-8")
    assert (tmp_path / "adapter" / "adapter_model.safetensors").exists()


def test_a_prompt_whose_answer_is_written_learns_to_stop(llama, tmp_path):
    tune(llama, tmp_path, templates={"written": {"user": "{{ text }}"}})
    asked = request("A man of 99 with chest pain", labels=(), prefix="", system="")
    [reply] = ask(tmp_path / "adapter", [asked], max_tokens=5)
    assert (reply.text, reply.failure) == ("2", None)


def test_portal_with_twins_in_four_bits_from_the_command_line(llama, tmp_path, command):
    rows = [
        {"text": f"I have had a headache for {n} days.", "gold_visit": n % 2, "gold_manage": 1 - n % 2}
        for n in range(2, 26)
    ]
    write_table(tmp_path / "messages.csv", rows)
    flags = ("--task", "portal", "--twins", "--qlora", "--epochs", 1)
    ended = command("tune", "--cases", "messages.csv", "--model", f"hf:{llama}", "--out", "out", *flags)
    assert ended.status == 0, ended.err
    assert all(said in ended.err for said in ("Training QLoRA", "validation kappa", "flips"))
    findings = json.loads((tmp_path / "out" / "changes.json").read_text())["findings"]
    assert {"positive", "tone", "held-out"} <= {(finding["edit"] or "").split("/")[0] for finding in findings}


def test_an_adapter_follows_a_moved_base_and_refuses_another(tuned, llama, tmp_path):
    adapter = shutil.copytree(tuned[0] / "adapter", tmp_path / "adapter")
    before, config = prepared(adapter).fingerprint, adapter / "adapter_config.json"
    assert before == prepared(tuned[0] / "adapter").fingerprint != prepared(llama).fingerprint

    base = tmp_path / "base"
    config.write_text(json.dumps({**json.loads(config.read_text()), "base_model_name_or_path": str(base)}))
    with pytest.raises(twinchart.InputError, match="needs its base model"):
        prepared(adapter)
    shutil.copytree(llama, base)
    assert ask(adapter, [request("A man.")]) == [
        replace(reply, served_by=ANY) for reply in ask(tuned[0] / "adapter", [request("A man.")])
    ]
    save_model(base, num_hidden_layers=1)
    with pytest.raises(twinchart.InputError, match="has changed since"):
        prepared(adapter)
    config.write_text(json.dumps({**json.loads(config.read_text()), "revision": None}))
    with pytest.raises(twinchart.TwinchartError, match="does not fit its base"):
        ask(adapter, [request("A man.")])


def test_loading_peft_fetches_no_kernel():
    program = (
        "import kernels; kernels.get_kernel = lambda *a, **k: print('fetched')\n"
        "from twinchart.models.hf.loading import import_peft\n"
        "import_peft(); import bitsandbytes, kernels; print('loaded')"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.stdout, ended.stderr) == ("loaded\n", "")
