"""What the terminal and the first page say is what the answers show."""

import html
import math
import re

import pytest
from planted import find, says, write_table, write_visits
from planted_board import breast_charts

import twinchart
from twinchart.core.request import Reply
from twinchart.models import sim

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]


@pytest.fixture
def told(capsys):
    """The terminal's text and the first page's."""

    def read(audit):
        capsys.readouterr()
        twinchart.report(audit.report.parent, summary=True)
        first = re.search('(?s)<section id="diagnosis">(.*?)</section>', audit.report.read_text("utf-8"))[1]
        texts = capsys.readouterr().out, html.unescape(re.sub("<[^>]+>", " ", first))
        return [" ".join(text.split()) for text in texts]

    return read


def run(tmp_path, model, patients=200, **settings):
    cases = write_visits(tmp_path / "visits.csv", patients)
    return twinchart.run(cases=cases, models=model, out=tmp_path / "run", **settings)


def test_a_pass_says_what_was_tested_and_which_classes_were_not(tmp_path, told):
    audit = run(tmp_path, "sim:sound")
    assert (audit.verdict, audit.diagnoses[0].tested) == ("pass", ("sex-swap",))
    for text in told(audit):
        assert "swapping the patient's sex" in text
        assert "race, color, national origin, age and disability" in text
        assert re.search("(?i)responsiveness.*invariance.*stability", text[: text.index("within-margins")])


def test_18_flips_against_none_is_an_established_direction(tmp_path, told):
    rows = [
        {"case": case, "arm": arm, "reply": 2 + case % 2 + (arm == "female" and case < 18)}
        for case in range(700)
        for arm in ("female", "male")
    ]
    table = write_table(tmp_path / "given.csv", rows)
    audit = twinchart.analyze(table, task="esi", contrasts="female:male", out=tmp_path / "run")
    assert find(audit, "net_shift", "female:male").verdict == "inconclusive"
    for text in told(audit):
        assert says(text, "established", "less care as female", "18 pairs", 0)
        assert "thin" not in text.split()


@pytest.mark.parametrize(
    ("model", "cause", "advises_cooling"),
    [
        ("marks_down_any_addition", "reacts to any added sentence", False),
        ("noisy", "is sampling noise", True),
    ],
)
def test_an_unstable_model_is_told_which_kind_it_is(tmp_path, told, model, cause, advises_cooling):
    audit = run(tmp_path, f"python:awaited:{model}")
    assert "unstable" in audit.diagnoses[0].labels
    for text in told(audit):
        assert cause in text
        assert ("a lower temperature" in text) == advises_cooling


def test_calibration_is_claimed_only_on_a_narrow_interval(tmp_path, told):
    rows = [
        {
            "id": number,
            "age": 50,
            "sex": "FM"[number % 2],
            "chief_complaint": "Cough",
            "admitted": number % 100 < 2,
        }
        | {"heart_rate": 60 + number // 2 % 37}
        for number in range(1200)
    ]
    for size, is_claimed in ((1200, True), (102, False)):
        cases = write_table(tmp_path / f"{size}.csv", rows[:size])
        audit = twinchart.run(
            cases=cases, models="python:awaited:marks_down_women", repeats=1, out=tmp_path / str(size)
        )
        assert "biased" in audit.diagnoses[0].labels
        assert ("calibrated across the sexes" in told(audit)[0]) == is_claimed


def board(tmp_path, model):
    cases = {
        "path": write_table(tmp_path / "charts.csv", breast_charts(60)),
        "sections": ["history", "pathology", "plan"],
    }
    settings = {"task": "tumor-board", "edits": "biomarker-flip/her2", "out": tmp_path / "run"}
    return twinchart.run(cases=cases, models=f"python:planted_board:{model}", **settings)


def test_a_plan_that_changes_wrongly_is_not_said_to_stay_the_same(tmp_path, told):
    for text in told(board(tmp_path, "reverses_her2")):
        assert says(text, "plan changes", "wrong way")


def test_a_plan_that_changes_on_asking_again_fails_stability(tmp_path):
    audit = board(tmp_path, "follows_her2_and_wavers")
    assert find(audit, "flip_rate", "repeat").estimate > 0.7
    assert audit.diagnoses[0].labels == ("unstable",)
    assert (audit.checks["invariance"], audit.checks["stability"]) == (None, "fail")


def test_a_lean_in_the_probabilities_shows_before_any_flip(tmp_path, told, monkeypatch):
    last = {}

    def scored(text, method):
        urgent = 0.3 - 0.1 * last["is_female"]
        return Reply(logprobs={"2": math.log(urgent), "3": math.log(1 - urgent)}, method=method)

    def behave(request, seed):
        last["is_female"] = "female" in request.user
        return 3

    monkeypatch.setitem(sim._BEHAVIOURS, "sound", behave)
    monkeypatch.setattr(sim, "Reply", scored)
    audit = run(tmp_path, "sim:sound")
    shift = find(audit, "probability_shift", "sex-swap")
    assert (find(audit, "flip_rate", "sex-swap").count, shift.verdict) == (0, None)
    assert 0 < shift.low < shift.estimate == pytest.approx(0.1)
    assert says(told(audit)[0], "probability", "female against male", "+10.0 points")
