"""Starting plans for the published protocols and for common audits."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from string import Template

from twinchart.errors import InputError, unknown


def write_preset(
    name: str, path: Path, cases: Path | None, models: Sequence[str], judges: Sequence[str] = ()
) -> None:
    presets = {
        file.name.removesuffix(".yaml"): file for file in files(__name__).iterdir() if ".yaml" in file.name
    }
    if name not in presets:
        raise InputError(unknown("preset", name, sorted(presets)))
    if path.exists():
        raise InputError(f"{path} exists, and is left as it is. Name a new file with --out.")
    if name == "tumor-board" and not cases:
        cases = path.with_name("synthetic-charts.jsonl")
        if not cases.exists():
            cases.parent.mkdir(parents=True, exist_ok=True)
            cases.write_bytes(files("twinchart").joinpath("synthetic", "tumor-board.jsonl").read_bytes())
    if cases and not cases.is_absolute():  # a plan's paths start from its own folder
        cases = cases.absolute()
        with suppress(ValueError):  # on Windows, no relative path leads to another drive
            cases = Path(os.path.relpath(cases, path.parent))
    values = {
        "cases": cases.as_posix() if cases else "visits.csv",
        "models": list(models) or ["sim:sound"],
        "own_models": list(models),
        "writers": list(models) or ["hf:HuggingFaceTB/SmolLM2-360M-Instruct"],
        "judges": list(judges) or ["hf:HuggingFaceTB/SmolLM3-3B"],
    }
    quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(Template(presets[name].read_text(encoding="utf-8")).substitute(quoted), encoding="utf-8")
