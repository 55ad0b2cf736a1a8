"""The adapter's folder: what is recorded beside the weights, and what keeps two tunings apart."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from twinchart.errors import InputError, TwinchartError
from twinchart.store import write_whole

FORMAT = 1
RECORD = "tuning.json"
STATE = "checkpoint.pt"
_LOCK = ".tuning.lock"

Record = dict[str, Any]


@contextmanager
def hold_folder(folder: Path, asked: Mapping[str, Any]) -> Iterator[Record]:
    """Give the record of this very tuning, new or resumed. `asked` is all that decides its outcome."""
    from filelock import FileLock, Timeout

    _stored(folder, asked)
    folder.mkdir(0o700, parents=True, exist_ok=True)  # weights can retain what they were trained on
    try:
        with FileLock(folder / _LOCK, timeout=0):
            yield _stored(folder, asked) or {"format": FORMAT, **asked}
    except Timeout:
        raise TwinchartError(
            f"Another process is tuning in {folder}. Wait for it to end, or choose another --out."
        ) from None


def write_record(folder: Path, record: Record) -> None:
    write_whole(folder / RECORD, json.dumps(record, indent=1) + "\n")


def _stored(folder: Path, asked: Mapping[str, Any]) -> Record | None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give --out a folder.")
    if not (folder / RECORD).exists():
        if folder.exists() and any(path.name not in (_LOCK, f".{RECORD}.part") for path in folder.iterdir()):
            raise InputError(f"{folder} is in use: it holds other files. Give --out a new or empty folder.")
        return None
    try:
        record: Record = json.loads((folder / RECORD).read_bytes())
        is_newer = record["format"] > FORMAT
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{folder / RECORD} is damaged. Choose another --out.") from None
    if is_newer:
        raise InputError(f"{folder} is from a newer twinchart. Upgrade twinchart, or choose another --out.")
    if "best_step" not in record and not (folder / STATE).exists():
        return None  # nothing was learned, so nothing is lost
    if differing := list(_differences(asked, record)):
        raise InputError(
            f"{folder} is in use: it holds a tuning that differs in {', '.join(differing)}. Resume it as it "
            "began, or choose another --out."
        )
    return record


def _differences(asked: Mapping[str, Any], stored: Mapping[str, Any]) -> Iterator[str]:
    for key, value in asked.items():
        if key == "tuning":
            yield from (
                f"`tuning.{name}`" for name in value if stored[key].get(name, value[name]) != value[name]
            )
        elif stored.get(key) != value:
            yield f"its {key}"


def model_card(record: Record) -> str:
    """In place of peft's, which is a blank form."""
    return f"""---
library_name: peft
tags: [lora, twinchart]
---

A LoRA adapter that twinchart trained for the task `{record["task"]}`. It is not a medical device.

`{RECORD}` has its base model, prompts and settings. `changes.html` compares it with its base on patients that
it has not seen. Its weights were trained on patients' notes, and may retain some of what those say.
"""
