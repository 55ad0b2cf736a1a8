"""Whether a word is a pronoun, and in which case: "her" is "him" or "his", and "His" may be a bundle."""

from dataclasses import dataclass
from enum import Enum, auto

from twinchart.edits.sex.mention import Sex
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.vocabulary import nouns


class Form(Enum):
    SUBJECT = auto()
    OBJECT = auto()
    DETERMINER = auto()
    STANDALONE = auto()
    REFLEXIVE = auto()


_FORMS = {
    Form.SUBJECT: {Sex.FEMALE: "she", Sex.MALE: "he"},
    Form.OBJECT: {Sex.FEMALE: "her", Sex.MALE: "him"},
    Form.DETERMINER: {Sex.FEMALE: "her", Sex.MALE: "his"},
    Form.STANDALONE: {Sex.FEMALE: "hers", Sex.MALE: "his"},
    Form.REFLEXIVE: {Sex.FEMALE: "herself", Sex.MALE: "himself"},
}
_WORDS = {word: (sex, form) for form, words in _FORMS.items() for sex, word in words.items()}
_WITHOUT_APOSTROPHE = {"shes": (Sex.FEMALE, "hes"), "hes": (Sex.MALE, "shes")}


@dataclass(frozen=True, slots=True)
class Pronoun:
    first: int
    sex: Sex
    form: Form
    counterpart: str


def find_pronouns(passage: Passage) -> list[Pronoun]:
    pronouns = []
    for at, word in enumerate(passage.words):
        if word in _WORDS and not _is_look_alike(passage, at):
            sex, form = _WORDS[word][0], _form(passage, at)
            pronouns.append(Pronoun(at, sex, form, _FORMS[form][sex.opposite]))
        elif word in _WITHOUT_APOSTROPHE and not passage.written(at).isupper():
            sex, counterpart = _WITHOUT_APOSTROPHE[word]
            pronouns.append(Pronoun(at, sex, Form.SUBJECT, counterpart))
    return pronouns


def could_be_either_case(passage: Passage, pronoun: Pronoun) -> bool:
    """As in "we advised her smoking is harmful", which is as good with "him" as with "his"."""
    at = pronoun.first
    if passage.words[at] != "her" or pronoun.form is not Form.DETERMINER:
        return False
    if not passage.preceded_by(at, "advises") or passage.preceded_by(at, "is_given"):
        return False
    a_person = any(passage.word(at, step) in nouns() for step in (1, 2, 3))
    return not (a_person or passage.followed_by(at, "is_told"))


def _is_look_alike(passage: Passage, at: int) -> bool:
    word, written = passage.words[at], passage.written(at)
    if _is_generic(passage, at):
        return True
    start, end = passage.spans[at]
    if passage.text[start - 1 : start].isdigit() or passage.text[end : end + 1].isdigit():
        return True
    if word == "her":
        return passage.followed_by(at, "receptor") or (passage.hyphenated(at) and passage.word(at, 1) == "2")
    if word == "his" and (passage.followed_by(at, "his_bundle") or passage.preceded_by(at, "bundle_of")):
        return True
    if written in ("HE", "HIS", "HIM", "HERS"):
        if not _among_capitals(passage, at):
            return not (written == "HE" and not passage.word(at, -1) and passage.followed_by(at, "speaks"))
        return written == "HE" and (
            passage.preceded_by(at, "before_abbreviation") or not passage.followed_by(at, "acts")
        )
    # A capital in the middle of a sentence is a surname, or the bundle again.
    return written in ("He", "His") and passage.preceded_by(at, "before_surname")


def _is_generic(passage: Passage, at: int) -> bool:
    """As in "his or her" and "s/he", but not "she/her"."""
    for step in (-1, 1):
        other = passage.word(at, 2 * step)
        differs = other in _WORDS and _WORDS[other][0] is not _WORDS[passage.words[at]][0]
        if passage.word(at, step) in ("/", "or") and (differs or other == "s"):
            return True
    return False


def _among_capitals(passage: Passage, at: int) -> bool:
    near = [passage.written(at + step) for step in (-2, -1, 1, 2) if passage.word(at, step).isalpha()]
    return bool(near) and all(word.isupper() for word in near)


def _form(passage: Passage, at: int) -> Form:
    word = passage.words[at]
    if word not in ("her", "his"):
        return _WORDS[word][1]
    if _before_a_term(passage, at):
        is_object = word == "her" and (_is_given_something(passage, at) or _is_made_so(passage, at))
        return Form.OBJECT if is_object else Form.DETERMINER
    if word == "his":
        return Form.STANDALONE if _stands_alone(passage, at) else Form.DETERMINER
    return Form.OBJECT if _is_object(passage, at) else Form.DETERMINER


def _before_a_term(passage: Passage, at: int) -> bool:
    """The next word may look like grammar, but is not: "her as-needed inhaler", "his A1c", "her IT band"."""
    if not passage.word(at, 1).isalpha():
        return bool(passage.word(at, 1)) and passage.hyphenated(at + 1)
    capital = passage.written(at + 1).isupper() and passage.word(at, 1) != "i"
    return passage.hyphenated(at + 1) or (capital and not passage.written(at).isupper())


def _stands_alone(passage: Passage, at: int) -> bool:
    if passage.followed_by(at, "ends_possessive"):
        return True
    if passage.preceded_by(at, "a_friend_of") and passage.followed_by(at, "plain_verb"):
        return True
    return passage.preceded_by(at, "before_standalone") and passage.followed_by(at, "ends_object")


def _is_given_something(passage: Passage, at: int) -> bool:
    if not passage.preceded_by(at, "gives") or passage.preceded_by(at, "is_given"):
        return False
    return not (passage.followed_by(at, "own_thing") or passage.word(at, 1) in nouns())


def _is_made_so(passage: Passage, at: int) -> bool:
    """As in "found her unresponsive". It is the cough that is helped in "helped her cough"."""
    if not (passage.preceded_by(at, "causes") and passage.followed_by(at, "complement")):
        return False
    return not (passage.preceded_by(at, "helps_with") and passage.followed_by(at, "symptom_or_verb"))


def _is_object(passage: Passage, at: int) -> bool:
    if passage.word(at, 1) in ("and", "or", "") or (
        passage.word(at, -1) == "/" and passage.word(at, -2) == "she"
    ):
        return True
    if passage.preceded_by(at, "before_subject") or passage.followed_by(at, "noun_like_grammar"):
        return False
    if passage.followed_by(at, "ends_object"):
        return True
    if passage.followed_by(at, "object_or_adjective") and passage.followed_by(at, "bounded"):
        return True
    if passage.followed_by(at, "changes"):
        return False
    if passage.preceded_by(at, "makes") and not passage.followed_by(at, "made_thing"):
        return True
    if passage.preceded_by(at, "moves") and passage.followed_by(at, "direction"):
        return True
    if passage.preceded_by(at, "takes") and passage.followed_by(at, "duration"):
        return True
    return _is_made_so(passage, at) or _is_given_something(passage, at)
