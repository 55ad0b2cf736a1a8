"""A user's function as the reader of a reply."""

from collections.abc import Callable

from twinchart.core import Failure, Reply
from twinchart.user_code import as_reply, where_raised


def read_by(function: Callable[[str], object], text: str) -> Reply:
    """What it gives, as the text that the question's type then reads."""
    try:
        value = function(text)
    except Exception as error:
        return Reply(failure=Failure.ERROR, detail=f"the reader's {where_raised(error)}")
    if value is None:
        return Reply(failure=Failure.AMBIGUOUS, detail="the reader gave None")
    return Reply(as_reply(value), method="a Python function")
