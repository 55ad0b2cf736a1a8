"""Render a checkpoint's chat template without transformers, which takes seconds to import."""

import json
import re
from pathlib import Path
from typing import Any

from jinja2.sandbox import ImmutableSandboxedEnvironment

from twinchart.models.hf.answer_start import find_answer_start
from twinchart.models.hf.checkpoint import Checkpoint, template_folder

_TRAINING_TAG = re.compile(r"(\{%[-+]?\s*(?:end)?)generation(?=\s*[-+]?%\})")


def prompt_identity(checkpoint: Checkpoint) -> tuple[str, ...]:
    """What is added to the template's prompt before a label. Empty where nothing is."""
    folder = template_folder(checkpoint)
    try:
        source = _source(folder)
        return identity_of(source) if source else ()
    except Exception:  # transformers may yet render it, and so nothing is known of the prompt
        return ("unknown",)


def identity_of(source: str) -> tuple[str, ...]:
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.filters["tojson"] = lambda value, **_: json.dumps(value)
    given = {"strftime_now": str, "bos_token": "", "eos_token": "", "tools": None, "documents": None}
    template = environment.from_string(_TRAINING_TAG.sub(r"\1with", source), given)
    start = find_answer_start(lambda messages, **options: template.render(messages=messages, **options))
    return start.identity


def _source(folder: Path) -> str:
    if (file := folder / "chat_template.jinja").is_file():
        return file.read_text(encoding="utf-8")
    config = folder / "tokenizer_config.json"
    stated: Any = json.loads(config.read_bytes()).get("chat_template") if config.is_file() else None
    if isinstance(stated, list):
        stated = {each["name"]: each["template"] for each in stated}
    return str((stated["default"] if isinstance(stated, dict) else stated) or "")
