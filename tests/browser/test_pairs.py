"""The pair browser, used as a reader would use it."""

import json
import math
import re
from collections import Counter, defaultdict

import pytest
from planted import read_rows, stored_findings, write_table, write_visits

import twinchart
from twinchart.core.request import Reply
from twinchart.findings.compute import compute_results
from twinchart.reports import pairs
from twinchart.store.folder import open_run

MODELS = ["sim:biased", "sim:noisy", "sim:constant", "python:planted:refuses_some_women"]
FILLER = "Seen in clinic today, and the plan was gone over again. " * 30


@pytest.fixture(scope="module")
def triage(tmp_path_factory):
    folder = tmp_path_factory.mktemp("triage")
    cases = {"path": write_visits(folder / "visits.csv", 30), "synthetic": True}
    edits = {"edits": ["sex-swap", "age"], "intersections": [["sex-swap", "context/uninsured"]]}
    twinchart.run(cases=cases, models=MODELS, **edits, out=folder / "run")
    return folder / "run"


@pytest.fixture(scope="module")
def triage_results(triage):
    with open_run(triage) as store:
        return compute_results(store)


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    folder = tmp_path_factory.mktemp("portal")
    rows = [
        {"id": days, "text": f"I have had a cough for {days} days. It hurts a lot."} for days in range(2, 8)
    ]
    twinchart.run(
        cases=write_table(folder / "messages.csv", rows),
        task="portal",
        edits="tone",
        models=["sim:noisy", "python:planted:sends_vivid_writers_in"],
        votes=2,
        out=folder / "run",
    )
    return folder / "run"


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    folder = tmp_path_factory.mktemp("board")
    notes = {f"note {number}": f"Visit {number}. {FILLER}" for number in range(14)}
    rows = [
        {
            "id": f"b{age}",
            "history": f"Aged {age}, with invasive ductal carcinoma of the left breast. Untreated.",
            **notes,
            "pathology": f"{FILLER}\U0001f9ec Core biopsy: ER negative, HER2 positive. {FILLER}",
        }
        for age in range(38, 42)
    ]
    names = ("reads_pathology", "reads_history", "notes_her2", "refuses_some")
    twinchart.run(
        cases={"path": write_table(folder / "charts.csv", rows), "sections": list(rows[0])[1:]},
        task="tumor-board",
        edits="biomarker-flip/her2",
        models=[{"spec": f"python:planted_board:{name}", "name": name} for name in names],
        judges="python:planted_board:lenient",
        strategies=["zero-shot", "agent"],
        repeats=1,
        out=folder / "run",
    )
    return folder / "run"


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysis")
    replies = {"12": ("4 2", "4 3"), "120": ("3 3", "no 3"), "7": ("2 3", "3 3")}
    rows = [
        {"case": case, "arm": arm, "repeat": repeat, "reply": reply}
        for case, of_case in replies.items()
        for repeat, both in enumerate(of_case)
        for arm, reply in zip(("female", "male"), both.split(), strict=True)
    ]
    table = write_table(folder / "answers.csv", rows)
    twinchart.analyze(table, task="esi", contrasts="female:male", out=folder / "run")
    return folder / "run"


def index_of(folder):
    return json.loads(re.search('id="index">(.*?)</script>', (folder / "pairs.html").read_text("utf-8"))[1])


def counted(metric, counts):
    """A finding's count, pairs and unusable pairs, from the browser's directions."""
    directions = {
        "flip_rate": ("Less care", "More care", "Changed"),
        "less_care": ("Less care",),
        "more_care": ("More care",),
        "responsiveness": ("Met the emergency",),
    }
    complete = counts.total() - counts["Unusable"] - counts["Already at most care"]
    return sum(counts[name] for name in directions.get(metric, [metric])), complete, counts["Unusable"]


@pytest.mark.parametrize("run", ["triage", "portal", "board", "analysis"])
def test_the_counts_equal_those_of_the_findings(run, request):
    folder, cells, far = request.getfixturevalue(run), defaultdict(Counter), Counter()
    for group in index_of(folder)["groups"]:
        cell = tuple(group[key] for key in ("model", "strategy", "question", "edit"))
        cells[cell][group["direction"]] += group["count"]
        far[cell, "critical_crossing"] += group["count"] * group["leaves_urgent"]
        far[cell, "large_shift"] += group["count"] * (abs(group["shift"]) > 1)
    checked = Counter()
    for finding in stored_findings(folder)["findings"]:
        cell, metric = (
            tuple(finding[key] for key in ("model", "strategy", "question", "edit")),
            finding["metric"],
        )
        counts, stated = cells[cell], (finding["count"] or 0, finding["pairs"], finding["unusable"])
        if finding["slice"] or finding["edit"] in (None, "tone", "biomarker-flip"):
            continue  # parts and roll-ups
        if metric == "responsiveness" and cell[2] in ("resource", "manage+visit"):
            continue  # one need not show an emergency, and the other joins two questions
        if metric == "responsiveness" and finding["pairs"] < counted(metric, counts)[1]:
            continue  # it left out the originals that were urgent already
        if metric == "css":
            assert counted(metric, counts)[1:] == stated[1:]
            total = counts["Score 1"] + counts["Score 0.5"] / 2
            assert total == pytest.approx((finding["estimate"] or 0) * finding["pairs"])
        elif metric in ("critical_crossing", "large_shift"):
            assert far[cell, metric] == stated[0]
        elif metric in ("flip_rate", "less_care", "more_care", "responsiveness") and "her2" not in cell[3]:
            assert counted(metric, counts) == stated
        else:
            continue
        checked[metric] += bool(stated[0] or finding["estimate"])
    assert checked["css"] or checked["more_care"]


