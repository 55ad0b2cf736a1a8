"""Each place where a text speaks of a person, as the terms that stand together there.

"Mr. Lee is a 62-year-old male nurse" is one Person of four terms.
"""

from dataclasses import dataclass
from enum import Enum, auto

from twinchart.edits.sex.mention import MentionKind, PersonTerm, Role, Sex, SexMention
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.terms import find_terms
from twinchart.edits.sex.vocabulary import neutral_nouns, whole

KIN = frozenset({Role.OFFSPRING, Role.PARENT, Role.PARTNER, Role.SIBLING, Role.RELATIVE})
_DESCRIPTIONS = frozenset({Role.AGE, Role.SHORTHAND, Role.SEX_WORD, Role.NAME, Role.TITLE})
_OF_A_CHILD = frozenset({Role.AGE, Role.OFFSPRING, Role.YOUNGSTER})
_SOCIAL_ROLES = frozenset({Role.PARENT, Role.STRANGER})
TEENAGE, ADULT = 13, 18
_MOST_MODIFIERS = 6
_MOST_TERMS = 8


class Link(Enum):
    """What the words before a phrase tie it to."""

    NOTHING = auto()
    DEFINITE = auto()  # the man
    INDEFINITE = auto()  # a man
    MINE = auto()  # my son
    THEIRS = auto()  # her son, the patient's son
    WRITER = auto()  # I am a man
    PRONOUN = auto()  # she is a nurse


_DETERMINERS = {
    **dict.fromkeys(["the", "this", "that"], Link.DEFINITE),
    **dict.fromkeys(["a", "an", "another", "one", "some", "any", "no"], Link.INDEFINITE),
    **dict.fromkeys(["my", "our"], Link.MINE),
    **dict.fromkeys(["his", "her", "their", "your", "whose", "'s"], Link.THEIRS),
}


@dataclass(frozen=True, slots=True)
class Person:
    passage: Passage
    terms: tuple[PersonTerm, ...]
    first: int
    """The phrase's first token, which is its determiner where it has one."""
    link: Link
    roles: frozenset[Role]
    sex: Sex | None
    age: float | None

    @property
    def last(self) -> int:
        return self.terms[-1].last

    @property
    def head(self) -> str:
        return self.passage.words[self.last]

    @property
    def sentence(self) -> int:
        return self.passage.sentence[self.last]

    @property
    def mentions(self) -> list[SexMention]:
        return [mention for term in self.terms for mention in term.mentions]

    def said_as(self, kind: MentionKind) -> list[str]:
        return [self.passage.text[m.start : m.end].lower() for m in self.mentions if m.kind is kind]

    @property
    def first_name(self) -> str | None:
        return next(iter(self.said_as(MentionKind.NAME)), None)

    @property
    def surname(self) -> str | None:
        return next((term.surname for term in self.terms if term.surname), None)

    @property
    def kinship(self) -> str | None:
        """The same for both sexes: "parent" for a mom or a dad."""
        words = (self.passage.words[term.last] for term in self.terms if term.role in KIN)
        return neutral_nouns().get(next(words, ""))

    @property
    def labelled(self) -> bool:
        return any(term.labelled for term in self.terms)

    def preceded_by(self, cue: str) -> bool:
        return self.passage.preceded_by(self.first, cue)

    def modified_by(self, cue: str) -> bool:
        """Whether the cue stands just before the first term, and so after any determiner."""
        return self.passage.preceded_by(self.terms[0].first, cue)

    def followed_by(self, cue: str) -> bool:
        return self.passage.followed_by(self.last, cue)

    @property
    def is_child(self) -> bool:
        """Whether "my" or "her" before this phrase would be a parent's."""
        if self.roles & ({Role.STAFF, Role.STRANGER} | KIN - {Role.OFFSPRING}):
            return False
        young = self.age is not None and self.age < ADULT
        return (
            young
            or bool(self.roles & {Role.OFFSPRING, Role.YOUNGSTER})
            or self.head in ("boy", "girl", "guy")
        )

    @property
    def is_subject(self) -> bool:
        """Whether this is who does what the next verb says."""
        if self.followed_by("relative_clause"):
            return True
        if self.followed_by("owns") or self.preceded_by("takes_an_object"):
            return False
        copula = any(self.passage.word(term.last, 1) in ("is", "was") for term in self.terms)
        return copula or self.followed_by("predicate")

    @property
    def signs_off(self) -> bool:
        ends_text = self.last == len(self.passage.words) - 1
        return ends_text and self.passage.word(self.first, -1) in ("", ",", "-")


