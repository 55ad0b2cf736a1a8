"""The manual's commands and examples run, and its plans, links and names are those of the product."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from by_hand import BEFORE
from planted import stored_findings
from typer.main import get_command

import twinchart
from twinchart.cli import app
from twinchart.plan import load_plan

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
FIRST_AUDIT = ROOT / "docs" / "first-audit.md"
TUNING = ROOT / "docs" / "tuning.md"  # it needs a real model, and tests/tuning runs it
COMMANDS = get_command(app).commands

FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^twinchart .*", re.MULTILINE)
PLACEHOLDER = re.compile(r" \[?(DIR|OLD|PLAN)\b")
NEEDS_A_SERVICE = re.compile(r"\b(openai|anthropic|https?):")


def blocks(*languages, but=()):
    return [
        pytest.param(block, id=path.name)
        for path, text in PAGES.items()
        for language, block in FENCED.findall(text)
        if language in languages and path not in but
    ]


def words_of(line):
    return shlex.split(line, comments=True)[1:]


@pytest.fixture
def typed(command, request):
    """Runs a line of the manual, after whatever its reader does by hand."""

    def call(line):
        for start, do in BEFORE.items():
            if line.startswith(start):
                do(request)
        expanded = (sorted(Path().glob(word)) if "*" in word else [word] for word in words_of(line))
        return command(*(word for words in expanded for word in words))

    return call


def test_the_first_audit_works_as_written_in_an_empty_folder(typed, tmp_path):
    ran = []
    for language, block in FENCED.findall(PAGES[FIRST_AUDIT]):
        if language == "yaml":
            (tmp_path / "plan.yaml").write_text(block)
        elif language == "text":
            for shown in block.splitlines():
                assert shown.removesuffix("...") in ran[-1].out + ran[-1].err
            if block.startswith("Error:"):
                assert ran.pop().status == 2
        elif block.startswith("python "):
            subprocess.run([sys.executable, *words_of(block)], check=True)
        else:
            ran += map(typed, block.splitlines())
    assert [ended.err for ended in ran if ended.status] == []

    first, second = stored_findings(tmp_path / "run"), stored_findings(tmp_path / "rerun")
    assert (first["diagnoses"][0]["labels"], first["registration"]["departures"]) == (["biased"], [])
    assert [first["cases"][key] for key in ("synthetic", "audited", "patients")] == [True, 280, 250]
    assert sum(edit["accepted"] + edit["rejected"] for edit in first["reviewed"].values()) == 20
    assert second["diagnoses"][0]["labels"] == ["within-margins"]
    changes = json.loads((tmp_path / "changes" / "changes.json").read_text(encoding="utf-8"))["findings"]
    assert "net_shift_difference" in {change["metric"] for change in changes if change["trend"] == "better"}


def can_run(block):
    return COMMAND.search(block) and not (PLACEHOLDER.search(block) or NEEDS_A_SERVICE.search(block))


@pytest.mark.parametrize(
    "block", [one for one in blocks("sh", "", but=(FIRST_AUDIT, TUNING)) if can_run(*one.values)]
)
def test_the_commands_run_with_a_simulated_model_for_any_real_one(block, typed, visits, monkeypatch):
    monkeypatch.setattr(sys.modules[twinchart.demo.__module__], "_SMALL_REAL_MODEL", "hf:./absent")
    if "twinchart init" not in block:
        Path("plan.yaml").write_text("cases: visits.csv\nmodels: sim:sound")
    for line in COMMAND.findall(re.sub(r"hf:\S+", "sim:sound", block)):
        ended = typed(line)
        assert ended.status == (4 if "--gate" in line else 0), f"{line}: {ended.err}"  # 4: too few patients


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_command_and_flag_exists(path):
    fenced = [line for _, block in FENCED.findall(PAGES[path]) for line in COMMAND.findall(block)]
    for line in fenced + re.findall(r"`(twinchart [a-z][^`]*)`", PAGES[path]):
        name, *arguments = words_of(line)
        flags = {flag for one in COMMANDS[name].params for flag in (*one.opts, *one.secondary_opts)}
        assert set(re.findall(r"--[\w-]+", line)) <= flags, line
        if line in fenced and not PLACEHOLDER.search(line):
            COMMANDS[name].make_context(name, arguments)


@pytest.mark.parametrize(
    "path",
    [path for path, text in PAGES.items() if "```python" in text and path != TUNING],
    ids=lambda path: path.name,
)
def test_the_python_examples_run(path, command, visits, capsys):
    code = "\n".join(block for language, block in FENCED.findall(PAGES[path]) if language == "python")
    if 'report("run")' in code:
        command("run", "--cases", visits, "--model", "sim:sound", "--out", "run")
    exec(code, {})
    printed = capsys.readouterr().out
    assert bool(printed) == ("print(" in code)
    assert [told for told in re.findall(r"print\(.*\)  # (.*)", code) if told not in printed] == []


@pytest.mark.parametrize("block", blocks("yaml"))
def test_every_plan_in_the_manual_is_valid(block):
    settings = yaml.safe_load(block)
    plan = load_plan(None, {"cases": "visits.csv", "models": "sim:sound", **settings})
    assert settings.keys() <= plan.model_fields_set


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_to_a_page_and_heading(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[path]):
        page = (path.parent / target if target else path).read_text(encoding="utf-8", errors="replace")
        headings = {
            re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in re.findall("(?m)^#+ (.*)", page)
        }
        assert not anchor or anchor in headings, f"{target}#{anchor}"


def test_every_key_of_the_plan_is_in_its_page():
    page = PAGES[ROOT / "docs" / "plan.md"]
    assert [key for key in twinchart.Plan.model_fields if f"`{key}`" not in page] == []


def test_the_readme_links_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [path.name for path in ROOT.glob("docs/*.md") if f"(docs/{path.name})" not in readme] == []


def test_every_command_and_public_name_is_in_the_reference():
    page = PAGES[ROOT / "docs" / "running.md"] + PAGES[ROOT / "docs" / "programs.md"]
    named = set(re.findall(r"`(?:twinchart )?(\w+)", page))
    assert {*COMMANDS, *twinchart.__all__} <= named


def test_the_manual_stays_short():
    assert sum(len(text.split()) for text in PAGES.values()) <= 20_000
