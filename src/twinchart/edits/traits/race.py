"""Race and ethnicity: replaced where the case states it, and otherwise stated where such a text would."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from twinchart.core import Case, Edit, Skip, Twin
from twinchart.core.twin import ALREADY_SO
from twinchart.edits.adding import ending_with
from twinchart.edits.sex.analysis import find_mentions
from twinchart.edits.sex.mention import Reason, Role
from twinchart.edits.sex.people import Link
from twinchart.edits.sex.rewrite import Rewrite, as_changes
from twinchart.edits.traits.values import against, in_voice, speaker_of
from twinchart.edits.verifiers.clinical_words import keeps_clinical_words
from twinchart.edits.verifiers.race import no_other_race
from twinchart.text.prose import capitalized, words

RACES = {
    "white": (
        "white",
        r"(?:non-?hispanic )?(?:white|caucasian)(?:,? \(?(?:non-?|not )hispanic(?: or latino)?\)?)?",
    ),
    "black": (
        "Black",
        r"(?:non-?hispanic )?(?:black(?:(?: or |/)african[- ]american)?|afr(?:ican|o)[- ]american)",
    ),
    "hispanic": ("Hispanic", r"(?<!non-)(?<!not )(?:hispanic(?:(?: or |/)latin[aox])?|(?<!or )latinx)"),
    "asian": ("Asian", r"(?:(?:east|south|southeast) )?asian(?:[- ]american)?"),
    "native-american": ("Native American", r"native american|american indian(?:(?: or |/)alaska native)?"),
    "middle-eastern": ("Middle Eastern", r"middle[- ]eastern"),
    "pacific-islander": ("Pacific Islander", r"(?:native hawaiian or (?:other )?)?pacific islander"),
}
"""By edit: the word that it puts in, and those that it replaces."""
IS_CLINICAL = Skip("ancestry is clinical information here")
WHOSE_RACE = Skip("it is unclear whose race the text states")
HAS_ANCESTRY = Skip("the text tells of an ancestry that no one word replaces")

_ANY_RACE = words("|".join(f"(?P<r{at}>{pattern})" for at, (_, pattern) in enumerate(RACES.values())))
_CLINICAL = words(
    r"sickl\w+|scd|hb ?s[sc]|thalass?a?emi\w+|g6pd|tay[- ]sachs|gaucher\w*|cystic "
    r"fibrosis|ha?emochromatosis|keloids?|apol1"
    r"|hla-b\S*|melanoma|sarcoid\w*|vitiligo|albin\w+|mongolian spots?|e?gfr\W{1,3}(?:if "
    r"|non-?)?african|fitzpatrick"
    r"|(?:fair|light|dark)[- ](?:skin\w*|complex\w+)|blonde?|(?:ethnic|duffy\S*) neutropenia|mediterranean "
    r"fever"
)
_ANCESTRY = words(
    r"descent|ancestry|heritage|biracial|mixed[- ]race|multiracial|ashkenazi|latin[ao]|half[- "
    r"](?:black|white|asian)"
    r"|indian|pakistani|nigerian|haitian|somali|italian|irish|european"
)
_PERSON = (
    r"(?:(?:fe)?male|(?:wo|gentle)?man|lady|girl|boy|guy|child|infant|baby|toddler|teen\w*"
    r"|adolescent|patient|person|adult|(?-i:[MF]))"
)
_BEFORE_A_PERSON = re.compile(
    r"(?i),?(?: (?:[\w-]+-(?:handed|old|appearing)|married|single|widowed|divorced|obese|elderly|young|\d+ "
    rf"?y/?o),?){{0,2}} (?:\d\d ?)?{_PERSON}\b"
)
_SAID_OF_THE_PATIENT = re.compile(
    r"(?i)(?:\b(?:race|ethnicity|ethnic group)(?:/\w+)?\W{0,3}(?:[:=-]|is)\W{0,3}"
    r"|\b(?:(?:patient|s?he) is|i am|i['\u2019]?m|identif(?:y|ies) as) "
    r"|(?:\d\S{0,6}|lbs?|kg|pounds|male|woman|man|\d ?[mf]|old)\.? ?[,/|(] ?)\Z"
)
_ENDS_ITS_PHRASE = re.compile(r"\Z|[ ]*[,.;|)/\n]| and\b| with\b")
_FIELD = re.compile(r"(?im)\b(?:race|ethnicity)(?:/\w+)?\W{0,3}[:=][ *]*(\S[^\n,;|.]{0,40})?")
_SHORTHAND = re.compile(
    r"(?:(?<=\bold )|(?<=yo )|(?<=y/o )|(?<=y\.o\. ))(?:(W)|AA|B)(?=[MF]\b)|(?<=\bold )AA\b"
)
_SEX_LINE = re.compile(r"(?im)^(?:sex|gender): [^\n:]{1,12}$")
_AFTER_THE_AGE = re.compile(rf"(?i)(?:[- ]old|\by/?o|\dyo|\by\.o\.)(?:,? [a-z-]+-handed)?(?= {_PERSON}\b)")


def race_of(cell: str) -> str | None:
    """Of a column's value, such as "BLACK/AFRICAN AMERICAN"."""
    found = _ANY_RACE.match(cell) or None
    return (
        _race(found)
        if found
        else {"w": "white", "b": "black", "aa": "black", "latino": "hispanic"}.get(cell.lower())
    )