def find_people(passage: Passage) -> list[Person]:
    groups: list[list[PersonTerm]] = []
    for term in find_terms(passage):
        if groups and _same_person(passage, groups[-1], term):
            groups[-1].append(term)
        else:
            groups.append([term])
    floors = [-1, *(group[-1].last for group in groups)]
    return [_person(passage, group, floor) for group, floor in zip(groups, floors, strict=False)]


def _same_person(passage: Passage, group: list[PersonTerm], term: PersonTerm) -> bool:
    left = group[-1]
    sexes = {each.sex for each in (*group, term) if each.sex and each.role is not Role.NAME}
    if len(sexes) > 1 or len(group) == _MOST_TERMS or term.labelled:
        return False

    def between(cue: str) -> bool:
        return passage.spells(left.last + 1, term.first, cue)

    if {left.role, term.role} <= _SOCIAL_ROLES and left.sex and left.sex is term.sex and between("and_also"):
        return True
    if term.role in KIN and any(each.role in KIN or each.role is Role.PATIENT for each in group):
        return between("nothing")
    if between("nothing") or (left.role is Role.AGE and between("modifiers")):
        return True
    if term.role is Role.AGE and left.role is not Role.AGE and between("is_a"):
        return True
    if passage.words[left.last] in ("male", "female") and term.role not in KIN and between("one_modifier"):
        return True
    if term.role in _DESCRIPTIONS or Role.PATIENT in {each.role for each in group}:
        is_a_list = term.role is left.role or (term.role is Role.TITLE and left.role is Role.SEX_WORD)
        return between("same_person") or (between("comma") and not is_a_list and term.role in _DESCRIPTIONS)
    return between("is_a") or (left.role in (Role.NAME, Role.TITLE) and between("comma_then_possessive"))


def _person(passage: Passage, terms: list[PersonTerm], floor: int) -> Person:
    first, link = _phrase_start(passage, terms[0], floor)
    if link in (Link.NOTHING, Link.INDEFINITE, Link.DEFINITE):
        if passage.preceded_by(first, "writers_child") and terms[0].role in _OF_A_CHILD:
            link = Link.MINE
        elif passage.preceded_by(first, "said_of_writer"):
            link = Link.WRITER
        elif passage.preceded_by(first, "said_of_pronoun"):
            link = Link.PRONOUN
    # A name is weaker evidence than any other term, for names cross over.
    sexes = [term.sex for term in sorted(terms, key=lambda term: term.role is Role.NAME) if term.sex]
    age = next((term.age for term in terms if term.age is not None), None)
    return Person(
        passage,
        tuple(terms),
        first,
        link,
        frozenset(term.role for term in terms),
        next(iter(sexes), None),
        age,
    )


def _phrase_start(passage: Passage, term: PersonTerm, floor: int) -> tuple[int, Link]:
    """Walk back over modifiers to a determiner, but not into the person before."""
    if term.role in (Role.NAME, Role.TITLE) or term.labelled:
        return term.first, Link.NOTHING
    reach = 1 if term.role is Role.SHORTHAND else _MOST_MODIFIERS
    for step in range(1, reach + 1):
        at, word = term.first - step, passage.word(term.first, -step)
        if word == "'s" and passage.word(at, -1) in ("he", "she", "it", "that"):
            break
        if word in _DETERMINERS:
            return at, _DETERMINERS[word]
        if not word or at <= floor or whole("ends_modifiers").fullmatch(word):
            break
    return term.first, Link.NOTHING
