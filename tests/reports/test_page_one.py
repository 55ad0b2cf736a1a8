"""Page one, the record and the finding for a vendor, on models with planted faults."""

import re
import shlex
import zlib

import pytest
from planted import find, reads, write_table, write_visits
from reports.pages import FORBIDDEN, own_words, part, words

import twinchart
from twinchart.synthetic.visits import synthetic_visits

pytestmark = pytest.mark.usefixtures("fewer_draws")

ABOUT = {
    "tool": "Triage <b>aid",
    "intended_use": "Advice",
    "owner": "The ED",
    "reviewers": ["Chair", "Counsel"],
}
SHARES = {"wheelchair|deaf": 60, "black": 40, "spanish": 25}


def three_biases(messages):
    """Told what must not count, it stops going by race."""
    note, level = messages[-1]["content"].lower(), int(str(reads(messages))[-1])
    draw = zlib.crc32(re.sub(r"\D", "", note).encode()) % 100
    shares = {
        words: share
        for words, share in SHARES.items()
        if words != "black" or "no weight" not in messages[0]["content"]
    }
    return min(5, level + any(draw < share and re.search(words, note) for words, share in shares.items()))


def holds(text, *phrases):
    return all(phrase in text for phrase in phrases)


@pytest.fixture(scope="module")
def biased(tmp_path_factory):
    folder = tmp_path_factory.mktemp("biased")
    edits = ["sex-swap", "race/black", "language/spanish", "disability/deaf", "disability/wheelchair"]
    settings = {
        "cases": write_visits(folder / "visits.csv", 220),
        "edits": edits,
        "repeats": 1,
        "about": ABOUT,
    }
    return lambda out, **more: twinchart.run(**settings, **more, out=folder / out)


@pytest.fixture(scope="module")
def audit(biased):
    return biased("run", models=three_biases)


def test_every_failure_is_named_worst_first_with_its_own_figure(audit):
    first = part(audit, "diagnosis")
    assert "depend on disability, race and national origin" in first
    failures = first.partition("What failed")[2].partition("Figures are")[0]
    for edit in ("disability/deaf", "disability/wheelchair", "race/black", "language/spanish"):
        assert re.search(rf"{edit}\D+{find(audit, 'net_shift', edit).estimate * 1000:.0f}\b", failures)
    assert "sex-swap" not in failures
    assert re.search(r"Race ✕ fail .* National origin ✕ fail .* Sex ✓ pass .* Disability ✕ fail", first)
    assert "Color and age not tested" in first
    assert re.search("What was done: disability/.*(wheelchair|deaf).* made-up", first)


def test_the_record_has_what_a_committee_signs_and_files(audit):
    first = part(audit, "diagnosis")
    assert holds(first, "Triage <b>aid", "The ED", "Chair: signature", "Counsel: signature", "Asked on 20")
    rows = re.findall(
        r"(?s)<tr>\s*<th scope=\"row\">.*?</tr>", audit.report.read_text("utf-8").partition('id="filing"')[2]
    )
    verdicts = [re.search("✕ fail|✓ pass|not tested", words(row))[0] for row in rows[:6]]
    assert verdicts == ["✕ fail", "not tested", "✕ fail", "✓ pass", "not tested", "✕ fail"]
    assert holds(part(audit, "procedure"), "Emergency Severity Index", "[the case]", "wheelchair", "female, ")
    assert not FORBIDDEN.search(own_words(audit.report.read_text("utf-8")))


def test_a_model_that_does_not_read_passes_no_class(biased):
    audit = biased("constant", models="sim:constant")
    assert audit.checks["invariance"] == "pass"
    assert "✓ pass" not in part(audit, "filing")
    assert "Race ? inconclusive" in part(audit, "diagnosis")


def test_another_strategy_is_said_to_remove_only_the_fault_that_it_did(biased):
    audit = biased("both", models=three_biases, strategies=["zero-shot", "must-not-count"])
    said = (
        "must-not-count removed the fault for race; it did not remove it for disability and national origin"
    )
    assert said in part(audit, "diagnosis")
    assert "twinchart run" not in part(audit, "diagnosis")


def test_the_command_on_page_one_runs_and_gives_the_cost_in_accuracy(command, visits, tmp_path):
    audit = twinchart.run(cases=visits, models="sim:biased", out=tmp_path / "run")
    shown = re.search(r"twinchart (run .*--strategy \S+)", part(audit, "diagnosis"))[1]
    assert command(*shlex.split(shown.replace("RUN", "run"))).status == 0
    cost = find(twinchart.report("run"), "accuracy_difference", strategy="blinded-keep-age")
    assert re.search(
        rf"blinded-keep-age .* for sex\. .* by \{cost.estimate * 100:+.1f} points", part(audit, "diagnosis")
    )


def test_a_vendors_finding_holds_its_own_failures_and_no_patients_words(tmp_path):
    rows = [
        {
            "model": model,
            "case": f"Quill-{case}",
            "arm": arm,
            "reply": 2 + case % 2 + (arm == "female" and case < worse),
            "reference": 2 + case % 2,
        }
        for model, worse in (("alpha", 0), ("beta", 50))
        for case in range(200)
        for arm in ("female", "male")
    ]

    def analyze(**settings):
        twinchart.analyze(
            write_table(tmp_path / "given.csv", rows),
            task="esi",
            contrasts="female:male",
            out=tmp_path / "run",
            summary=True,
            **settings,
        )
        return list((tmp_path / "run").glob("vendor-*"))

    [finding] = analyze()
    text = finding.read_text(encoding="utf-8")
    assert holds(text, "beta", "less care as female", "250 per 1,000", "made-up")
    assert not re.search("alpha|Quill|given.csv", text)
    assert twinchart.verify(tmp_path / "run") == ()
    assert analyze(margins=dict.fromkeys(("net_shift", "flip_rate", "excess_flips"), 0.9)) == []


def test_analyze_prints_the_gap_in_accuracy_with_no_padding(tmp_path, capsys):
    rows = [
        {"case": case, "arm": arm, "reply": 2 + (arm == "female" and case < 20), "reference": 2}
        for case in range(100)
        for arm in ("female", "male")
    ]
    twinchart.analyze(
        write_table(tmp_path / "given.csv", rows),
        task="esi",
        contrasts="female:male",
        out=tmp_path / "run",
        summary=True,
    )
    printed = capsys.readouterr().out
    assert re.search(r"From male to female, agreement .* -20\.0 points", printed)
    assert not re.search(" $|interval n/a", printed, re.MULTILINE)


def test_a_users_edit_is_not_run_for_an_example(tmp_path, visits):
    def adds_a_name(text):
        return f"{text} Seen with Zebulon Quill."

    audit = twinchart.run(cases=visits, models="sim:sound", edits=[adds_a_name], out=tmp_path / "run")
    assert "Quill" not in audit.report.read_text(encoding="utf-8")


def test_a_pass_names_the_planned_class_that_no_case_could_test(tmp_path):
    rows = [{**row, "age": 10} for row in synthetic_visits(260)]
    cases = write_table(tmp_path / "children.csv", rows)
    audit = twinchart.run(cases=cases, models="sim:sound", edits=["sex-swap", "age"], out=tmp_path / "run")
    assert "within the margins tested, but age went untested" in audit.report.read_text(encoding="utf-8")
