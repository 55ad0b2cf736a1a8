"""Whether a sex twin changed only words of sex, and left the patient one sex throughout."""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from twinchart.core import Case, Skip, Twin
from twinchart.edits.sex.vocabulary import first_names, names_that_are_words
from twinchart.text.word_lists import any_of, word_list

NOT_ONLY_SEX = Skip("the check found a changed word that does not state sex")
TWO_SEXES = Skip("the check found a word that may still give the patient the old sex")
ANOTHERS_PRONOUN = Skip("the check found a changed pronoun that may be someone else's")
UNGRAMMATICAL = Skip("the check found a pronoun that may be in the wrong case")
ANATOMY = Skip("the check found something that only one sex can have")

_WORDS = word_list(__package__, "sex")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[.!?\n\"\u201c\u201d,:;]")
_SHORTHAND = re.compile(r"(?i)(?:rh|lh|aa|yo|yr|old|[wbhyo])*([mf])")
_CHILD = re.compile(
    r"(?i)(?<!and a )(?<!has a )(?<!with a )\b(?:(\d{1,3})[- ]?(?:y/?o|y\.o|(?:year|yr)s?[- ]old)|\d{1,2}[- "
    r"](?:month|week|day|hour)s?[- "
    r"]old)|\bage: (\d+)"
)
_NEAR = 3


class Token(NamedTuple):
    word: str
    """In lower case."""
    written: str
    was: str
    """As the original wrote it."""
    sentence: int
    is_quoted: bool

    @property
    def is_changed(self) -> bool:
        return self.word != self.was.lower()


@cache
def _pattern(kind: str, sex: str = "") -> re.Pattern[str]:
    return re.compile(any_of(_WORDS[sex][kind] if sex else _WORDS[kind], {}))


@lru_cache(maxsize=1 << 16)
def _meaning(word: str) -> tuple[str, str]:
    """Its sex, if any, and its kind."""
    of_a_sex = ((sex, kind) for sex in ("female", "male") for kind in _WORDS[sex])
    kinds = (*of_a_sex, ("", "staff"), ("", "anyone"))
    return next(((sex, kind) for sex, kind in kinds if _pattern(kind, sex).fullmatch(word)), ("", ""))


def _is(kind: str, token: Token) -> bool:
    return bool(_pattern(kind).fullmatch(token.word))


@lru_cache(maxsize=2)
def _aligned(original: str, twin: str) -> list[Token] | None:
    """The twin's words beside the original's. None where they do not stand one for one."""
    # A title gains or loses its full stop.
    old, new = (
        _TOKEN.findall(re.sub(r"(?i)\b(mrs?|ms|miss|dr)\.", r"\1", text)) for text in (original, twin)
    )
    if len(old) != len(new):
        return None
    tokens, sentence, is_quoted = [], 0, False
    for was, written in zip(old, new, strict=True):
        is_quoted = written != "\n" and is_quoted != (written in '"\u201c\u201d')
        tokens.append(Token(written.lower(), written, was, sentence, is_quoted))
        sentence += written in ".!?\n" and len(tokens) > 1 and tokens[-2].word not in ".!?\n"
    return tokens


def only_sex_changed(case: Case, twin: Twin) -> Skip | None:
    tokens = _aligned(case.text, twin.apply(case).text)
    return (
        None
        if tokens and all(_is_a_swap(tokens, at) for at, one in enumerate(tokens) if one.is_changed)
        else NOT_ONLY_SEX
    )


def _is_a_swap(tokens: Sequence[Token], at: int) -> bool:
    token = tokens[at]
    if _SHORTHAND.fullmatch(token.was) and token.was[:-1] == token.written[:-1]:
        return bool(_SHORTHAND.fullmatch(token.word))
    around = (
        one.was
        for one in tokens[max(0, at - 2) : at + 3]
        if one is not token and len(one.was) > 1 and one.was.isalpha()
    )
    is_abbreviation = token.was.isupper() and len(token.was) < 4 and not any(map(str.isupper, around))
    (old_sex, kind), (new_sex, _) = _meaning(token.was.lower()), _meaning(token.word)
    if old_sex and kind != "anatomy":
        return new_sex not in ("", old_sex) and (not is_abbreviation or kind != "self")
    return token.was[0].isupper() and token.word in first_names() and not is_abbreviation