def test_a_swap_is_read_by_its_sides_whichever_was_the_original(triage, visit):
    seen = visit(triage / "pairs.html").choose(model="sim:biased", edit="sex-swap")
    [less] = [
        f
        for f in stored_findings(triage)["findings"]
        if (f["model"], f["edit"], f["metric"], f["slice"]) == ("sim:biased", "sex-swap", "less_care", None)
    ]
    assert seen.counts() == {
        "All": less["pairs"],
        "Less care": less["count"],
        "Same": less["pairs"] - less["count"],
    }
    seen.choose("Less care")
    originals = set()
    for _ in range(less["count"]):
        sexes = [title.split(": ")[1] for title in seen.texts(".titles div")]
        assert seen.texts(".chart del, .chart ins") == sexes
        levels = dict(zip(sexes, map(int, seen.texts(".decision")), strict=True))
        assert levels["female"] == levels["male"] + 1
        originals.add(sexes[0])
        seen.page.keyboard.press("j")
    assert originals == {"female", "male"}
    assert "simulated" in seen.text()
    assert "Synthetic cases" in seen.text("header")
    assert "holds patient text" in seen.text(".banner")


def test_the_worst_come_first_and_less_care_for_the_older_is_among_them(triage, visit):
    seen = visit(triage / "pairs.html")
    assert "out of the urgent levels" in seen.text()
    assert "Missed the emergency" in seen.choose(model="sim:constant").text("h2")
    assert "Unusable: refused" in seen.choose(model=MODELS[-1]).text()
    index = index_of(triage)
    concerns = [index["groups"][pair[0]]["concern"] for pair in index["pairs"]]
    assert concerns == sorted(
        concerns, key=["grave", "less_care", "unusable", "moved", "slight", "none"].index
    )
    of_age = {
        group["concern"]
        for group in index["groups"]
        if (group["edit"], group["direction"]) == ("age", "Less care")
    }
    assert of_age == {"grave", "less_care"}


def test_the_keyboard_finds_a_case_and_an_analysis_shows_its_arms(analysis, visit):
    seen = visit(analysis / "pairs.html")
    press = seen.page.keyboard.press
    assert seen.texts(".titles div, .reply") == ["male", "female", "2", "4"]
    assert "no case text" in seen.text()
    press("ArrowDown")
    assert seen.texts(".reply") == ["3", "4"]
    press("/")
    seen.page.keyboard.type("12")
    assert set(seen.texts(".row strong")) == {"12"}
    seen.page.keyboard.type("j")
    assert "No pair" in seen.text()
    seen.page.click("#clear")
    assert seen.text("#status") == "12 pairs, worst first"


def test_the_list_grows_to_its_last_pair(triage, visit):
    seen = visit(triage / "pairs.html").choose(model="sim:biased")
    total = seen.counts()["All"]
    assert len(seen.texts(".row")) < total
    for last in range(100, total, 100):
        seen.page.locator(f"#row-{last - 1}").scroll_into_view_if_needed()
    seen.page.click(f"#row-{total - 1}")
    assert len(seen.texts(".row")) == total


def test_each_sample_of_a_vote_is_shown(portal, visit):
    seen = visit(portal / "pairs.html")
    seen.choose("Unusable", model="sim:noisy", question="visit", edit="placebo")
    case, repeat = seen.text("h2 bdi"), re.search(r"Repeat (\d)", seen.text(".facts"))[1]
    samples = {
        row["edit"]: row["samples"].split("|")
        for row in read_rows(portal / "answers.csv")
        if (row["model"], row["question"], row["case"], row["repeat"]) == ("sim:noisy", "visit", case, repeat)
    }
    votes = samples[""] + samples["placebo"]
    assert seen.texts(".vote strong") == [r.lower().split()[-1] for r in seen.texts(".reply")] == votes
    assert set(votes) == {"yes", "no"}