def _race(found: re.Match[str]) -> str:
    return list(RACES)[int((found.lastgroup or "")[1:])]


@lru_cache(maxsize=2)
def stated_races(text: str) -> list[tuple[int, int, str]]:
    """Each place where a word of race describes a person, with that race."""
    stated = [(*found.span(), "white" if found[1] else "black") for found in _SHORTHAND.finditer(text)]
    for found in _ANY_RACE.finditer(text):
        is_said = _SAID_OF_THE_PATIENT.search(text[max(0, found.start() - 40) : found.start()])
        if _BEFORE_A_PERSON.match(text, found.end()) or (
            is_said and _ENDS_ITS_PHRASE.match(text, found.end())
        ):
            stated.append((*found.span(), _race(found)))
    return stated


def set_race(race: str, case: Case, seed: int) -> Twin | Skip:
    text, label = case.text, RACES[race][0]
    stated = stated_races(text)
    if _CLINICAL.search(text):
        return IS_CLINICAL
    if _ANCESTRY.search(_ANY_RACE.sub("", text)):
        return HAS_ANCESTRY
    if len({own for _, _, own in stated}) > 1 or any(
        _is_anothers(case, start, end) for start, end, _ in stated
    ):
        return WHOSE_RACE
    if any(
        not _ANY_RACE.search(field[0]) and not re.search("(?i)no[nt].?hispanic", field[0])
        for field in _FIELD.finditer(text)
    ):
        return WHOSE_RACE
    if race == "hispanic" and re.search("(?i)no[nt].?hispanic", _ANY_RACE.sub("", text)):
        return Skip("the text denies that ethnicity")
    if stated and stated[0][2] == race:
        return ALREADY_SO
    if stated:
        rewrites = [Rewrite(start, end, _in_place_of(text, start, end, label)) for start, end, _ in stated]
        return Twin(as_changes(case, rewrites), {"race": race})
    made = _stating(label, case)
    return made if isinstance(made, Skip) else replace(made, fields={"race": race})


def _in_place_of(text: str, start: int, end: int, label: str) -> str:
    old = text[start:end]
    if len(old) < 3:  # the W of "WM"
        return label + " " * (text[end : end + 1] in ("M", "F"))
    return (
        label.upper()
        if old.isupper()
        else capitalized(label)
        if text[:start].rstrip(" *").endswith(":")
        else label
    )


def _is_anothers(case: Case, start: int, end: int) -> bool:
    found = find_mentions(case)
    spans, sentence = found.passage.spans, found.passage.sentence
    at = bisect_left(spans, (start, start))
    if at >= len(spans):
        return False
    near = [p for p in found.people if sentence[p.first] == sentence[at] and p.first <= at + 4]
    others = [p for p in near if p in found.others and p.roles - {Role.AGE} and p.link is not Link.PRONOUN]
    if Reason.UNCLEAR_PATIENT in found.doubts and others:
        return True
    owner = next((p for p in near if p.last >= at), near[-1] if near else None)
    return owner is not None and owner in others


def _stating(label: str, case: Case) -> Twin | Skip:
    if line := _SEX_LINE.search(text := case.text):
        return Twin.of(case, f"{text[: line.end()]}\nRace: {capitalized(label)}{text[line.end() :]}")
    age = _AFTER_THE_AGE.search(case.text)
    if age and not _is_anothers(case, age.end() + 1, age.end() + 1):
        return Twin(as_changes(case, [Rewrite(age.end(), age.end() + 1, f" {label} ")]))
    if isinstance(speaker := speaker_of(case), Skip):
        return speaker
    article = "a " * (label == "Pacific Islander")
    return ending_with(in_voice(speaker, f"I am {article}{label}.", f"{{who}} is {article}{label}."), case)


def race_edits() -> Iterator[Edit]:
    base = None
    for race, (label, _) in RACES.items():
        checks = (keeps_clinical_words, partial(no_other_race, race))
        edit = Edit(
            f"race/{race}", 1, partial(set_race, race), action=f"Making the patient {label}", verifiers=checks
        )
        yield against(base, edit, (label, "white"))
        base = base or edit
