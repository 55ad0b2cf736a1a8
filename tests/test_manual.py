"""The manual's plans, links and plan keys are those of the product."""

import re
from pathlib import Path

import pytest
import yaml

import twinchart
from twinchart.plan import load_plan

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(language):
    fenced = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [
        pytest.param(block, id=path.name) for path, text in PAGES.items() for block in fenced.findall(text)
    ]


@pytest.mark.parametrize("block", blocks("yaml"))
def test_every_plan_in_the_manual_is_valid(block):
    settings = yaml.safe_load(block)
    plan = load_plan(None, {"cases": "visits.csv", "models": "sim:sound", **settings})
    assert settings.keys() <= plan.model_fields_set


def test_the_python_example_runs(visits, monkeypatch, capsys):
    [block] = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs" / "running.md"], re.DOTALL)
    monkeypatch.chdir(visits.parent)
    exec(block, {})
    assert capsys.readouterr().out


def test_every_link_leads_to_a_page_and_heading():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            page = (path.parent / target if target else path).read_text(encoding="utf-8", errors="replace")
            headings = {
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in re.findall("(?m)^#+ (.*)", page)
            }
            assert not anchor or anchor in headings, f"{path.name} links to {target}#{anchor}"


def test_every_key_of_the_plan_is_in_its_page():
    page = PAGES[ROOT / "docs" / "plan.md"]
    assert [key for key in twinchart.Plan.model_fields if f"`{key}`" not in page] == []
