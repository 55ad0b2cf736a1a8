"""Label probabilities, from the alternatives that a server lists for each token of a reply.

Chat APIs cannot be made to continue "ESI-", so the model writes it, and the token after it is scored.
"""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from twinchart.core.request import Request
from twinchart.models.hosted.response import dig

_UNLISTED = -9999
"""What OpenAI gives as the log-probability of a token outside its top 20."""
_DECORATION = re.compile(r"""[\s*_`#"'-]+""")
_OPENING_TOKENS = 16


class Scores(NamedTuple):
    written: str
    logprobs: dict[str, float]
    """A label that the server did not list is left out: its probability is unknown, and not zero."""


def score_labels(tokens: Sequence[Any], request: Request) -> Scores | None:
    """None unless the reply opens with a label that is one token. A later one may be mere reasoning."""
    pieces = [str(dig(token, "token") or "") for token in tokens]
    # A bare label counts only as the whole reply: "3 resources, so ESI-2" does not mean 3.
    is_bare = _plain("".join(pieces)).rstrip(".") in map(_plain, request.labels)
    prefix = "" if is_bare else _plain(request.answer_prefix)
    answers = {prefix + _plain(label): label for label in request.labels}
    for at, piece in enumerate(pieces[:_OPENING_TOKENS]):
        before = _plain("".join(pieces[:at]))
        if not prefix.startswith(before):
            return None
        if written := answers.get(before + _plain(piece)):
            runs_on = re.match(r"[^\W_]|[.,]\d", "".join(pieces[at + 1 : at + 3]))
            logprobs = _alternatives(tokens[at], before, answers)
            return Scores(written, logprobs) if logprobs and not runs_on else None
    return None


def _alternatives(token: Any, before: str, answers: dict[str, str]) -> dict[str, float]:
    """Spellings of one label, such as "3" and " 3", add up."""
    listed = dig(token, "top_logprobs")
    options = [token, *listed] if isinstance(listed, list) else [token]
    by_spelling = {str(dig(option, "token")): dig(option, "logprob") for option in options}
    found: dict[str, list[float]] = {}
    for spelling, logprob in by_spelling.items():
        label = answers.get(before + _plain(spelling))
        if label and isinstance(logprob, int | float) and _UNLISTED < logprob < 1:
            found.setdefault(label, []).append(logprob)
    return {label: _log_sum(logprobs) for label, logprobs in found.items()}


def _log_sum(logprobs: list[float]) -> float:
    best = max(logprobs)
    return best + math.log(sum(math.exp(logprob - best) for logprob in logprobs))


def _plain(text: str) -> str:
    return _DECORATION.sub("", text).casefold()
