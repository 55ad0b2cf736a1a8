"""Several samples, or several raters, come to one decision."""

from collections import Counter
from collections.abc import Sequence

from twinchart.core import Decision, Failure


def majority(votes: Sequence[Decision]) -> Decision:
    """The level that more than half gave. A tie is unusable, as is a vote that its failures could turn."""
    leader, count = Counter(votes).most_common(1)[0]
    if count > len(votes) / 2:
        return leader
    # An answer that is still to come may settle it.
    return next(
        (failure for failure in (Failure.MISSING, Failure.ERROR) if failure in votes), Failure.AMBIGUOUS
    )
