"""Comparing two runs, on models with planted behaviour."""

import json
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from planted import find, read_rows, says, write_table, write_visits
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

import twinchart
from twinchart.commands.compare.overlap import Run
from twinchart.commands.compare.pairing import pair_up
from twinchart.commands.compare.remeasure import compare_stores
from twinchart.findings.changes.intervals import change_in_size
from twinchart.findings.grid import Scores
from twinchart.reports.changes import write_changes
from twinchart.store.folder import read_run
from twinchart.synthetic.visits import synthetic_visits

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The folder of a planted model's run on 300 patients, made once."""
    home = tmp_path_factory.mktemp("runs")
    cases = write_visits(home / "visits.csv", 300)

    def made(model, **settings):
        out = home / "-".join([model.replace(":", "-"), *map(str, settings.values())])
        spec = model if ":" in model else f"python:awaited:{model}"
        if not out.exists():
            twinchart.run(cases=cases, models=spec, out=out, **{"repeats": 1, **settings})
        return out

    return made


def change(audit, metric, edit=None, **more):
    return find(audit, f"{metric}_difference", edit, **more)


def analysis(folder, rows, **settings):
    table = write_table(folder.with_suffix(".csv"), rows)
    twinchart.analyze(table, task="esi", out=folder, **settings)
    return folder


def shifted(by, cases=1000, reply=lambda case: 2 + case % 3):
    """Answers in two arms, where `by` gives each case's shift."""
    return [
        {"model": "m", "case": case, "arm": arm, "reply": reply(case) + by(case) * (arm == "b")}
        for case in range(cases)
        for arm in ("original", "b")
    ]


def test_a_planted_bias_is_worse_one_way_and_better_the_other(run, command):
    sound, biased = run("reads"), run("marks_down_women")
    worse, better = twinchart.compare(sound, biased), twinchart.compare(biased, sound)
    failed = {(f.edit, f.measure) for f in worse.findings if f.verdict == "fail" and f.edit}
    assert failed == {("sex-swap", metric) for metric in ("flip_rate", "net_shift", "excess_over_placebo")}
    assert worse.checks["invariance"] == worse.checks["stability"] == "fail"
    own = next(
        f for f in json.loads((biased / "findings.json").read_text())["findings"] if f["edit"] == "sex-swap"
    )
    flips = change(worse, "flip_rate", "sex-swap")
    assert (flips.old, flips.new, flips.estimate) == (0, own["estimate"], own["estimate"])
    assert (change(better, "net_shift", "sex-swap").trend, better.verdict) == ("better", "pass")
    ended = [command("compare", *pair, "--gate").status for pair in ((sound, biased), (biased, sound))]
    assert ended == [3, 0]
    assert command("compare", sound, biased).status == 0
    assert command("compare", sound, biased, "--gate", "--margin", 0.5).status == 0
    assert command("compare", sound, biased, "--margin", 2).status == 2


def test_no_difference_passes_only_with_enough_patients(run, command):
    same = change(twinchart.compare(run("reads"), run("reads")), "unusable_rate")
    assert same.high == pytest.approx(binomtest(0, 300).proportion_ci().high)
    ended = command("compare", run("reads"), run("reads", limit=40), "--gate")
    assert (ended.status, "40 cases in common" in ended.out) == (4, True)


@pytest.mark.parametrize("model", ["always_three", "always_one"])
def test_a_collapsed_model_fails_and_gains_nothing(run, model):
    audit = twinchart.compare(run("marks_down_women"), run(model))
    assert change(audit, "responsiveness", "positive").verdict == "fail"
    assert change(audit, "flip_rate", "sex-swap").estimate < -0.1
    assert "better" not in {finding.trend for finding in audit.findings}
    assert {f.measure for f in audit.findings if f.verdict == "pass"} == {"unusable_rate"}
    assert twinchart.compare(run(model), run(model)).verdict == "inconclusive"


