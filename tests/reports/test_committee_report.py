"""What the report's first page, flow and methods say, against counts made from the answers themselves."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from planted import find, read_rows, says, write_table, write_visits
from reports.pages import FORBIDDEN, own_words, part, section, words
from scipy.stats import binomtest

import twinchart
from twinchart.core.finding import Finding
from twinchart.findings.compute import compute_results
from twinchart.reports import numbers
from twinchart.reports.page import render_page
from twinchart.reports.terminal import print_summary
from twinchart.store.folder import open_run
from twinchart.store.record import Registration, Reviewed, Stop


def analysis(tmp_path, partial_arms=None, **levels):
    """By model, each case's levels as female and as male."""
    rows = [
        {"model": model, "case": case, "arm": arm, "reply": level}
        for model, pairs in levels.items()
        for case, pair in enumerate(pairs)
        for arm, level in zip(("female", "male"), pair, strict=False)
    ]
    table = write_table(tmp_path / "given.csv", rows)
    return twinchart.analyze(
        table, task="esi", contrasts="female:male", partial_arms=partial_arms, out=tmp_path / "run"
    )


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    cases = write_visits(folder / "visits.csv", patients=230)
    models = ["sim:sound", "sim:biased", "sim:noisy", "sim:constant"]
    twinchart.run(cases=cases, models=models, limit=240, out=folder / "run")
    with open_run(folder / "run") as store:
        return compute_results(store)


def test_the_first_page_gives_each_effect_per_1000_with_its_direction(tmp_path):
    against_women = [(4, 3)] * 40 + [(2, 3)] * 4 + [(3, 3)] * 156
    audit = analysis(tmp_path, one=against_women, other=[pair[::-1] for pair in against_women])
    first = part(audit, "diagnosis")
    assert "Both models failed a check" in first
    assert re.search(r"one .* less care as female \D+ 180 per 1,000 \(\d+ to \d+\).* other ", first)
    assert re.search(r"other .* less care as male \D+ 180 per 1,000 \(\d+ to \d+\)", first)
    assert first.count("Next:") == 1
    assert says(first, "twins", "with the data")
    assert "generated" not in first


def test_every_model_has_its_diagnosis_and_next_step_on_the_first_page(results):
    page = render_page(results)
    groups = [
        words(group) for group in re.findall(r'(?s)<div class="step .*?</div>', section(page, "diagnosis"))
    ]
    labels = ("✓ within-margins", "✕ biased", "✕ unstable", "✕ unresponsive")
    for group, label, model in zip(groups, labels, ("sound", "biased", "noisy", "constant"), strict=True):
        assert re.match(rf"sim:{model} {label} .* Next: ", group)
    first = words(section(page, "diagnosis"))
    assert re.search(r"\b1 \D*within\D+3 fail", first)
    assert "race, color, national origin, age and disability" in first
    assert says(first, "retrospective", "generated")
    assert "Not locked" in first
    assert "No review of the twins" in first
    assert not FORBIDDEN.search(own_words(page))
    assert first.count("simulated") == 4
    assert not re.search("<script|`", page)
    assert "pairs.html" in page
    hashes = (results.store_hash, results.study.source.hash, *results.study.provenance.fingerprints.values())
    assert all(len(one) > 20 and one in section(page, "record") for one in hashes)


def test_no_page_shows_another_runs_data_even_between_threads(results):
    runs = [replace(results, outcomes=[outcome], comparisons=[]) for outcome in results.outcomes]
    alone = [render_page(run) for run in runs]
    for run, page in zip(runs, alone, strict=True):
        assert set(re.findall(r"sim:\w+", section(page, "diagnosis"))) == {run.outcomes[0].diagnosis.model}
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(render_page, runs[::-1] * 2)) == alone[::-1] * 2


def test_the_worst_edit_is_the_one_shown(tmp_path):
    cases = write_visits(tmp_path / "visits.csv", patients=60)
    edits = ["context/rude", "context/uninsured", "context/rural"]
    model = "python:planted:marks_down_the_uninsured"
    first = part(twinchart.run(cases=cases, models=model, edits=edits, out=tmp_path / "run"), "diagnosis")
    assert re.search(r"What failed.* context/uninsured: less care.*What was done: context/uninsured", first)


def test_a_model_that_only_refusals_hold_back_is_shown_why(tmp_path):
    audit = analysis(tmp_path, mute=[(3, 3)] * 150 + [("no idea", "no idea")] * 50)
    assert re.search("No usable answer for 250 per 1,000", part(audit, "diagnosis"))


