"""A text as tokens and sentences, and the few words on each side of a token.

Rules see a text only through these windows, whose size is fixed. That keeps the time linear for any text.

Sentences end between tokens here, and not where `text.sentences` would end them: whether a full stop ends
one depends on the tokens before it, as in "Ms." and "John F.", and a wrapped line ends none.
"""

import re

from twinchart.edits.sex.vocabulary import closing, first_names, opening, whole

WINDOW = 12
LONGEST_WORD = 40
_TOKEN = re.compile(
    r"""
      (?:https?://|www\.)\S+                # an address is one token, so that no word is found in it
    | (?<![\w.])[\w.]{1,40}@[\w.]+
    | [^\W\d_]+ (?:(?<=n)['\u2019]t\b)?
    | (?<=\w) ['\u2019] (?:s|m|d|ve|ll|re) \b
    | \d+ (?:\.\d+)?
    | (?<!\w)- | -(?!\w)                    # a hyphen inside a compound is no token
    | (?: \n (?![a-z]) | (?<![a-z,])\n )    # nor is the line break of a wrapped sentence,
      (?! [ ]{1,4} is[ ]an?[ ] )            # or one that a template leaves after a name
    | _{2,}                                 # a name that was blanked out
    | [^\w\s*-]                             # nor is Markdown's emphasis
    """,
    re.VERBOSE,
)
_STOPS = frozenset(".!?\n")
_ABBREVIATIONS = frozenset({"mr", "mrs", "dr", "prof", "st", "y", "o", "yr", "vs", "approx"})


class Passage:
    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: list[tuple[int, int]] = []
        self.words: list[str] = []
        """Each token in lower case. A sentence's closing mark is left out."""
        self.sentence: list[int] = []
        """The number of each token's sentence."""
        self.quoted: list[bool] = []
        self._starts = [0]
        in_quotes = False
        for found in _TOKEN.finditer(text):
            word = found[0][:LONGEST_WORD].lower().replace("\u2019", "'")
            if word in _STOPS:
                in_quotes = in_quotes and word != "\n"
                if len(self.words) > self._starts[-1] and not (word == "." and self._abbreviated()):
                    self._starts.append(len(self.words))
                continue
            if word in '"\u201c\u201d':
                # A mark straight after a digit is inches.
                in_quotes = not in_quotes and not text[found.start() - 1 : found.start()].isalnum()
                word = '"'
            self.spans.append(found.span())
            self.words.append(word)
            self.sentence.append(len(self._starts) - 1)
            self.quoted.append(in_quotes)
        self._starts.append(len(self.words))

    def _abbreviated(self) -> bool:
        last = len(self.words) - 1
        if self.words[last] == "ms":
            return self.written(last) == "Ms" or last == self._starts[-1]
        if self.words[last] == "mr":
            return self.written(last) != "MR" or last == self._starts[-1]
        middle_initial = len(self.words[last]) == 1 and self.word(last, -1) in first_names()
        return middle_initial or self.words[last] in _ABBREVIATIONS

    def written(self, at: int) -> str:
        start, end = self.spans[at]
        return self.text[start:end]

    def word(self, at: int, step: int) -> str:
        """The word `step` tokens away, or "" where the sentence ends first."""
        other = at + step
        if 0 <= other < len(self.words) and self.sentence[other] == self.sentence[at]:
            return self.words[other]
        return ""

    def hyphenated(self, at: int) -> bool:
        """Whether a hyphen joins this token to the next."""
        end = self.spans[at][1]
        return self.text[end : end + 1] == "-" and self.text[end + 1 : end + 2].isalnum()

    def numbered(self, at: int) -> bool:
        """Whether digits, which are a token of their own, come straight after this one."""
        end = self.spans[at][1]
        return self.text[end : end + 1].isdecimal()

    def before(self, at: int) -> str:
        start = self._starts[self.sentence[at]]
        if at - start > WINDOW:
            return " ".join(["...", *self.words[at - WINDOW : at]])
        return " ".join(self.words[start:at])

    def after(self, at: int) -> str:
        end = self._starts[self.sentence[at] + 1]
        return " ".join(self.words[at + 1 : min(end, at + 1 + WINDOW)])

    def is_a(self, at: int, cue: str) -> bool:
        """Whether the cue starts at this token."""
        return opening(cue).match(f"{self.words[at]} {self.after(at)}".rstrip()) is not None

    def preceded_by(self, at: int, cue: str) -> bool:
        return closing(cue).search(self.before(at)) is not None

    def followed_by(self, at: int, cue: str) -> bool:
        return opening(cue).match(self.after(at)) is not None

    def spells(self, start: int, stop: int, cue: str) -> bool:
        """Whether the tokens `[start:stop]` are the cue and no more, in the sentence of their neighbours."""
        if stop - start > WINDOW or self.sentence[start - 1] != self.sentence[stop]:
            return False
        return whole(cue).fullmatch(" ".join(self.words[start:stop])) is not None