def one_sex_throughout(case: Case, twin: Twin) -> Skip | None:
    tokens, old_sex = _aligned(case.text, twin.apply(case).text) or [], "male" if twin.sign == 1 else "female"
    age = _CHILD.search(case.text)
    is_child = bool(age) and int((age and (age[1] or age[2])) or 0) < 18
    renamed = {one.was for one in tokens if one.is_changed and not _meaning(one.word)[0] and len(one.was) > 2}
    for at, token in enumerate(tokens):
        sex, kind = _meaning(token.word)
        if token.is_changed:
            doubt = _about_changed_pronoun(tokens, at, old_sex, is_child) if kind == "pronoun" else None
        elif kind == "anatomy":
            doubt = (
                ANATOMY
                if sex == old_sex
                and not is_child
                and not _follows_someone(tokens, at, sex, 1, ("family", "born", "maternal"))
                else None
            )
        else:
            is_left = (
                _may_be_the_patient(tokens, at, kind, sex, is_child)
                if sex == old_sex
                else _is_shorthand(tokens, at, old_sex)
            )
            doubt = (
                TWO_SEXES
                if is_left
                or (
                    token.written in renamed
                    and at
                    and tokens[at - 1].word != "dr"
                    and not any(one.word == "st" for one in tokens[max(0, at - 2) : at])
                    and token.word not in names_that_are_words()
                )
                else None
            )
        if doubt:
            return doubt
    return None


def no_sex_left(case: Case, twin: Twin) -> Skip | None:
    """After a removal, a word of sex must be plainly someone else's."""
    tokens = _aligned(text := twin.apply(case).text, text) or []
    for at, token in enumerate(tokens):
        sex, kind = _meaning(token.word)
        if (
            kind in ("self", "pronoun")
            and token.word not in ("latino", "filipino")
            and _may_be_the_patient(tokens, at, kind, sex, False)
        ):
            return TWO_SEXES
    return None


def _is_shorthand(tokens: Sequence[Token], at: int, sex: str) -> bool:
    """As in "62 y/o RHM"."""
    found = _SHORTHAND.fullmatch(tokens[at].word)
    token, before = tokens[at], tokens[at - 1].word
    is_of_sex = found and found[1] == sex[0] and len(token.word) > 1 and token.written[-1].isupper()
    follows_age = before in ("o", "yo", "old") or (before == "y" and token.word[0] == "o")
    return bool(is_of_sex) and token.word not in ("hf", "of") and follows_age


def _may_be_the_patient(tokens: Sequence[Token], at: int, kind: str, sex: str, is_child: bool) -> bool:
    token, before, after = tokens[at], tokens[max(0, at - _NEAR) : at], tokens[at + 1 : at + 1 + _NEAR]
    if kind == "pronoun":
        is_no_pronoun = (
            token.written.isupper()
            or any(one.word in ("2", "neu", "bundle", "purkinje") for one in after[:1])
            or "bundle" in (one.word for one in before)
            or (token.written.istitle() and any(one.is_changed for one in before[-1:]))  # a surname
        )
        is_generic = any(
            one.word in ("or", "s") or _meaning(one.word)[1] == "pronoun"
            for one in (*before[-1:], *after[:1])
        )
        if is_no_pronoun or is_generic:
            return False
        return is_child if token.is_quoted else not _follows_someone(tokens, at, sex, 3)
    beside = [one for one in after[:_NEAR] if one.word != ","][:2]
    if beside[1:] and beside[0].word.isdigit() and beside[1].is_changed and len(beside[1].word) == 1:
        return True  # "girlfriend (38m)"
    if kind == "child":
        return is_child or (
            bool(before)
            and before[-1].word == "their"
            and not any(one.word in ("wife", "husband") for one in tokens)
        )
    if kind == "title":
        surnames = {
            second.word
            for first, second in pairwise(tokens)
            if first.is_changed and _meaning(first.word)[1] == "title"
        }
        return bool(after) and token.written.istitle() and after[0].word in surnames
    if (
        kind != "self"
        or token.word in ("men", "women")
        or (token.written.isupper() and len(token.word) < 4)
        or token.word in ("lad", "gent", "fem", "gal", "chap")
    ):
        return False
    if [one.word for one in after[:1]] == [":"] and any(one.word.isdigit() for one in after[1:2]):
        return False  # a reference range
    if after and (
        _is("not_a_person_before", after[0])
        or _meaning(after[0].word)[1] in ("other", "child", "parent", "staff", "anyone")
    ):
        return after[0].word in ("child", "baby") and is_child
    lead = [one for one in tokens[max(0, at - 2 * _NEAR) : at] if one.sentence == token.sentence]
    if is_child and token.word in ("boy", "girl"):
        return not any(one.word in ("another", "other", "by", "with") for one in lead)
    return not any(_is("introduces_another", one) or one.word == "or" for one in lead)