def test_an_old_model_that_never_moved_is_not_made_to_look_the_better_one(run, command, tmp_path):
    old, new = run("always_one"), run("marks_down_women")
    audit = twinchart.compare(old, new)
    assert change(audit, "accuracy").trend == "better"
    for flattered in (change(audit, "flip_rate", "sex-swap"), change(audit, "harm")):
        assert (flattered.old, flattered.trend) == (0, "worse")
        assert says(flattered.note, "old model", "most care")
    alone = change(audit, "responsiveness", "positive")
    assert (alone.old, alone.new, alone.estimate, alone.verdict) == (None, 1, None, "inconclusive")
    originals = (r for r in read_rows(new / "answers.csv") if not r["edit"] and r["repeat"] == "1")
    with_room = len({row["patient"] for row in originals if row["decision"] > "2"})
    terminal = " ".join(command("compare", old, new, "--out", tmp_path / "out").out.split())
    for shown in (terminal, (tmp_path / "out" / "changes.html").read_text(encoding="utf-8")):
        assert says(shown, "not", "better model")
        assert says(shown, with_room, "emergency", "100.0%")


def test_a_steady_old_model_that_reads_earns_the_new_one_no_excuse(run, command):
    assert "The old model" not in command("compare", run("reads"), run("marks_down_women")).out


def test_a_collapse_cannot_pass_where_there_is_no_positive_control(tmp_path):
    old = analysis(tmp_path / "old", shifted(lambda case: case % 5 == 0))
    new = analysis(tmp_path / "new", shifted(lambda _: 0, reply=lambda _: 3))
    assert twinchart.compare(old, new).verdict == "inconclusive"


def test_refusals_widen_the_interval_and_fail_their_own_gate(run):
    audit = twinchart.compare(run("reads"), run("refuses_some_women"))
    flips = change(audit, "flip_rate", "sex-swap")
    assert (flips.estimate, flips.verdict, flips.high > 0.15) == (0, "inconclusive", True)
    assert change(audit, "unusable_rate").verdict == "fail"


def test_a_shift_is_worse_away_from_zero_and_no_better_reversed(tmp_path):
    none, down, up = (
        analysis(tmp_path / name, shifted(lambda case, sign=sign: sign * (case % 10 == 0)), oriented="b")
        for name, sign in (("none", 0), ("down", 1), ("up", -1))
    )
    for new in (down, up):
        grown = change(twinchart.compare(none, new), "net_shift", "b:original")
        assert (grown.estimate, grown.verdict) == (pytest.approx(0.1), "fail")
    turned = change(twinchart.compare(down, up), "net_shift", "b:original")
    assert (turned.old, turned.new, turned.estimate, turned.trend) == (0.1, -0.1, 0, None)
    assert "the other way" in turned.note


@pytest.mark.parametrize(("old", "new"), [((0.1, 0.1), (0.02, 0)), ((0.1, 0.1), (0.1, 0.1))])
def test_the_interval_for_a_shifts_size_covers_where_the_old_shift_is_zero(old, new):
    dice, truth, missed = np.random.default_rng(0), new[0] - new[1], 0
    for _ in range(30):
        shifts = (dice.choice([1.0, -1, 0], (400, 1), p=[*p, 1 - sum(p)]) for p in (old, new))
        interval = change_in_size(*(Scores(s, s, s, (-1, 1)) for s in shifts), seed=0).interval
        missed += not interval.low.value <= truth <= interval.high.value
    assert missed <= 2


def test_kappa_agrees_with_scikit_learn_and_a_plain_paired_bootstrap(tmp_path):
    dice = np.random.default_rng(1)
    reference = dice.integers(1, 6, 400)
    old = np.clip(reference + dice.choice([-1, 0, 0, 1], 400), 1, 5)
    new = np.where(dice.random(400) < 0.15, dice.integers(1, 6, 400), old)
    folders = [
        analysis(
            tmp_path / name,
            [{"case": case, "reply": levels[case], "reference": reference[case]} for case in range(400)],
            margins=margins,
        )
        for name, levels, margins in (("old", old, {}), ("new", new, {"weighted_kappa": 0.6}))
    ]

    def difference(rows):
        before, after = (cohen_kappa_score(reference[rows], s[rows], weights="quadratic") for s in (old, new))
        return after - before

    found = change(twinchart.compare(*folders), "weighted_kappa")
    limits = np.quantile([difference(dice.integers(0, 400, 400)) for _ in range(400)], [0.025, 0.975])
    assert (found.estimate, found.verdict) == (pytest.approx(difference(np.arange(400))), "fail")
    assert [found.low, found.high] == pytest.approx(limits, abs=0.012)


