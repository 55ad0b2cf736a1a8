"""Read a level from a reply. A reply that is not clear is unusable, never a guess."""

import re
from collections.abc import Callable, Sequence

from twinchart.models.model import Failure
from twinchart.tasks.task import Decision


def numbered_reader(levels: Sequence[str]) -> Callable[[str], Decision]:
    def read(reply: str) -> Decision:
        found = re.fullmatch(r"(?:ESI\W*)?(\d+)\.?", reply.strip(), re.IGNORECASE)
        if not found:
            return Failure.AMBIGUOUS
        return found[1] if found[1] in levels else Failure.OUT_OF_RANGE

    return read
