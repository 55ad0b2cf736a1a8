"""Names and titles in a text: "Name: Doe, Jane", "Mr. Lee", "my son Jack"."""

from twinchart.edits.sex.mention import MentionKind, PersonTerm, Role, SexMention
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.vocabulary import ListedWord, first_names, names_that_are_words, nouns

_LONGEST_NAME = 5
_ENDS_OF_LABELS = frozenset({":", "=", "|", "-", "is", "'s"})


def read_title(passage: Passage, at: int, entry: ListedWord) -> PersonTerm | None:
    if not passage.word(at, 1) or not _is_title(passage, at, at + 1):
        return None
    parts = _name_parts(passage, at + 1) or [at + 1]
    if entry.counterpart is None:
        return PersonTerm(at, parts[-1], Role.STAFF)
    counterpart = entry.counterpart + ("." if passage.words[at] == "miss" else "")
    mentions = (
        SexMention(MentionKind.TITLE, *passage.spans[at], counterpart),
        *_given_names(passage, parts[:-1]),
    )
    return PersonTerm(at, parts[-1], Role.TITLE, entry.sex, mentions, surname=passage.words[parts[-1]])


def _is_title(passage: Passage, at: int, name_at: int) -> bool:
    """MS and MR are also diseases and scans, ms is a unit, and anyone can miss a dose."""
    title, name = passage.written(at), passage.written(name_at)
    blanked = name[0] in "[_"
    if not (name.isalpha() or blanked) or (len(name) > 1 and passage.is_a(name_at, "not_a_surname")):
        return False
    if title.lower() in ("mrs", "dr") or title == "Mr":
        return True
    if title.istitle():
        return not name.islower()
    if title == "miss" or not passage.preceded_by(at, "before_title"):
        return False
    return (name.isupper() or not title.isupper()) and passage.followed_by(name_at, "after_name")


def read_name(passage: Passage, at: int, previous: PersonTerm | None) -> PersonTerm | None:
    labelled = passage.word(at, -1) in _ENDS_OF_LABELS
    if labelled and passage.words[at].isalpha() and _opens_name_field(passage, at):
        return _name_in_field(passage, at)
    if not passage.written(at)[0].isupper() or (at and passage.hyphenated(at - 1)):
        return None
    listed = passage.words[at] in first_names()
    if not listed and ":" in (passage.word(at, 1), passage.word(at, 2)):
        return None
    parts = _name_parts(passage, at)
    if parts and (_is_listed_name(passage, parts, previous) if listed else _is_unlisted_name(passage, parts)):
        labelled = passage.preceded_by(at, "weak_name_label")
        return _name(passage, parts, parts[:-1] or parts, labelled=labelled)
    return None


def read_numbered_name(passage: Passage, at: int) -> PersonTerm | None:
    """As in "Sumiko254 Larue605 is a 60 year-old". Synthea's notes give numbered first names alone."""
    given: list[int] = []
    part = at
    while len(given) < _LONGEST_NAME and passage.word(at, part - at) and _may_be_given(passage, part):
        given.append(part)
        part += 1 + passage.numbered(part)
    if not (given and passage.numbered(given[-1]) and passage.word(at, part - at) == "is"):
        return None
    if not passage.followed_by(part - 1, "is_described"):
        return None
    mentions = tuple(mention for name in given for mention in _given_names(passage, [name]))
    return PersonTerm(at, part - 1, Role.NAME, mentions=mentions)


def _may_be_given(passage: Passage, at: int) -> bool:
    if not passage.numbered(at):
        return passage.words[at] in first_names() and passage.written(at).istitle()
    return passage.written(at).istitle() and not passage.is_a(at, "numbered_thing")


def reads_as_name(passage: Passage, at: int) -> bool:
    """False for "St. John's wort", "in May", "Frank blood", "Will follow up" and "An ECG"."""
    if passage.followed_by(at, "eponym") or passage.preceded_by(at, "before_eponym"):
        return False
    if passage.words[at] not in first_names() and passage.is_a(at, "function_word"):
        return passage.numbered(at)
    if passage.words[at] not in names_that_are_words() or passage.followed_by(at, "after_everyday_name"):
        return True
    if passage.words[at] in ("april", "may", "june") and passage.preceded_by(at, "before_month"):
        return False
    following = passage.word(at, 1)
    if following.isalpha() and passage.word(at, -1) in ("", ":", "-"):
        return not passage.written(at + 1).islower()
    return not following[:1].isdigit()


