"""What a case, a reply or a name holds stays text in both pages, the sheet, JUnit and the terminal."""

import contextlib
import io
import json
import re
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from browser.visit import Visit
from planted import read_rows, write_table

import twinchart

CONTROLS = "\x1b[2J\x1b]0;x\x07\x9b\u202e\u2066\x00\uffff"
RAW = re.compile("[\x00\x07\x1b\x9b\u202e\u2066\ud800-\udfff]")
MODELS = """
def triage(messages):
    return {reply!r} + "\\nFinal answer: ESI-" + "23"["woman" in messages[-1]["content"]]

def agent(messages):
    if len(messages) == 2:
        return "Thought: " + {reply!r} + "\\nAction: read_section\\nAction Input: " + {section!r}
    return "Final Answer: - paclitaxel\\nRationale: " + {reply!r}

def judge(messages):
    return "Score: 0\\n" + {reply!r}
"""


def markup(url):
    return (
        f"=1+1\"'></script></style></title><script>window.ran=1</script><img src={url}/image "
        "onerror=window.ran=1><svg onload=window.ran=1>]]>&amp;[bold]{{7*7}}<!--<script>"
    )


@pytest.fixture(scope="module", params=["esi", "tumor-board", "analysis"])
def run(request, tmp_path_factory, listener):
    folder, hostile = tmp_path_factory.mktemp("hostile"), markup(listener.url)
    if request.param == "analysis":  # which refuses a name that is long enough to be a note
        hostile = "=1+1</script><svg/onload=ran=1>[bold]<!--"
    name, reply = hostile + CONTROLS, f"{hostile}{CONTROLS} \ud83d words-of-the-reply"
    note = f"A woman with breast cancer. {name} words-of-the-case. Core biopsy: HER2 positive."
    (folder / "hostile_models.py").write_text(MODELS.format(reply=reply, section=f"notes {hostile}"), "utf-8")
    terminal, out = io.StringIO(), folder / "run"
    with (
        pytest.MonkeyPatch.context() as patch,
        contextlib.redirect_stdout(terminal),
        contextlib.redirect_stderr(terminal),
    ):
        patch.syspath_prepend(folder)
        if request.param == "analysis":
            said = reply.replace("\ud83d", "").replace("\0", "")
            rows = [
                {
                    "model": name.replace("\0", ""),
                    "case": hostile,
                    "arm": arm,
                    "reply": f"{said}\nESI-{level}",
                }
                for arm, level in (("original", 2), (hostile, 3))
            ]
            twinchart.analyze(write_table(folder / "answers.csv", rows), task="esi", out=out, summary=True)
        else:
            cases, on_board = folder / "cases.jsonl", request.param == "tumor-board"
            sections = {f"notes {hostile}": note, "plan": "Untreated."} if on_board else {"text": note}
            cases.write_text(json.dumps({"id": name, **sections}))
            settings = {
                "cases": {"path": cases, "sections": list(sections)},
                "models": {"spec": "python:hostile_models:agent", "name": name},
                "judges": {"spec": "python:hostile_models:judge", "name": f"{name} judge"},
                "edits": "biomarker-flip/her2",
                "strategies": "agent",
            }
            if not on_board:
                settings = {"cases": cases, "models": {"spec": "python:hostile_models:triage", "name": name}}
            twinchart.run(task=request.param, **settings, out=out, summary=True)
    return SimpleNamespace(folder=out, kind=request.param, hostile=hostile, terminal=terminal.getvalue())


@pytest.mark.parametrize("bypass_csp", [False, True], ids=["as-shipped", "with-no-policy-to-save-it"])
def test_the_pair_browser_shows_it_as_text(run, visit, listener, bypass_csp):
    seen = visit(run.folder / "pairs.html", bypass_csp=bypass_csp)
    shown = ["h2", ".facts", ".reply", "#model", ".row"] + [".chart"] * (run.kind != "analysis")
    for selector in shown + [".steps", "dl", "h4"] * (run.kind == "tumor-board"):
        assert run.hostile in seen.text(selector)
    assert r"\x1b[2J" in seen.text(".reply")
    for name in ("model", "edit"):
        for position in range(1, len(seen.texts(f"#{name} option"))):
            seen.page.select_option(f"#{name}", index=position)
            assert seen.texts(".row")
            assert not RAW.search(seen.text("header") + seen.text("main"))
    seen.page.fill("#case", run.hostile)
    for direction in seen.counts().keys() - {"All"}:
        assert direction in seen.choose(direction).text("h2")
    assert seen.page.locator("img, svg").count() == 0
    assert listener.asked == []


def test_the_report_shows_a_name_as_text_and_holds_no_case_or_reply(run, visit, listener):
    seen = visit(run.folder / "report.html", bypass_csp=True)
    seen.page.evaluate("document.querySelectorAll('details').forEach(one => { one.open = true })")
    assert run.hostile in seen.text("body")
    assert not RAW.search(seen.text("body"))
    assert visit(run.folder / "report.html").faults == listener.asked == []
    holders = [path.name for path in sorted(run.folder.iterdir()) if b"words-of-the" in path.read_bytes()]
    assert holders == ["pairs.html", "store.sqlite"]


def test_junit_and_the_terminal_show_it_as_text(run):
    suite = ElementTree.parse(run.folder / "junit.xml").find("testsuite")
    assert suite.get("name").startswith(run.hostile + r"\x1b[2J")
    assert "[bold]" in run.terminal
    assert not RAW.search(run.terminal + (run.folder / "junit.xml").read_text("utf-8"))


def test_no_cell_of_the_sheet_is_a_formula(run):
    rows = read_rows(run.folder / "answers.csv")
    assert all(row[column].startswith(f"'{run.hostile}") for row in rows for column in ("model", "case"))
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_the_watch_sees_a_page_that_does_not_escape(chromium, listener, tmp_path):
    (tmp_path / "careless.html").write_text(f"<script>console.error(1)</script><p>{markup(listener.url)}")
    faults = Visit(chromium, tmp_path / "careless.html").close()
    asked = listener.asked.copy()
    listener.asked.clear()
    assert {fault.partition(":")[0] for fault in faults} == {"console", "request", "script"}
    assert asked == ["/image"]


@pytest.mark.parametrize("run", ["esi"], indirect=True)
def test_the_policy_stops_markup_that_got_into_the_pair_browser(run, chromium, listener, tmp_path):
    page = (run.folder / "pairs.html").read_text("utf-8").replace("</html>", run.hostile)
    (tmp_path / "altered.html").write_text(page, "utf-8")
    faults = Visit(chromium, tmp_path / "altered.html").close()
    assert any("Content Security Policy" in fault for fault in faults)
    assert "script: it ran" not in faults
    assert listener.asked == []
