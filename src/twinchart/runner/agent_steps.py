"""An agent's paid steps are stored as replies of their own, so that a resumed run goes on where it was."""

import json
from dataclasses import astuple, replace

from twinchart.core import Call, Failure, Reply


def packed(reply: Reply) -> Reply:
    """With its native calls in its text, since the store has no other place for them."""
    return replace(reply, text=json.dumps([reply.text, reply.verbatim, list(map(astuple, reply.calls))]))


def unpacked(stored: Reply) -> Reply | None:
    """None where the step is still to be asked."""
    if stored.failure in (Failure.MISSING, Failure.ERROR):
        return None
    text, verbatim, calls = json.loads(stored.text)
    return replace(stored, text=text, verbatim=verbatim, calls=tuple(Call(*call) for call in calls))