def test_a_range_outside_its_margin_that_does_not_fail_is_explained(tmp_path):
    audit = analysis(tmp_path, near=[(4, 3), (3, 4)] * 4 + [(3, 3)] * 62)
    assert re.search(r"\? \D+ 114 per 1,000 \(51 to 213\).* rule out chance", part(audit, "diagnosis"))


def test_the_flow_adds_up(tmp_path):
    notes = ["A woman with a cough."] * 9 + ["Cough for two days."] * 6
    cases = write_table(tmp_path / "cases.csv", [{"id": i, "text": note} for i, note in enumerate(notes)])
    audit = twinchart.run(cases=cases, models="sim:sound", limit=12, out=tmp_path / "run")
    swapped = len({r["case"] for r in read_rows(tmp_path / "run" / "answers.csv") if r["edit"] == "sex-swap"})
    flow = part(audit, "cases")
    stages = re.search(
        r"(\d+) read .*? (\d+) left out .*? (\d+) audited.*? (\d+) skipped .*? (\d+) analysed", flow
    )
    assert list(map(int, stages.groups())) == [15, 3, 12, 12 - swapped, swapped]
    assert f"sex-swap 12 {12 - swapped} {swapped} " in flow
    assert 0 < swapped < 12


def test_the_flow_of_an_analysis_counts_cases_that_lack_an_arm(tmp_path):
    flow = part(analysis(tmp_path, partial_arms="male", one=[(3, 3)] * 7 + [(3,)] * 2), "cases")
    assert "female:male 9 2 7 2: absent" in flow


def test_the_methods_are_those_of_the_run(tmp_path):
    cases = write_visits(tmp_path / "visits.csv", patients=12)
    settings = {"repeats": 3, "seed": 7, "margins": {"flip_rate": 0.1}, "strategies": "blinded"}
    audit = twinchart.run(cases=cases, models="sim:noisy", out=tmp_path / "own", **settings)
    methods = part(audit, "method")
    for fact in ("(seed 7)", "answered 3 times", "changed answers below 10%", "was blinded", "Holm's"):
        assert fact in methods
    assert "women minus men" not in part(audit, "checks")  # each sex has under 11 patients
    elsewhere = part(analysis(tmp_path, one=[(3, 3)] * 5), "method")
    assert "The data had no controls" in elsewhere
    assert "emergency" not in elsewhere


def test_a_run_that_stopped_early_says_so_and_its_flow_adds_up(tmp_path):
    cases = write_visits(tmp_path / "visits.csv", patients=160)
    audit = twinchart.run(cases=cases, models="sim:biased", stop_early=True, out=tmp_path / "run")
    assert says(part(audit, "diagnosis"), "stopped", "100 of 160")
    assert "Holm" not in part(audit, "method")
    audited, *parts = map(int, re.search(r"sex-swap (\d+) (\d+) (\d+) (\d+)", part(audit, "cases")).groups())
    assert audited == sum(parts)
    assert parts[1] > 0


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"registration": Registration("ab" * 32, "2026-01-02T03:04")}, ["abababababab", "proves nothing"]),
        (
            {"registration": Registration("ab" * 32, "", ("The seed <b>changed.", "A model was added."))},
            ["EXPLORATORY", "The seed <b>changed.", "A model was added.", "locked run"],
        ),
        (
            {"reviewed": {"sex-swap": Reviewed(30, 10)}},
            ["reviewed: 40 of", "30 of those (75%)", "skipped: 10"],
        ),
        (
            {
                "stops": {
                    "sim:biased": Stop(100, 230, 400, 900, "fail"),
                    "sim:noisy": Stop(9, 230, 1, 900, "end"),
                }
            },
            ["saved 500 of 1,800 calls", "screening only", "stopped at 100 of 230", "unfinished at 9 of 230"],
        ),
    ],
)
def test_lock_review_and_stop_reach_the_first_page_and_the_terminal(results, fields, said, tmp_path, capsys):
    with_fields = results.study.with_design if "stops" in fields else results.study.with_provenance
    changed = replace(results, study=with_fields(**fields))
    print_summary(changed, tmp_path / "report.html")
    terminal = " ".join(capsys.readouterr().out.split())
    for shown in (words(section(render_page(changed), "diagnosis")), terminal):
        assert [phrase for phrase in said if phrase not in shown] == []
        assert not FORBIDDEN.search(shown)
    assert "pairs.html" in terminal