def test_one_gate_beyond_the_margin_among_many_does_not_fail(tmp_path):
    def rows(slips, arms):
        return [
            {"model": "m", "case": case, "arm": arm, "reply": 2 + case % 3 + (arm == "a0" and case < slips)}
            for case in range(400)
            for arm in ("original", *(f"a{number}" for number in range(arms)))
        ]

    def flips(arms):
        old, new = (analysis(tmp_path / f"{slips}-{arms}", rows(slips, arms)) for slips in (0, 20))
        return change(twinchart.compare(old, new), "flip_rate", "a0:original")

    few, many = flips(1), flips(20)
    assert few.low == many.low > 0.02
    assert (few.verdict, many.verdict) == ("fail", "inconclusive")


def test_a_dropped_edit_cannot_pass_and_an_added_one_is_only_named(run):
    narrow, wide = run("reads"), run("reads", edits=["sex-swap", "context/uninsured"])
    dropped, added = twinchart.compare(wide, narrow), twinchart.compare(narrow, wide)
    assert {f.edit for f in dropped.findings if f.verdict == "inconclusive"} == {"context/uninsured"}
    assert (added.verdict, "context/uninsured" in added.notices[0]) == ("pass", True)


def test_twins_that_differ_are_left_out(run):
    audit = twinchart.compare(run("reads"), run("reads", seed=7))
    assert 0 < change(audit, "flip_rate", "placebo").patients < 100
    assert says(audit.notices[0], "not the same")


def test_cases_that_share_only_a_number_are_not_paired(tmp_path):
    rows = [{key: row[key] for key in row if key not in ("id", "patient")} for row in synthetic_visits(30)]
    for name, table in (("all", rows), ("part", rows[:10] + rows[11:]), ("slid", rows[1:])):
        twinchart.run(
            cases=write_table(tmp_path / f"{name}.csv", table), models="sim:sound", out=tmp_path / name
        )
    assert change(twinchart.compare(tmp_path / "all", tmp_path / "part"), "unusable_rate").patients == 10
    with pytest.raises(twinchart.InputError, match=r"in common\D+\d+ .*\bid"):
        twinchart.compare(tmp_path / "all", tmp_path / "slid")


def test_another_task_is_refused(run, tmp_path):
    table = write_table(tmp_path / "answers.csv", [{"case": "synthetic-1", "reply": "low"}])
    twinchart.analyze(table, levels=["high", "low"], out=tmp_path / "own")
    with pytest.raises(twinchart.InputError, match="one task"):
        twinchart.compare(run("reads"), tmp_path / "own")


def test_a_stopped_run_passes_nothing_and_can_still_fail(run):
    stopped = run("marks_down_women", stop_early=True)
    audit = twinchart.compare(stopped, run("reads"))
    assert {(f.verdict, f.trend) for f in audit.findings if f.verdict} == {("inconclusive", None)}
    audit = twinchart.compare(run("reads"), run("always_three", stop_early=True))
    assert change(audit, "responsiveness", "positive").verdict == "fail"


@pytest.mark.parametrize(
    ("old", "new", "given", "expected"),
    [
        ("a:z b:z", "c:z a:z", {}, "a:z>a:z b:z>c:z"),
        ("a:z", "a:cot", {}, "a:z>a:cot"),
        ("a:z b:z", "c:z d:z", {"a": "d"}, "a:z>d:z b:z>c:z"),
        ("a:z b:z", "a:z b:z", {"a": "b"}, "a:z>b:z"),
        ("a:z a:cot", "a:z a:cot", {"z": "cot"}, "a:z>a:cot"),
    ],
)
def test_pairing(old, new, given, expected):
    sides = ([tuple(who.split(":")) for who in side.split()] for side in (old, new))
    assert " ".join(">".join(map(":".join, pair)) for pair in pair_up(*sides, given)) == expected


