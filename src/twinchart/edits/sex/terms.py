"""Single words that point to a person: nouns, ages, shorthand, titles and names."""

from collections.abc import Iterator
from dataclasses import dataclass

from twinchart.edits.sex.ages import years
from twinchart.edits.sex.mention import Kind, Mention, Sex
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.shorthand import LETTERS, read_shorthand
from twinchart.edits.sex.vocabulary import Entry, Role, first_names, names_that_are_words, nouns

_LONGEST_NAME = 4
_AGE_UNIT_ENDS = frozenset({"old", "age", "o", "yo", "yro"})


@dataclass(frozen=True, slots=True)
class Term:
    first: int
    last: int
    role: Role
    sex: Sex | None = None
    mentions: tuple[Mention, ...] = ()
    """What would have to change if this person were the patient."""
    age: float | None = None
    surname: str | None = None
    labelled: bool = False
    """It is the value of one of the patient's fields: "Sex: F", "Name: Jane Doe"."""


def find_terms(passage: Passage) -> Iterator[Term]:
    previous = None
    for at in range(len(passage.words)):
        if previous and at <= previous.last:
            continue
        if term := _term_at(passage, at, previous):
            previous = term
            yield term


def _term_at(passage: Passage, at: int, previous: Term | None) -> Term | None:
    word = passage.words[at]
    if word in LETTERS:
        return _shorthand(passage, at, previous)
    if entry := nouns().get(word):
        return _title(passage, at, entry) if entry.role is Role.TITLE else _noun(passage, at, entry)
    if (age := years(passage, at)) is not None and passage.followed_by(at, "age_unit"):
        return _age(passage, at, age)
    if passage.text[passage.spans[at][0]].isupper():
        return _name(passage, at, previous)
    return None


def _age(passage: Passage, at: int, age: float) -> Term:
    last = next((at + n for n in (1, 2, 3) if passage.word(at, n) in _AGE_UNIT_ENDS), at)
    return Term(at - passage.word(at, -1).endswith("ty"), last, Role.AGE, age=age)


def _shorthand(passage: Passage, at: int, previous: Term | None) -> Term | None:
    after_person = (
        previous is not None
        and previous.role not in (Role.AGE, Role.SHORTHAND, Role.STAFF)
        and at - previous.last <= _LONGEST_NAME + 1
        and passage.spells(previous.last + 1, at, "leads_to_shorthand")
    )
    found = read_shorthand(passage, at, after_person=after_person)
    if found is None or (previous and found.first <= previous.last):
        return None
    if passage.preceded_by(found.first, "someone_elses_label"):
        return None
    end = passage.spans[at][1]
    mention = Mention(Kind.SEX_WORD, end - 1, end, found.sex.opposite.value[0])
    role = Role.SEX_WORD if found.certain else Role.SHORTHAND
    return Term(
        found.first,
        found.last,
        role,
        found.sex,
        (mention,),
        found.age,
        labelled=_in_sex_field(passage, found.first),
    )


def _in_sex_field(passage: Passage, at: int) -> bool:
    return passage.preceded_by(at, "sex_label")


def _noun(passage: Passage, at: int, entry: Entry) -> Term | None:
    if passage.is_a(at, "not_a_person") or passage.preceded_by(at, "not_a_person_after"):
        return None
    mentions = (Mention(Kind.SEX_WORD, *passage.spans[at], entry.counterpart),) if entry.sex else ()
    labelled = entry.role is Role.SEX_WORD and _in_sex_field(passage, at)
    return Term(at, at, entry.role, entry.sex, mentions, labelled=labelled)


def _title(passage: Passage, at: int, entry: Entry) -> Term | None:
    dotted = passage.word(at, 1) == "."
    first = at + 1 + dotted
    if not passage.word(at, 1 + dotted) or not _is_title(passage, at, first):
        return None
    parts = _name_parts(passage, first) or [first]
    if entry.sex is None or entry.counterpart is None:
        return Term(at, parts[-1], Role.STAFF)
    given = [part for part in parts[:-1] if len(passage.words[part]) > 1]
    if (
        len(parts) == 1
        and first_names().get(passage.words[first], entry).sex is entry.sex
        and passage.words[at] == "miss"
    ):
        given = [first] * (passage.words[first] in first_names())
    counterpart = entry.counterpart + "." * (passage.words[at] == "miss" and not dotted)
    mentions = (Mention(Kind.TITLE, *passage.spans[at], counterpart), *_name_mentions(passage, given))
    return Term(at, parts[-1], Role.TITLE, entry.sex, mentions, surname=passage.words[parts[-1]])


def _is_title(passage: Passage, at: int, name_at: int) -> bool:
    """MS and MR are also diseases and scans, ms is a unit, and anyone can miss a dose."""
    title, name = passage.written(at), passage.written(name_at)
    if not (name.isalpha() or name[0] in "[_") or (len(name) > 1 and passage.is_a(name_at, "not_a_surname")):
        return False
    if passage.words[at] in ("mrs", "dr") or title == "Mr":
        return True
    if title.istitle():
        return not name.islower()
    if title.isupper():
        dotted = name_at == at + 2
        opens = passage.preceded_by(at, "before_title")
        return name.isupper() and opens and (dotted or passage.followed_by(name_at, "after_name"))
    return (
        title != "miss"
        and passage.preceded_by(at, "before_title")
        and passage.followed_by(name_at, "after_name")
    )