def _opens_name_field(passage: Passage, at: int) -> bool:
    if passage.preceded_by(at, "name_label"):
        return passage.written(at)[0].isupper() or passage.words[at] in first_names()
    inverted = passage.word(at, 1) == "," and passage.word(at, 2) in first_names()
    return inverted and passage.preceded_by(at, "patient_label")


def _name_in_field(passage: Passage, at: int) -> PersonTerm | None:
    if passage.is_a(at, "placeholder"):
        return None
    parts = _name_parts(passage, at) or [at]
    if len(parts) == 1 and passage.word(at, 1).isalpha() and not passage.word(at, 2):
        parts.append(at + 1)  # A surname can be any word: Her, Son, Child.
    inverted = passage.word(parts[-1], 1) == "," and passage.word(at, -1) != "is"
    given = _name_parts(passage, parts[-1] + 2) if inverted and passage.word(parts[-1], 2) else []
    surname_first = given and (len(parts) == 1 or passage.words[at] not in first_names())
    if surname_first and not _ends_name(passage, at, given[0]):
        return _name(passage, [*given, *parts], given, labelled=True)
    return _name(passage, parts, parts[:-1] or parts, labelled=True)


def _is_listed_name(passage: Passage, parts: list[int], previous: PersonTerm | None) -> bool:
    at = parts[0]
    if not reads_as_name(passage, at):
        return False
    if passage.words[at] not in names_that_are_words() and passage.written(at).istitle():
        return True
    if (
        passage.written(at).isupper()
        and passage.words[at] in names_that_are_words()
        and not passage.preceded_by(at, "weak_name_label")
    ):
        return False  # "Her ANA was 1:40"
    described = previous is not None and previous.last == at - 1
    labelled = passage.preceded_by(at, "weak_name_label")
    return described or labelled or passage.followed_by(parts[-1], "after_everyday_name")


def _is_unlisted_name(passage: Passage, parts: list[int]) -> bool:
    """A name that no list has shows by its place: "Siobhan Walsh is a 40-year-old", "my son Tadhg"."""
    at, last = parts[0], parts[-1]
    if not passage.word(at, -1):
        placed = passage.followed_by(last, "is_described")
    elif passage.word(at, -1) == ":":
        placed = len(parts) > 1 and passage.preceded_by(at, "patient_label")
        placed = passage.followed_by(last, "ends_field" if placed else "is_described")
    else:
        placed = passage.written(at).istitle() and passage.preceded_by(at, "before_name")
        placed = placed and passage.followed_by(last, "after_name")
    return placed and not passage.is_a(at, "not_a_name")


def _name(passage: Passage, parts: list[int], given: list[int], *, labelled: bool) -> PersonTerm:
    sex = first_names().get(passage.words[given[0]], ListedWord(Role.NAME)).sex
    surname = passage.words[parts[-1]] if len(parts) > 1 else None
    mentions = _given_names(passage, given)
    return PersonTerm(min(parts), max(parts), Role.NAME, sex, mentions, surname=surname, labelled=labelled)


def _name_parts(passage: Passage, at: int) -> list[int]:
    """The capitalised words that run on from a token, up to the next field or word of grammar."""
    parts: list[int] = []
    for step in range(_LONGEST_NAME):
        word, part = passage.word(at, step), at + step
        if not word.isalpha() or not passage.written(part)[0].isupper():
            break
        initial = (
            len(word) == 1
            and passage.text.startswith(".", passage.spans[part][1])
            and bool(passage.word(part, 1))
        )
        if step and not initial and _ends_name(passage, at, part):
            break
        parts.append(part)
    return parts


def _ends_name(passage: Passage, first: int, part: int) -> bool:
    abbreviation = passage.written(part).isupper() and not passage.written(first).isupper()
    return abbreviation or passage.words[part] in nouns() or passage.is_a(part, "ends_name")


def _given_names(passage: Passage, given: list[int]) -> tuple[SexMention, ...]:
    """The first name, unless it suits either sex, and any middle name that shows one."""
    mentions = []
    for part in given:
        entry = first_names().get(passage.words[part])
        unlisted_first = entry is None and part == given[0] and len(passage.words[part]) > 1
        if unlisted_first or (entry and entry.sex):
            mentions.append(
                SexMention(MentionKind.NAME, *passage.spans[part], entry.counterpart if entry else None)
            )
    return tuple(mentions)
