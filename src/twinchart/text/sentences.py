"""Split text into sentences, by rules that each kind of text can adjust.

Stored twins and readings depend on where a sentence ends, so a caller's settings must stay as they are.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class SentenceSplitter:
    """A sentence ends at a line break, or at one of `stops` unless that closes one of `abbreviations`.

    `gap` is a regex for what must follow a stop, and `also` one for anything else that ends a sentence.
    """

    def __init__(
        self, *, stops: str = ".!?", abbreviations: Sequence[str] = (), gap: str = r"(?=\s|$)", also: str = ""
    ) -> None:
        unabbreviated = "".join(rf"(?<!\b{re.escape(word)})" for word in abbreviations)
        self.boundary = re.compile(rf"{unabbreviated}[{stops}]{gap}|\n" + (f"|{also}" if also else ""))

    def sentences(self, text: str, *, join_stray_stops: bool = False) -> Iterator[Sentence]:
        """Each with its stop. A stop that stands alone, as in scanned text, can join the next sentence."""
        start = 0
        for end in [*(found.end() for found in self.boundary.finditer(text)), len(text)]:
            piece = text[start:end].lstrip()
            if join_stray_stops and piece in (".", "!", "?") and end < len(text):
                continue
            if piece:
                yield Sentence(end - len(piece), piece.rstrip())
            start = end

    def first(self, text: str) -> str:
        """Up to the first boundary."""
        return self.boundary.split(text, maxsplit=1)[0]

    def last(self, text: str) -> str:
        """From the last boundary on."""
        return self.boundary.split(text)[-1]