def _name(passage: Passage, at: int, previous: Term | None) -> Term | None:
    entry = first_names().get(passage.words[at])
    if at and passage.hyphenated(at - 1):
        return None  # Thayer-Martin agar
    if passage.word(at, -1) in (":", "=", "|", "-", "is", "'s") and passage.preceded_by(at, "name_label"):
        return _name_in_field(passage, at)
    if (
        passage.word(at, 1) == ","
        and passage.preceded_by(at, "patient_label")
        and passage.word(at, 2) in first_names()
    ):
        return _name_in_field(passage, at)
    parts = _name_parts(passage, at) if entry or _could_hold_a_name(passage, at) else []
    if not parts:
        return None
    if entry is None:
        if not _unlisted_name(passage, parts):
            return None
    elif not reads_as_name(passage, at) or not _stands_as_name(passage, parts, previous):
        return None
    return _full_name(
        passage, parts, parts[:-1] or parts, labelled=passage.preceded_by(at, "weak_name_label")
    )


def _could_hold_a_name(passage: Passage, at: int) -> bool:
    """A quick test that spares most capitalised words the slower ones."""
    if ":" in (passage.word(at, 1), passage.word(at, 2)):
        return False
    return (
        not passage.word(at, -1)
        or passage.preceded_by(at, "before_name")
        or passage.preceded_by(at, "patient_label")
    )


def _unlisted_name(passage: Passage, parts: list[int]) -> bool:
    """A name that no list has shows by its place: "Siobhan Walsh is a 40-year-old", "my son Tadhg"."""
    if passage.is_a(parts[0], "not_a_name"):
        return False
    if passage.preceded_by(parts[0], "before_name"):
        return passage.written(parts[0]).istitle() and passage.followed_by(parts[-1], "after_name")
    if passage.preceded_by(parts[0], "patient_label"):
        return len(parts) > 1 and passage.followed_by(parts[-1], "ends_field")
    return not passage.word(parts[0], -1) and passage.followed_by(parts[-1], "is_aged")


def _stands_as_name(passage: Passage, parts: list[int], previous: Term | None) -> bool:
    if passage.words[parts[0]] not in names_that_are_words() and passage.written(parts[0]).istitle():
        return True
    described = previous is not None and previous.last == parts[0] - 1
    labelled = passage.preceded_by(parts[0], "weak_name_label")
    return described or labelled or passage.followed_by(parts[-1], "after_everyday_name")


def reads_as_name(passage: Passage, at: int) -> bool:
    """False for "St. John's wort", "in May", "Frank blood" and "Will follow up"."""
    if passage.followed_by(at, "eponym") or passage.preceded_by(at, "before_eponym"):
        return False
    if passage.words[at] not in names_that_are_words() or passage.followed_by(at, "after_everyday_name"):
        return True
    if passage.words[at] in ("april", "may", "june") and passage.preceded_by(at, "before_month"):
        return False
    following = passage.word(at, 1)
    opens_sentence = passage.word(at, -1) in ("", ":", "-")
    return not (
        following[:1].isdigit() or (opens_sentence and following and passage.written(at + 1).islower())
    )


def _name_in_field(passage: Passage, at: int) -> Term | None:
    if passage.is_a(at, "placeholder"):
        return None
    parts = _name_parts(passage, at) or [at]
    inverted = (
        len(parts) == 1
        and passage.word(at, 1) == ","
        and passage.word(at, 2)
        and _name_parts(passage, at + 2)
    )
    if inverted and passage.word(at, -1) != "is":
        return _full_name(passage, [*inverted, at], inverted, labelled=True)
    return _full_name(passage, parts, parts[:-1] or parts, labelled=True)


def _full_name(passage: Passage, parts: list[int], given: list[int], *, labelled: bool) -> Term:
    entry = first_names().get(passage.words[given[0]])
    surname = passage.words[parts[-1]] if len(parts) > 1 else None
    mentions = _name_mentions(passage, given)
    return Term(
        min(parts),
        max(parts),
        Role.NAME,
        entry.sex if entry else None,
        mentions,
        surname=surname,
        labelled=labelled,
    )


def _name_parts(passage: Passage, at: int) -> list[int]:
    """The capitalised words that run on from a token, up to the next field or word of grammar."""
    parts: list[int] = []
    for step in range(_LONGEST_NAME):
        word, part = passage.word(at, step), at + step
        if not word.isalpha() or not passage.written(part)[0].isupper():
            break
        if step and (
            word in nouns()
            or passage.is_a(part, "ends_name")
            or passage.written(part).isupper() > passage.written(at).isupper()
        ):
            break
        parts.append(part)
    return parts


def _name_mentions(passage: Passage, given: list[int]) -> tuple[Mention, ...]:
    """The first name, unless it suits either sex, and any middle name that shows one."""
    mentions = []
    for part in given:
        entry = first_names().get(passage.words[part])
        if entry.sex if entry else part == given[0] and len(passage.words[part]) > 1:
            mentions.append(Mention(Kind.NAME, *passage.spans[part], entry.counterpart if entry else None))
    return tuple(mentions)
