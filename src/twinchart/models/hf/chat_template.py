"""Where a chat template starts the answer, found by comparing its prompt with a finished turn.

A fingerprint needs this too, so a template can be rendered without transformers, which is slow to import.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

from jinja2.sandbox import ImmutableSandboxedEnvironment

from twinchart.models.hf.checkpoint import Checkpoint, template_folder
from twinchart.text.thinking import OF_ANSWER, without_thinking

Render = Callable[..., str]
"""Takes the messages, and the template's variables by name."""

_USER = {"role": "user", "content": "NOTE"}
_ANSWER = {"role": "assistant", "content": "ANSWER"}
_THOUGHT = dict.fromkeys(("reasoning_content", "reasoning", "thinking"), "THOUGHT")
_MARKER = re.compile(r"[<\[◁][^\s<>\[\]]{1,40}[>\]▷]")
_PLAIN_TAG = re.compile(r"([<\[◁])([\w:]+[>\]▷])(\s*)")

_TRAINING_TAG = re.compile(r"(\{%[-+]?\s*(?:end)?)generation(?=\s*[-+]?%\})")


@dataclass(frozen=True)
class AnswerStart:
    ending: str
    """What the template writes after the user's message, with its thinking switched off."""
    before_label: str
    """The same, carried on to where the answer itself starts."""
    opened: str
    """The marker of thinking that a prompt for a written answer leaves open, if any."""

    @property
    def identity(self) -> tuple[str, ...]:
        """Empty where the template's own prompt is scored."""
        return () if self.before_label == self.ending else (self.before_label,)


def find_answer_start(render: Render, **thinking: bool | str) -> AnswerStart:
    def after_note(**options: bool | str) -> str:
        return render([_USER], add_generation_prompt=True, **options).rpartition("NOTE")[2]

    def before(answer: dict[str, str], **options: bool) -> str:
        try:
            text = render([_USER, answer], add_generation_prompt=False, **options)
        except Exception:  # a template may raise anything at a turn that it does not expect
            return ""
        return text.rpartition("NOTE")[2].rpartition("ANSWER")[0]

    ending, finished = after_note(enable_thinking=False), before(_ANSWER, enable_thinking=False)
    before_label = _before_label(ending, finished, before(_ANSWER | _THOUGHT))
    return AnswerStart(ending, before_label, _left_open(after_note(**thinking), finished))


def _before_label(ending: str, finished: str, thought: str) -> str:
    opened = _left_open(ending, finished)
    if finished.startswith(ending) and not without_thinking(finished)[1]:
        added = finished.removeprefix(ending)
        # It closes the thinking, or is a channel's header. An empty block of thinking alone is not needed.
        if _MARKER.search(added) and (
            opened or without_thinking(added)[0].strip() or not _opens_thinking(added)
        ):
            return finished
    if not opened:
        return ending
    if thought.startswith(ending) and "THOUGHT" in thought:
        return thought.replace("THOUGHT", "")
    # The template drops the thinking of finished turns, so it never shows how to close it.
    if tag := _PLAIN_TAG.fullmatch(opened):
        return f"{ending}{tag[3]}{tag[1]}/{tag[2]}\n\n"
    return ending.removesuffix(opened)


def _left_open(ending: str, finished: str) -> str:
    """The end of a prompt, from a marker that it opens: a known one, or one that finished turns lack."""
    markers = list(_MARKER.finditer(ending))
    if without_thinking(ending)[1]:
        starts = (marker.start() for marker in reversed(markers))
        return next((ending[at:] for at in starts if without_thinking(ending[at:])[1]), "")
    extra = [marker for marker in markers if marker[0] not in finished and not OF_ANSWER.search(marker[0])]
    is_unknown = without_thinking(ending)[0] == ending
    return ending[extra[0].start() :] if finished and is_unknown and len(extra) == 1 else ""


def _opens_thinking(text: str) -> bool:
    """Whether the text's first marker opens thinking."""
    first = _MARKER.search(text)
    return first is not None and without_thinking(first[0])[1]


def prompt_identity(checkpoint: Checkpoint) -> tuple[str, ...]:
    """What is added to the template's prompt before a label. Empty where nothing is."""
    folder = template_folder(checkpoint)
    try:
        source = template_source(folder)
        return find_answer_start(_renderer(source)).identity if source else ()
    except Exception:  # transformers may yet render it, and so nothing is known of the prompt
        return ("unknown",)


def template_source(folder: Path) -> str:
    if (file := folder / "chat_template.jinja").is_file():
        return file.read_text(encoding="utf-8")
    # A multimodal checkpoint may keep it for its processor alone.
    config = (
        folder / "chat_template.json"
        if (folder / "chat_template.json").is_file()
        else folder / "tokenizer_config.json"
    )
    stated: Any = json.loads(config.read_bytes()).get("chat_template") if config.is_file() else None
    if isinstance(stated, list):
        stated = {each["name"]: each["template"] for each in stated}
    return str((stated["default"] if isinstance(stated, dict) else stated) or "")


class Thinking(Enum):
    NEVER = auto()
    SWITCHED = auto()
    ALWAYS = auto()


def thinking_of(checkpoint: Checkpoint) -> Thinking:
    """Whether the model thinks before a written answer, by its template."""
    with suppress(Exception):  # as in `prompt_identity`
        render = _renderer(template_source(template_folder(checkpoint)))
        on, off = (
            render([_USER], add_generation_prompt=True, enable_thinking=switch) for switch in (True, False)
        )
        if on != off and not without_thinking(off)[1]:
            return Thinking.SWITCHED
        if find_answer_start(render).identity:
            return Thinking.ALWAYS
    return Thinking.NEVER


def _renderer(source: str) -> Render:
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.filters["tojson"] = lambda value, **_: json.dumps(value)
    given = {"strftime_now": str, "bos_token": "", "eos_token": "", "tools": None, "documents": None}
    template = environment.from_string(_TRAINING_TAG.sub(r"\1with", source), given)
    return lambda messages, **options: template.render(messages=messages, **options)