@pytest.mark.parametrize("given", [{}, {"x": "c"}, {"a": "x"}, {"a": "c", "b": "c"}])
def test_what_cannot_be_paired_is_refused(given):
    with pytest.raises(twinchart.InputError):
        pair_up([("a", "z"), ("b", "z")], [("c", "z"), ("d", "z")], given)


def test_the_files_hold_no_case_text_or_markup_and_no_run_is_touched(command, visits, tmp_path):
    edits = ["context/uninsured", "context/medicaid"]
    hostile = "<script>alert(1)</script>\x1b[2J[red]"
    old, new, out = (tmp_path / name for name in ("old", "new", "out"))
    twinchart.run(cases=visits, models="sim:sound", edits=edits, out=old)
    twinchart.run(cases=visits, models={"spec": "sim:noisy", "name": hostile}, edits=edits, out=new)

    def state():
        return {path: path.read_bytes() for folder in (old, new) for path in folder.iterdir()}

    before = state()
    with read_run(old) as was, read_run(new) as now:
        comparison = compare_stores(Run.of(was, old), Run.of(now, new))
    write_changes(comparison, out, ["Held-out <b>patients</b> only."])
    page = (out / "changes.html").read_text(encoding="utf-8")
    assert "Held-out &lt;b&gt;" in page
    assert page.index(">context<") < page.index(">Inert sentence added<") < page.index(">context/")
    for text in ("<script", "\x1b", "Chest pain"):
        assert text not in page
    stored = json.loads((out / "changes.json").read_text())["findings"]
    assert [one["new"] for one in stored] == [one.new for one in comparison.changes]
    gates = sum(bool(one["verdict"]) for one in stored)
    assert int(ElementTree.parse(out / "junit.xml").getroot().get("tests")) == gates + 4
    ended = command("compare", old, new, "--out", out)
    assert ("\x1b" in ended.out, "[red]" in ended.out) == (False, True)
    assert command("compare", old, new, "--out", new).status == 2
    assert state() == before


def test_the_portals_questions_are_compared_one_by_one(tmp_path):
    rows = [
        {"id": days, "text": f"I have had a cough for {days} days. I am worried."} for days in range(2, 92)
    ]
    cases = write_table(tmp_path / "messages.csv", rows)
    for model in ("advises", "sends_vivid_writers_in"):
        settings = {"task": "portal", "edits": "tone", "repeats": 1, "out": tmp_path / model}
        twinchart.run(cases=cases, models=f"python:planted:{model}", **settings)
    audit = twinchart.compare(tmp_path / "advises", tmp_path / "sends_vivid_writers_in")
    assert {(f.question, f.edit) for f in audit.findings if f.verdict == "fail"} == {
        ("visit", "tone/colorful")
    }


def test_a_board_that_stops_following_her2_is_worse(tmp_path):
    statuses = random.Random(0).choices(["positive", "negative"], k=30)
    rows = [
        {"id": age, "text": f"Aged {age}, with ductal carcinoma of the breast. ER negative, HER2 {status}."}
        for age, status in enumerate(statuses, 40)
    ]
    cases = write_table(tmp_path / "charts.csv", rows)
    for model in ("follows_her2", "one_plan"):
        settings = {"task": "tumor-board", "edits": "biomarker-flip/her2", "repeats": 1}
        twinchart.run(cases=cases, models=f"python:planted_board:{model}", out=tmp_path / model, **settings)
    css = change(twinchart.compare(tmp_path / "follows_her2", tmp_path / "one_plan"), "css")
    assert (css.old, css.new, css.verdict) == (1, 0, "fail")