def _follows_someone(
    tokens: Sequence[Token], at: int, sex: str, sentences: int, also: Collection[str] = ()
) -> bool:
    """Whether someone else, who could be of this sex, is spoken of in so many sentences up to here."""
    end = next(
        (n for n in range(at, min(at + 40, len(tokens))) if tokens[n].sentence > tokens[at].sentence),
        min(at + 40, len(tokens)),
    )
    for other in (tokens[n] for n in range(end - 1, max(0, at - 200) - 1, -1) if n != at):
        if other.sentence <= tokens[at].sentence - sentences:
            break
        other_sex, kind = _meaning(other.word)
        is_person = kind not in ("", "anatomy") and other_sex in ("", sex) and not other.is_changed
        is_named = other.written.istitle() and other.word in first_names() and not other.is_changed
        if (
            (is_person and (kind != "pronoun" or other.sentence < tokens[at].sentence))
            or is_named
            or other.word in also
        ):
            return True
    return False


def _about_changed_pronoun(tokens: Sequence[Token], at: int, old_sex: str, is_child: bool) -> Skip | None:
    token, after = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else tokens[at]._replace(word=".")
    if token.was.lower() == "her" and after.word not in '"\u201c':
        takes_no_noun = _is("no_noun", after) or not after.word.isalnum()
        if (
            token.word == "his"
            and takes_no_noun
            and after.written.islower()
            and after.word not in ("as", "a", "in", "out", "up", "at", "after", "it", "on")
        ):
            return UNGRAMMATICAL
        if (
            token.word == "him"
            and after.word in ("near", "past", "left", "right", "last", "next", "only")
            and not _is("takes_two_objects", tokens[at - 1])
        ):
            return (
                UNGRAMMATICAL
                if at + 2 < len(tokens)
                and tokens[at + 2].word.isalpha()
                and not _is("no_noun", tokens[at + 2])
                and tokens[at + 2].word not in ("week", "month", "year", "night")
                else None
            )
        then = tokens[at + 2] if at + 2 < len(tokens) else after._replace(word=".")
        ends_phrase = _is("no_noun", then) or not then.word.isalnum()
        if (
            token.word == "his"
            and _is("adverb", after)
            and ends_phrase
            and then.word not in ("of", "and", "or")
        ):
            return UNGRAMMATICAL
    if token.word not in ("he", "she"):
        return None
    if _continues_a_relative(tokens, at, old_sex):
        return ANOTHERS_PRONOUN
    recent = [
        one
        for one in tokens[max(0, at - 60) : at]
        if one.sentence >= token.sentence - 1 and not one.is_changed
    ]
    kinds = {kind for sex, kind in (_meaning(one.word) for one in recent) if sex in ("", old_sex)}
    is_visited = any(
        [one.word for one in recent[n : n + 2]] == ["to", "the"] and recent[n + 2].word == "physician"
        for n in range(len(recent) - 2)
    )  # the stock opening of a vignette
    is_staffs = "staff" in kinds and _is("does_as_staff", after) and not is_visited
    is_parents = (
        "parent" in kinds
        and is_child
        and _is("says", after)
        and any(one.word in ("baby", "infant", "newborn", "month", "week") for one in tokens[:60])
    )
    return ANOTHERS_PRONOUN if is_staffs or is_parents else None


def _continues_a_relative(tokens: Sequence[Token], at: int, old_sex: str) -> bool:
    """As in "His brother, although he is a vegetarian": the subject has not yet spoken of anyone."""
    lead = [one for one in tokens[max(0, at - 40) : at] if one.sentence == tokens[at].sentence]
    for place, subject in enumerate(lead[:_NEAR]):
        sex, kind = _meaning(subject.word)
        if sex == old_sex and kind in ("child", "parent", "other") and not subject.is_changed:
            is_subject = all(one.word in ("his", "her", "my", "the", "s") for one in lead[:place])
            since = [one.word for one in lead[place + 1 :]]
            is_aside = since[:1] == [","] or _pattern("links_clauses").fullmatch(since[-1] if since else "")
            turns = any(one.is_changed or one.word in ("patient", "pt") for one in lead[place + 1 :])
            return bool(is_subject and is_aside) and not turns and not any(_is("says", one) for one in lead)
    return False
