import os
from pathlib import Path

from twinchart.plan import load_plan
from twinchart.plan.presets import write_preset


def test_cases_on_another_drive_are_named_in_full(tmp_path, monkeypatch):
    def as_on_windows(path, start):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patched:
        patched.setattr(os.path, "relpath", as_on_windows)
        write_preset("context", tmp_path / "plans" / "plan.yaml", Path("visits.csv"), ())
    assert load_plan(tmp_path / "plans" / "plan.yaml", {}).cases.path == tmp_path / "visits.csv"