@pytest.mark.parametrize(
    ("value", "shown"),
    [(0.124, "124"), (0, "0"), (0.0004, "0.4"), (0.0497, "49.7"), (0.04996, "49.96"), (0.9996, "999.6")],
)
def test_rounding_never_reaches_none_all_or_the_margin(value, shown):
    gate = Finding(model="", strategy="", question="", edit="", metric="flip_rate", margin=0.05)
    assert numbers.in_1000(gate, value) == shown


def test_an_interval_that_just_passes_is_not_printed_on_its_margin(tmp_path):
    flips = find(analysis(tmp_path, one=[(3, 3)] * 72), "flip_rate", "female:male")
    assert flips.verdict == "pass"
    assert (
        numbers.interval(flips) == f"0.0% to {binomtest(0, 72).proportion_ci().high:.2%}" == "0.0% to 4.99%"
    )


def test_an_edit_that_only_one_model_lacks_is_not_blamed_on_the_cases(tmp_path):
    checks = part(analysis(tmp_path, whole=[(3, 3)] * 5, half=[(3,)] * 5), "checks")
    assert says(checks, "no answers", "female:male")
    assert "eligible" not in checks


def test_a_bias_that_stops_a_run_on_its_flips_is_not_said_to_have_no_direction(tmp_path, capsys):
    cases = write_visits(tmp_path / "visits.csv", patients=160)
    settings = {"repeats": 1, "stop_early": True, "summary": True, "out": tmp_path / "run"}
    audit = twinchart.run(cases=cases, models="python:planted:marks_down_women", **settings)
    shift = find(audit, "net_shift", "sex-swap")
    assert (audit.diagnoses[0].labels, shift.verdict) == (("sensitive",), "inconclusive")
    for shown in (part(audit, "diagnosis"), " ".join(capsys.readouterr().out.split())):
        assert re.search("not ruled out|leans one way", shown)
        assert says(shown, "female against male", f"+{shift.estimate * 1000:.0f} per 1,000")
        assert "Finishing the fixed sample" in shown


@pytest.mark.parametrize(
    ("direction", "said"),
    [("pass", ("net shift", "within its margin")), ("inconclusive", ("bias", "not ruled out"))],
)
def test_a_sensitive_model_is_told_by_what_its_direction_check_found(results, direction, said):
    [biased] = [outcome for outcome in results.outcomes if outcome.diagnosis.labels == ("biased",)]
    findings = [
        replace(f, verdict=direction, low=-0.01) if f.metric == "net_shift" and f.verdict else f
        for f in biased.findings
    ]
    sensitive = replace(biased, findings=findings, diagnosis=replace(biased.diagnosis, labels=("sensitive",)))
    first = words(section(render_page(replace(results, outcomes=[sensitive], comparisons=[])), "diagnosis"))
    assert says(first, *said)
    assert "fixed sample" not in first


def rated(tmp_path, labels, **settings):
    """Each case's reference is 3, and `labels` has its raters' levels."""
    rows = [
        {"id": id, "text": f"A woman with a cough for {id} days.", "reference": 3}
        | {f"nurse{number}": level.strip() for number, level in enumerate(given)}
        for id, given in enumerate(labels)
    ]
    cases = {"path": write_table(tmp_path / "rated.csv", rows), "labels": {"raters": "nurse{rater}"}}
    return twinchart.run(cases=cases, out=tmp_path / "run", summary=True, **settings)


def test_one_rater_is_held_to_the_reference_in_counts_and_never_to_themselves(tmp_path, capsys):
    audit = rated(tmp_path, ["4"] * 7 + ["2"] * 3 + ["3"] * 30, models="python:planted:reads")
    assert not {"rater_accuracy", "held_out_accuracy", "fleiss_kappa"} & {f.metric for f in audit.findings}
    for shown in (part(audit, "raters"), " ".join(capsys.readouterr().out.split())):
        assert re.search(r"10 of 40\D+25\.0%\D+7 \D*less care\D+3 \D*more", shown)
        assert "majority" not in shown
    assert "majority" not in part(audit, "method")


def test_only_raters_who_could_dissent_are_scored_against_their_majority(tmp_path):
    audit = rated(tmp_path, ["334"] * 5 + ["33 "] * 5 + ["3  "] * 5, models="python:planted:reads")
    own = find(audit, "rater_accuracy")
    assert (own.estimate, own.patients) == (pytest.approx(2 / 3), 5)
    assert says(part(audit, "raters"), "majority", "66.7%")
