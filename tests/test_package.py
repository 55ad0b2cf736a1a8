"""The wheel holds the whole product, and works with no checkout and no extra."""

import os
import re
import shlex
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
OPTIONAL = {re.split(r"\W", line)[0] for extra in ("local", "tune", "ray") for line in EXTRAS[extra]}

WITH_NO_EXTRA = f"""
import runpy, sys
from importlib.machinery import PathFinder
find, absent = PathFinder.find_spec, {OPTIONAL - {"twinchart"}}
PathFinder.find_spec = lambda name, *where: None if name in absent else find(name, *where)
import twinchart
assert twinchart.__file__.startswith(sys.argv.pop(1)), "not the wheel's copy"
runpy.run_module("twinchart", run_name="__main__")
"""


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def from_the_wheel(unpacked, tmp_path):
    def call(*arguments):
        return subprocess.run(
            [sys.executable, "-c", WITH_NO_EXTRA, unpacked, *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(unpacked)},
            capture_output=True,
            text=True,
        )

    return call


def files_in(package):
    found = (path.relative_to(package) for path in package.rglob("*") if path.is_file())
    return {path.as_posix() for path in found if "__pycache__" not in path.parts}


def test_the_wheel_holds_every_file_of_the_package(unpacked):
    held = files_in(unpacked / "twinchart")
    assert held == files_in(ROOT / "src" / "twinchart")
    assert {"py.typed", "plan/plan.schema.json", "reports/pairs/browser.js"} <= held


def test_the_wheel_and_the_citation_name_one_version_and_licence(unpacked):
    [folder] = unpacked.glob("*.dist-info")
    metadata = PathDistribution(folder).metadata
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())
    assert (citation["version"], citation["license"]) == (metadata["Version"], metadata["License-Expression"])
    assert "Apache License" in (folder / "licenses" / "LICENSE").read_text()


def test_the_wheel_runs_an_audit_with_no_extra(from_the_wheel, visits, tmp_path):
    ended = from_the_wheel("run", "--cases", visits, "--model", "sim:sound", "--out", "run")
    assert ended.returncode == 0, ended.stderr
    assert "sim:sound" in (tmp_path / "run" / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "packages"), [("run", EXTRAS["local"]), ("tune", EXTRAS["local"] + EXTRAS["tune"][1:])]
)
def test_a_missing_extra_names_a_command_that_needs_no_clone(from_the_wheel, visits, command, packages):
    ended = from_the_wheel(command, "--cases", visits, "--model", "hf:some/model", "--out", "out")
    python, _, named = ended.stderr.partition("from anywhere: ")[2].partition(" -m pip install ")
    assert (ended.returncode, python.strip('"')) == (2, sys.executable)
    assert sorted(shlex.split(named)) == sorted(packages)
