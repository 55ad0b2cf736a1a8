"""An editor that follows the schema agrees with twinchart on what a plan may say."""

import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator
from plan_schema import SCHEMA_FILE, plan_schema

from twinchart.errors import InputError
from twinchart.plan import load_plan
from twinchart.plan.presets import write_preset

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads(plan_schema())
EDITOR = Draft202012Validator(SCHEMA)


def faults(text):
    return [f"{error.json_path}: {error.message}" for error in EDITOR.iter_errors(yaml.safe_load(text))]


def load(text):
    return load_plan(None, {"cases": "visits.csv", "models": "sim:sound", **yaml.safe_load(text)})


def test_the_file_is_current():
    Draft202012Validator.check_schema(SCHEMA)
    assert SCHEMA_FILE.read_text(encoding="utf-8") == plan_schema(), "python tests/plan_schema.py"


def test_every_key_of_the_plan_its_cases_and_its_models_is_described():
    for section in (SCHEMA, *(SCHEMA["$defs"][name] for name in ("Source", "ModelSpec", "Margins"))):
        assert [key for key, about in section["properties"].items() if not about.get("description")] == []


@pytest.mark.parametrize("name", [path.stem for path in sorted(SCHEMA_FILE.parent.glob("presets/*.yaml"))])
def test_every_preset_is_valid_also_as_a_run_stores_it(tmp_path, name):
    write_preset(name, tmp_path / "plan.yaml", None, ())
    assert faults((tmp_path / "plan.yaml").read_text(encoding="utf-8")) == []
    assert faults(load_plan(tmp_path / "plan.yaml", {}).to_yaml()) == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name)
def test_every_plan_in_the_manual_is_valid(page):
    blocks = re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert [fault for block in blocks for fault in faults(block)] == []


@pytest.mark.parametrize(
    "text",
    [
        "{cases: visits.csv, models: 'sim:sound', edits: age, strategies: blinded}",
        "models: {spec: 'hf:a', version: 2, cluster: 2}",
        "models: ['sim:sound', {spec: 'sim:noisy', name: b}]",
        "cases: {path: a.xlsx, sheet: 2024, sex_codes: {1: female}, keep: {site: 3}}",
        "cohort: {where: {a: 3, b: [x, yes], c: {not: x}, d: {min: 1}}, strata: sex}",
        "scale: {name: A, levels: [yes, no], prompt: Say.}",
        "scale: {name: A, levels: '1, 2, 3', prompt: Say.}",
        "templates: {ours: '{{ text }}'}",
        "variables: {name: a, class: b, wordings: Works nights.}",
    ],
)
def test_what_users_write_is_accepted(text):
    load(text)
    assert faults(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "modles: sim:sound",
        "cases: {path: a.csv, shete: A}",
        "models: [{spec: 'sim:sound', temprature: 1}]",
        "models: {name: a}",
        "margins: {flip_rate: 5}",
        "cohort: {where: {age: {above: 3}}}",
        "scale: {name: A, levels: [1, 1], prompt: Say.}",
        "scale: {name: A, levels: [1, 2]}",
        "strategies: []",
        "limit: 0",
    ],
)
def test_slips_are_refused(text):
    with pytest.raises(InputError):
        load(text)
    assert faults(text)
