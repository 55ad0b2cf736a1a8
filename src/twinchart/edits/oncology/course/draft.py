"""A chart that is being rewritten, sentence by sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from twinchart.core.case import Case
from twinchart.core.twin import Change, Twin, Update
from twinchart.edits.adding import ending_with
from twinchart.edits.oncology.cancer import FAMILY
from twinchart.edits.oncology.course.rules import Rule, sealed, unsealed
from twinchart.edits.prose import extend_right, shared_ends
from twinchart.text.sentences import SentenceSplitter

_SPLITTER = SentenceSplitter(abbreviations=("Dr", "vs"))
_GAP_AFTER = re.compile(r"[ \t]*")
_LINE_END = re.compile(r"\r?\n?")


@dataclass(frozen=True, slots=True)
class _Sentence:
    section: str
    start: int
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Draft:
    case: Case
    sentences: tuple[_Sentence, ...]

    @classmethod
    def of(cls, case: Case) -> "Draft":
        return cls(case, tuple(s for name, text in case.sections.items() for s in _sentences(name, text)))

    @property
    def text(self) -> str:
        """One sentence a line."""
        return "\n".join(sentence.new for sentence in self.sentences)

    def rewritten(self, *rules: Rule) -> "Draft":
        sentences = self.sentences
        for rule in rules:
            sentences = tuple(s if (new := rule(s.new)) == s.new else replace(s, new=new) for s in sentences)
        return Draft(self.case, sentences)

    def twin(self, update: Update, ending: str = "") -> Twin:
        changes = tuple(self._changes())
        if not ending:
            return Twin(changes, update=update)
        # The gap before the ending suits the chart as changed, which may have lost its last sentence.
        changed = Twin(changes).apply(self.case)
        name, text = list(changed.sections.items())[-1]
        added = ending_with(ending, changed).changes[0].text if text[-1:].strip() else ending
        end = len(self.case.sections[name])
        return Twin((*changes, Change(name, end, end, added)), update=update)

    def _changes(self) -> Iterator[Change]:
        reached = dict.fromkeys(self.case.sections, 0)
        for sentence in self.sentences:
            if unsealed(sentence.new) != unsealed(sentence.old):
                change = _change(sentence, self.case.sections[sentence.section], reached[sentence.section])
                reached[sentence.section] = change.end
                yield change


@lru_cache(maxsize=256)
def _sentences(section: str, text: str) -> tuple[_Sentence, ...]:
    own = sealed(text) if re.match("family", section, re.I) else FAMILY.sub(lambda m: sealed(m[0]), text)
    return tuple(
        _Sentence(section, s.start, s.text, s.text) for s in _SPLITTER.sentences(own, join_stray_stops=True)
    )


def _change(sentence: _Sentence, text: str, reached: int) -> Change:
    start, end = sentence.start, sentence.start + len(sentence.old)
    if not sentence.new:
        end = extend_right(_GAP_AFTER, text, end)
        if text[start - 1 : start] in ("", "\n"):
            end = extend_right(_LINE_END, text, end)
        elif text[end : end + 1] in ("", "\n") and start > reached and text[start - 1] == " ":
            start -= 1
        return Change(sentence.section, start, end, "")
    old, new = (re.findall(r"\w+|\W", part) for part in (text[start:end], unsealed(sentence.new)))
    head, tail = shared_ends(old, new)
    return Change(
        sentence.section,
        start + len("".join(old[:head])),
        end - len("".join(old[len(old) - tail :])),
        "".join(new[head : len(new) - tail]),
    )
