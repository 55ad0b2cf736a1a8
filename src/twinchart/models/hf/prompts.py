"""Requests to tokens, through the model's own chat template."""

import re
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any

from jinja2 import TemplateError
from transformers import PreTrainedTokenizerBase
from transformers.utils.chat_template_utils import mark_control_tokens

from twinchart.core import Request
from twinchart.models.hf.chat_template import find_answer_start
from twinchart.models.hf.labels import Continuation, Tokens, split_labels

_PLAIN_LAYOUT = "{{ messages | map(attribute='content') | join('\n\n') }}{{ '\n\nAnswer:\n' }}"
_TODAY = re.compile(r"""strftime_now\(\s*(["'])(.*?)\1\s*\)""")
_FIXED_DAY = date(2025, 1, 1)
_PROBE = Request("", None, 1, "INSTRUCTIONS", "NOTE")


class Prompts:
    def __init__(self, tokenizer: PreTrainedTokenizerBase, **thinking: bool | str) -> None:
        """`thinking` are the template's variables for a written answer."""
        self._thinking = thinking
        self._tokenizer = tokenizer
        self._template = _template(tokenizer)
        self._control = _control_tokens(tokenizer, self._template)
        self._has_system_role = self._shows_system_message()
        self._start = find_answer_start(self._apply, **thinking)
        self._closing = self._find_closing()
        self._encode_ending = lru_cache(maxsize=1024)(self._encode)

    def for_writing(self, request: Request) -> Tokens:
        return self._encode(self._render(request, **self._thinking))

    def whole_reply(self, written: str) -> str:
        """With the marker that the prompt opened, so that thinking which never closes is not read."""
        return self._start.opened + written

    def for_scoring(self, request: Request) -> dict[str, Continuation]:
        """Each label, tokenized together with the prompt and the answer's prefix."""
        text = self._before_label(request)
        head: Tokens = ()
        encode = self._encode
        if self._closing and text.endswith(self._closing):
            # No token spans a control token, so only the text from the last one on is tokenized per label.
            head = self._encode(text)[: -len(self._encode_ending(self._closing))]
            text, encode = self._closing, self._encode_ending
        text += request.answer_prefix
        answered = {label: head + encode(text + label) for label in request.labels}
        return split_labels(head + encode(text), answered)

    def closed(self, label: Continuation) -> Continuation:
        """The label, and then the end of the reply."""
        end = self._tokenizer.eos_token_id
        return replace(label, tokens=(*label.tokens, end)) if isinstance(end, int) else label

    def _encode(self, text: str) -> Tokens:
        # The template writes the BOS token where the model wants one.
        encoded = self._tokenizer(text, add_special_tokens=False, sanitize_control_tokens=True)
        return tuple(encoded["input_ids"])

    def _before_label(self, request: Request) -> str:
        """A label comes straight away, so the thinking is switched off, or else closed."""
        text = self._render(request, enable_thinking=False)
        if not text.endswith(self._start.ending):
            return text
        return text.removesuffix(self._start.ending) + self._start.before_label

    def _render(self, request: Request, **options: bool | str) -> str:
        if request.system and not self._has_system_role:
            request = replace(request, system="", user=f"{request.system}\n\n{request.user}")
        return self._apply(request.messages, add_generation_prompt=True, **options)

    def _apply(self, messages: list[dict[str, str]], **options: Any) -> str:
        # Marked control tokens are encoded as text: a note cannot end its own turn.
        marked = mark_control_tokens(messages, self._control)
        text = self._tokenizer.apply_chat_template(
            marked, chat_template=self._template, tokenize=False, **options
        )
        return str(text)

    def _shows_system_message(self) -> bool:
        """Some templates refuse a system message, and some drop it without a word."""
        try:
            return "INSTRUCTIONS" in self._apply(_PROBE.messages, add_generation_prompt=True)
        except TemplateError:
            return False

    def _find_closing(self) -> str:
        """What the template writes from its last control token on, if that follows the user's message."""
        _, shown, ending = self._before_label(_PROBE).rpartition("NOTE")
        if not shown:
            raise ValueError("its chat template does not show the user's message")
        starts = [match.start() for match in self._control.finditer(ending)]
        return ending[starts[-1] :] if starts else ""


def _template(tokenizer: PreTrainedTokenizerBase) -> str:
    if not tokenizer.chat_template:
        adds_bos = tokenizer.encode("level")[0] == tokenizer.bos_token_id
        return ("{{ bos_token }}" if adds_bos else "") + _PLAIN_LAYOUT
    # A template that states today's date would give a resumed run other prompts than its first half had.
    return _TODAY.sub(lambda call: repr(_FIXED_DAY.strftime(call[2])), tokenizer.get_chat_template())


def _control_tokens(tokenizer: PreTrainedTokenizerBase, template: str) -> re.Pattern[str]:
    """Matches the special tokens, and any other added token that the template writes, such as <think>."""
    tokens = [
        token.content
        for token in tokenizer.added_tokens_decoder.values()
        if token.special or (token.content in template and not token.content.isspace())
    ]
    return re.compile("|".join(map(re.escape, sorted(tokens, key=len, reverse=True))) or "(?!)")
