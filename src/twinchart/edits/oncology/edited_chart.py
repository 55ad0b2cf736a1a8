"""Rewrite a chart sentence by sentence, by rules.

New words, and words about relatives, are masked: held as private-use characters, which no rule or guard can
read. So a guard that reads the result sees exactly what is left of the patient's original chart.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from twinchart.core import Case, Change, Twin
from twinchart.edits.adding import ending_with
from twinchart.oncology.notes import masked, sentences_of, unmasked
from twinchart.oncology.record import ChartRecord
from twinchart.text.prose import article_for, capitalized, extend_right, shared_ends, words

_GAP_AFTER = re.compile(r"[ \t]*")
_LINE_END = re.compile(r"\r?\n?")

SentenceRule = Callable[[str], str]

MUST_STAY = words(
    r"\w*carcinoma|cancer|melanoma|n?sclc|tnbc|stage|[cp]?T[1-4]\w*|\d+[ -]?(?:year|yo|y/o)\S*|ecog|her-?2\w*"
    r"|(?-i:ER|PR|ALK|EGFR|MS[IS]|[dp]?MMR)|[kn]?ras|braf|pd-?l1|receptors?|mismatch|microsatellite|grade"
)
"""What a clause must not take with it when it is dropped."""
SUBJECT = r"(?:(?:she|he|it|the (?:patient|tumou?r|cancer|disease)|patient|pt|who|which) )?"
_LABEL = re.compile(r"(?:[-*] )?(?:[\w /-]{1,40}: +)?")
_AND = r"(?:,? and|[,;])"
_DEPENDENT_PHRASE = re.compile(r"(?:with|who|which|awaiting|metastatic to)\b", re.IGNORECASE)
_NO_SPACE = chr(0xF0000)
_CLAUSE_BREAK = re.compile(
    r"([,;] +(?:and |but |with )?(?![^()]{0,80}\))| (?:and|but) (?=(?:has|is|no|she|he)\b))"
)


@dataclass(frozen=True, slots=True)
class _EditedSentence:
    section: str
    start: int
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class EditedChart:
    case: Case
    sentences: tuple[_EditedSentence, ...]

    @classmethod
    def of(cls, record: ChartRecord) -> "EditedChart":
        sentences = (one for note in record.notes for one in sentences_of(note))
        return cls(record.case, tuple(_EditedSentence(*one, one.text) for one in sentences))

    @property
    def text(self) -> str:
        """One sentence a line."""
        return "\n".join(sentence.new for sentence in self.sentences)

    def rewritten(self, *rules: SentenceRule) -> "EditedChart":
        sentences = self.sentences
        for rule in rules:
            sentences = tuple(s if (new := rule(s.new)) == s.new else replace(s, new=new) for s in sentences)
        return EditedChart(self.case, sentences)

    def twin(self, ending: str = "") -> Twin:
        changes = tuple(self._changes())
        if not ending:
            return Twin(changes)
        # The gap before the ending suits the chart as changed, which may have lost its last sentence.
        changed = Twin(changes).apply(self.case)
        name, text = list(changed.sections.items())[-1]
        added = ending_with(ending, changed).changes[0].text if text[-1:].strip() else ending
        end = len(self.case.sections[name])
        return Twin((*changes, Change(name, end, end, added)))

    def _changes(self) -> Iterator[Change]:
        reached = dict.fromkeys(self.case.sections, 0)
        for sentence in self.sentences:
            if unmasked(sentence.new) != unmasked(sentence.old):
                change = _change(sentence, self.case.sections[sentence.section], reached[sentence.section])
                reached[sentence.section] = change.end
                yield change


def _change(sentence: _EditedSentence, text: str, reached: int) -> Change:
    start, end = sentence.start, sentence.start + len(sentence.old)
    if not sentence.new:
        end = extend_right(_GAP_AFTER, text, end)
        if text[start - 1 : start] in ("", "\n"):
            end = extend_right(_LINE_END, text, end)
        elif text[end : end + 1] in ("", "\n") and start > reached and text[start - 1] == " ":
            start -= 1
        return Change(sentence.section, start, end, "")
    old, new = (re.findall(r"\w+|\W", part) for part in (text[start:end], unmasked(sentence.new)))
    head, tail = shared_ends(old, new)
    return Change(
        sentence.section,
        start + len("".join(old[:head])),
        end - len("".join(old[len(old) - tail :])),
        "".join(new[head : len(new) - tail]),
    )


def replaces(old: re.Pattern[str], new: str) -> SentenceRule:
    """The rule that puts `new` for `old`. The group `keep`, if there is one, stays in front."""
    with_article = re.compile(rf"(?P<article>\b[Aa]n? )?(?P<old>{old.pattern})", old.flags)

    def one(found: re.Match[str]) -> str:
        kept, was = found.groupdict().get("keep") or "", found["old"]
        capital = was[:1].isupper() and (found.start("old") == 0 or was[1:2].islower())
        text = kept + (_capital(new) if capital and not kept else new)
        return _article(found["article"], text) + masked(text)

    return lambda sentence: with_article.sub(one, sentence)


def removes(old: re.Pattern[str]) -> SentenceRule:
    """The rule that takes out an adjective or an item of a list, where what is left still reads."""
    in_place = re.compile(
        rf"(?:(?P<before>{_AND} )|(?P<article>\ban? ))?"
        rf"(?P<old>{old.pattern})(?P<after>{_AND}? )?(?P<next>.?)",
        old.flags,
    )

    def one(found: re.Match[str]) -> str:
        before, after, following = found["before"] or "", found["after"] or "", found["next"]
        lead = found.string[: found.start()]
        if not lead and not found["article"]:
            return following.upper() if after else following.strip(".?")
        if after == " ":
            return before + _article(found["article"], following) + following
        if before:
            return (before if before == ", " and after else after) + following
        if lead.endswith(": ") and after:
            return following
        return _NO_SPACE + after + following if _DEPENDENT_PHRASE.match(found["old"]) else found[0]

    return lambda sentence: in_place.sub(one, sentence).replace(" " + _NO_SPACE, "").replace(_NO_SPACE, "")


def drops_sentence(about: re.Pattern[str], unless: re.Pattern[str]) -> SentenceRule:
    return lambda sentence: "" if about.search(sentence) and not _must_stay(sentence, unless) else sentence


def drops_clauses(about: re.Pattern[str], unless: re.Pattern[str]) -> SentenceRule:
    """The rule that takes out each clause `about` something, `unless` it also holds a fact that must stay."""

    def rule(sentence: str) -> str:
        if not about.search(sentence):
            return sentence
        head = sentence[: extend_right(_LABEL, sentence, 0)]
        body = sentence[len(head) :].rstrip(".?")
        pieces = ["", *_CLAUSE_BREAK.split(body)]
        kept = [
            (joint, clause)
            for joint, clause in zip(pieces[::2], pieces[1::2], strict=True)
            if not about.search(clause) or _must_stay(clause, unless)
        ]
        if not kept or not about.search(body):
            return sentence if _must_stay(body if kept else head, unless) else ""
        first = _capital(kept[0][1]) if kept[0][0] and not head else kept[0][1]
        rest = "".join(joint + clause for joint, clause in kept[1:])
        return head + first + rest + sentence[len(head) + len(body) :]

    return rule


def _must_stay(text: str, fact: re.Pattern[str]) -> bool:
    return bool(fact.search(text)) or unmasked(text) != text


def _article(old: str | None, before: str) -> str:
    return article_for(old, before) + " " if old else ""


def _capital(text: str) -> str:
    """Leaves "pT2" and its like as they are."""
    return text if text[1:2].isupper() else capitalized(text)