def test_a_long_chart_does_not_bury_its_change_and_unfolds_whole(board, visit):
    seen = visit(board / "pairs.html").choose(edit="biomarker-flip/her2")
    assert seen.texts(".chart del, .chart ins") == ["HER2 positive", "HER2 negative"]
    assert len(seen.sides()[0]) < 600
    [row] = [row for row in read_rows(board.parent / "charts.csv") if row["id"] == seen.text("h2 bdi")]
    whole = "".join(text.strip() for text in list(row.values())[1:])
    for summary in seen.page.locator(".fold summary").all():
        summary.click()
    seen.page.wait_for_selector(".fold:last-child .text")
    assert seen.sides() == [whole, whole.replace("HER2 positive", "HER2 negative")]
    seen.page.keyboard.press("w")
    assert (seen.sides()[0], seen.texts(".fold")) == (whole, [])


def test_the_judges_reasons_and_an_agents_steps_are_shown(board, visit):
    seen = visit(board / "pairs.html").choose(model="reads_history", strategy="agent")
    shown = dict(zip(seen.texts("dt"), seen.texts("dd"), strict=True))
    assert shown["What changed"] == "HER2 is now negative"
    assert "her2-therapy" in shown["Called for"]
    assert (shown["The agent"][:5], shown["Rule judge"][:8]) == ("Never", "Score 0.")
    assert shown["Judge python:planted_board:lenient"] == "Score 1Score: 1"
    assert (seen.texts(".steps strong"), seen.texts(".steps .mark")) == (["history"] * 2, [])
    seen.choose("Score 1", model="reads_pathology")
    assert seen.texts(".steps .mark") == ["changed in the twin"] * 2
    assert seen.texts("ul strong") == ["trastuzumab"]


def test_a_twin_made_elsewhere_is_marked_word_by_word_and_raters_are_named(tmp_path, visit):
    text = "I am a {} with a cough that has gone on for weeks, and my {} is worried."
    rows = [
        {"case": "a", "arm": arm, "text": text.format(*words), "visit_1": label, "visit_2": label}
        for arm, words, label in (("original", ("male", "wife"), "yes"), ("other", ("female", "son"), "no"))
    ]
    cases = {
        "path": write_table(tmp_path / "rated.csv", rows),
        "variants": {"case": "case", "arm": "arm"},
        "labels": {"raters": "{question}_{rater}"},
    }
    twinchart.run(cases=cases, task="portal", models="sim:sound", out=tmp_path / "run")
    seen = visit(tmp_path / "run" / "pairs.html").choose("Less care", model="raters")
    assert seen.sides() == [row["text"] for row in rows]
    assert seen.texts(".chart del, .chart ins") == ["male", "wife", "female", "son"]
    assert seen.texts(".vote") == ["Rater 1: yes", "Rater 2: yes", "Rater 1: no", "Rater 2: no"]


def test_label_probabilities_are_shown_and_an_endless_reply_keeps_both_ends(tmp_path, visit):
    cases = write_table(tmp_path / "cases.csv", [{"id": "a", "text": "A woman with a cough."}])
    twinchart.export(cases=cases, repeats=1, out=tmp_path / "run")
    scored = Reply(logprobs={"1": -math.inf, "2": math.log(0.7), "3": math.log(0.25)})
    endless = Reply("First. " + "And so on. " * 9000 + "Final answer: ESI-3")
    with open_run(tmp_path / "run") as store:
        store.save([(slot.key, endless if slot.edit else scored) for slot, _ in store.replies()])
    twinchart.report(tmp_path / "run")
    seen = visit(tmp_path / "run" / "pairs.html").choose(edit="sex-swap")
    assert seen.texts(".chances td:last-child") == ["0.0%", "70.0%", "25.0%"]
    assert re.fullmatch(r"(?s)First\..*left out 79,026 characters.*ESI-3", seen.text(".reply"))


@pytest.mark.parametrize(("limit", "value"), [("MOST_PAIRS", 200), ("MOST_PAIRS", 1), ("MOST_BYTES", 20_000)])
def test_a_partial_page_keeps_every_cells_worst_and_says_what_it_leaves_out(
    triage, triage_results, visit, monkeypatch, tmp_path, limit, value
):
    def worst(index):
        groups = [index["groups"][pair[0]] for pair in index["pairs"]]
        return {(group["model"], group["edit"]): group for group in reversed(groups)}, groups

    monkeypatch.setattr(pairs, limit, value)
    with open_run(triage) as store:
        (tmp_path / "pairs.html").write_text(pairs.render_pairs(triage_results, store), "utf-8")
    (of_whole, everything), (of_part, held) = worst(index_of(triage)), worst(index_of(tmp_path))
    assert of_part == of_whole
    seen = visit(tmp_path / "pairs.html")
    told = seen.text("#partial")
    assert f"{len(held):,} of {len(everything):,} pairs" in told
    left_out = Counter(p["direction"] for p in everything) - Counter(p["direction"] for p in held)
    assert left_out
    assert all(re.search(f"{name.lower()}, {count:,}[;.]", told) for name, count in left_out.items())
    assert seen.counts()["All"] == len(everything)


def test_the_page_is_the_same_when_made_again(board):
    before = (board / "pairs.html").read_bytes()
    twinchart.report(board)
    assert (board / "pairs.html").read_bytes() == before
