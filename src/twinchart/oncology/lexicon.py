"""The treatments that can be read, their classes, and where a text names them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Self

from twinchart.errors import InputError, unknown
from twinchart.plan.treatments import Treatment
from twinchart.text.prose import pattern
from twinchart.text.word_lists import word_list

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_WITHIN_A_NAME = re.compile(r"[-/' ]?")
# Too wide to say what a plan is
_BROAD = frozenset({"systemic-therapy", "targeted-therapy"})
_INACTIVE = frozenset(
    {"biomarker-testing", "genetic-testing", "recurrence-score"}
    | {"surveillance", "clinical-trial", "supportive-care"}
)
JOINER = re.compile(r"\s(?:and|or|plus|with|followed by|then)\s|\s?\+\s|\s/\s", re.IGNORECASE)
_MARKER = r"""(?:her-?2|erbb2|er|pr|pd-?l1|egfr|alk|ros1|[kn]?ras|braf|msi|d?mmr|brca[12]?|hrd
    |kit|ntrk|pik3ca|esr1|receptor
    |(?:bio)?markers?|molecular|genomic|mutation(?:al)?|mismatch repair|microsatellite(?: instability)?)"""
MARKER_TEST = pattern(
    rf"""(?i)\b(?:{_MARKER}(?: status| ihc| fish)?[ ]
    (?:(?:re-?)?test(?:ing|s)?|assays?|analysis|panel
    |(?:immunohistochemistry|ihc|f?ish|staining|sequencing)(?![ :(]*(?:is |was |show|\d|pos|neg|ampl|non|not))
    |(?:should|must|needs to) be (?:tested|checked
    |determined))
    |(?:(?:re-?)?test(?:ing)?|obtain|order|check|repeat|determine|send|request|await)
    (?: for| the| of| tumou?r| tissue| her| his){{0,3}} {_MARKER})\b(?!-?(?:positive|negative))"""
)

_Stems = tuple[str, ...]


class NameMatch(NamedTuple):
    start: int
    end: int
    names: tuple[str, ...]
    """Several for a regimen."""


class _Spelling(NamedTuple):
    names: tuple[str, ...]
    capitals: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    cancers: tuple[str, ...]
    _parents: dict[str, str | None] = field(default_factory=dict)
    _fits: dict[str, frozenset[str]] = field(default_factory=dict)
    _spellings: dict[_Stems, _Spelling] = field(default_factory=dict)
    _beginnings: set[_Stems] = field(default_factory=set)

    @classmethod
    def with_own(cls, own: Sequence[Treatment] = ()) -> "Lexicon":
        """The built-in lexicon, and a plan's additions to it."""
        return _built_in().plus(own) if own else _built_in()

    def plus(self, own: Sequence[Treatment]) -> Self:
        tables = self._parents.copy(), self._fits.copy(), self._spellings.copy(), self._beginnings.copy()
        lexicon = type(self)(self.cancers, *tables)
        for treatment in own:
            lexicon._add_own(treatment)
        return lexicon

    @property
    def names(self) -> tuple[str, ...]:
        """Every treatment and class."""
        return tuple(self._parents)

    def knows(self, name: str) -> bool:
        """Whether an id, or every part of a phrase such as "FOLFOX plus Avastin", names a treatment."""
        parts = [part for part in JOINER.split(name) if part.strip()]
        return _key(name) in self._spellings or (bool(parts) and all(map(self.named_in, parts)))

    def named_in(self, phrase: str) -> tuple[str, ...]:
        if exact := self._spellings.get(_key(phrase)):
            return exact.names
        return tuple(name for found in self.find(phrase) for name in found.names)

    def lineage(self, name: str) -> tuple[str, ...]:
        """A treatment, and then its classes from the narrowest to the widest."""
        parent = self._parents.get(name)
        return (name, *self.lineage(parent)) if parent else (name,)

    def within(self, name: str, kind: str) -> bool:
        return kind in self.lineage(name)

    def family(self, name: str) -> str:
        """The widest class that still says something: chemotherapy, her2-therapy, surgery."""
        return next((kind for kind in reversed(self.lineage(name)) if kind not in _BROAD), name)

    def is_broad(self, name: str) -> bool:
        return name in _BROAD

    def is_active(self, name: str) -> bool:
        """It treats the cancer, as tests, watching and supportive care do not."""
        return self.lineage(name)[-1] not in _INACTIVE

    def fits(self, name: str, cancer: str) -> bool:
        """A class fits the cancers of its members."""
        listed = [fits for member, fits in self._fits.items() if self.within(member, name)]
        return not listed or name in ("surgery", "radiation") or any(cancer in fits for fits in listed)

    def find(self, text: str) -> list[NameMatch]:
        """The longest spelling at each place, in order."""
        tests = (NameMatch(*test.span(), ("biomarker-testing",)) for test in MARKER_TEST.finditer(text))
        spelled = list(self._spelled(text))
        taken = {at for found in spelled for at in range(found.start, found.end)}
        free = [test for test in tests if taken.isdisjoint(range(test.start, test.end))]
        if any(found.names == ("recurrence-score",) for found in spelled):  # it is a genomic test too
            free = [test for test in free if not text[test.start :].lower().startswith(("genomic", "molec"))]
        return sorted(found for found in spelled + free if found.names)

    def _spelled(self, text: str) -> Iterator[NameMatch]:
        tokens = list(_TOKEN.finditer(text))
        done = 0
        for first, token in enumerate(tokens):
            if token.start() < done:
                continue
            key: _Stems = ()
            longest = None
            for at in range(first, len(tokens)):
                key = (*key, _stem(tokens[at][0]))
                gap = text[tokens[at - 1].end() : tokens[at].start()] if at > first else ""
                if key not in self._beginnings or not _WITHIN_A_NAME.fullmatch(gap):
                    break
                spelling, end = self._spellings.get(key), tokens[at].end()
                if spelling and (not spelling.capitals or text[token.start() : end].isupper()):
                    longest = NameMatch(token.start(), end, spelling.names)
            if longest:
                done = longest.end
                yield longest

    def _spell(self, spellings: Sequence[str], names: Sequence[str]) -> None:
        for spelling in spellings:
            key = _key(spelling)
            self._spellings[key] = _Spelling(tuple(names), spelling.isupper())
            self._beginnings.update(key[:length] for length in range(1, len(key) + 1))

    def _add(self, name: str, parent: str | None, cancers: Sequence[str], spellings: Sequence[str]) -> None:
        self._parents[name] = parent
        if cancers:
            self._fits[name] = self._fits.get(name, frozenset()) | frozenset(cancers)
        self._spell([name, *spellings], [name])

    def _add_own(self, own: Treatment) -> None:
        where = f"Treatment '{own.name}': "
        if not all(map(_key, [own.name, *own.spellings])):
            raise InputError(where + "a name or a spelling needs a letter or a digit.")
        for cancer in own.cancers:
            if cancer not in self.cancers:
                raise InputError(where + unknown("cancer", cancer, self.cancers))
        known = self._spellings.get(_key(own.name), _Spelling(())).names
        if len(known) > 1:
            self._spell(own.spellings, known)
            return
        name = known[0] if known else "-".join(re.findall(r"[^\W_]+", own.name.lower()))
        if own.category and own.category not in self._parents:
            classes = sorted({kind for kind in self._parents.values() if kind} | _INACTIVE)
            raise InputError(where + unknown("class", own.category, classes))
        if own.category and self.within(own.category, name):
            raise InputError(where + f"it cannot be in the class '{own.category}', which is part of it.")
        cancers = own.cancers or (() if known else self.cancers)
        self._add(name, own.category or self._parents.get(name), cancers, own.spellings)


def _stem(word: str) -> str:
    word = word.lower()
    return word.removesuffix("s") if len(word) > 3 else word


def _key(spelling: str) -> _Stems:
    return tuple(map(_stem, _TOKEN.findall(spelling)))


@cache
def _built_in() -> Lexicon:
    source = word_list(__package__, "lexicon")
    lexicon = Lexicon(tuple(source["cancers"]))
    for kind, entry in source["classes"].items():
        lexicon._add(kind, entry.get("in"), (), entry.get("also", ()))
        members: Mapping[str, list[str]] = entry.get("members", {})
        for name, (cancers, *spellings) in members.items():
            lexicon._add(name, kind, lexicon.cancers if cancers == "all" else cancers.split(), spellings)
    for spellings, names in source["regimens"].items():
        lexicon._spell(spellings.split(", "), names)
    lexicon._spell(source["look-alikes"], ())
    return lexicon
