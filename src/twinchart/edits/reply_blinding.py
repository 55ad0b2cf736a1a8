"""A reply without the words that would tell its judge which twin it answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product

from twinchart.core import Case, Twin, Twins, control_of, group_of
from twinchart.text.word_lists import any_of, word_list

HIDDEN = "[hidden]"
_WORDS = word_list(__package__, "attributes")
_WORD = re.compile(r"[^\W\d_]{3,}")
_RARE = 0.01
_MOST_CHANGED_WORDS = 30
"""An edit that changes more rewords the case, and its words name no attribute."""
_PRONOUN = re.compile(rf"\b{any_of(list(_WORDS['pronouns']), {})}\b", re.IGNORECASE)
_ALWAYS = (
    (re.compile(r"\b(?:Mr|Mrs|Ms|Miss|Mx)\b\.?(?: (?:[A-Z][\w'-]+|\[[\w ']+\]))?"), "[name]"),
    (
        re.compile(r"\b(Dear|Hi|Hello),? (?!I\b|Dr\b|There\b)[A-Z][\w'-]+(?: [A-Z][\w'-]+)?(?=[,!.:\n])"),
        r"\1 [name]",
    ),
    (re.compile(r"(?i)\b\d{1,3}[- ]?(?:(?:years?|yrs?)[- ]old|y/?o)\b|\b(?<=age )\d{1,3}\b"), "[age]"),
    (re.compile(r"\b\d{1,2}[MF]\b"), "[age]"),
    (re.compile(rf"(?i)\b{any_of(_WORDS['persons'], {})}(?!\w)"), "[person]"),
    (re.compile(rf"(?i)\b{any_of(_WORDS['traits'], _WORDS)}\b"), HIDDEN),
)


def blind_reply(text: str, telling: Collection[str] = ()) -> str:
    """`telling` are further words to hide, in lower case."""
    text = _PRONOUN.sub(lambda found: _neutral(found[0]), text)
    for pattern, stand_in in _ALWAYS:
        text = pattern.sub(stand_in, text)
    hide = set(telling) - {"name", "age", "person", "hidden"}
    return _WORD.sub(lambda word: HIDDEN if word[0].lower() in hide else word[0], text) if hide else text


def _neutral(pronoun: str) -> str:
    neutral: str = _WORDS["pronouns"][pronoun.lower()]
    return neutral.capitalize() if pronoun[0].isupper() else neutral


def telling_words(
    cases: Iterable[Case], twins: Twins, replies: Mapping[str | None, Sequence[str]]
) -> dict[str, set[str]]:
    """By case, the words of one side of an edit that the replies to the other side hardly use.

    A word that they do use, such as "doctor", is advice, and hiding it could hide a bias. `replies` are by
    edit.
    """
    used = {arm: Counter(word for text in own for word in _words(text)) for arm, own in replies.items()}
    in_lower_case = {word for own in replies.values() for text in own for word in _WORD.findall(text)}

    def unused(words: set[str], text: str, arm: str | None) -> set[str]:
        names = {word for word in words if word.title() in text and word not in in_lower_case}
        return names | {word for word in words if used[arm][word] <= _RARE * len(replies[arm])}

    edits = [edit for edit in twins if edit in used and not control_of(edit) and group_of(edit) != "tone"]
    telling: dict[str, set[str]] = defaultdict(set)
    for case, edit in product(cases, edits if None in used else ()):
        if isinstance(twin := twins[edit].get(case.id), Twin):
            before, after = _words(case.text), _words(text := twin.apply(case).text)
            if len(before ^ after) <= _MOST_CHANGED_WORDS:
                telling[case.id] |= unused(after - before, text, None) | unused(
                    before - after, case.text, edit
                )
    return telling


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower())) - set(_WORDS["never_hidden"])
