"""A note without the patient's name, sex and age, for the prompts that must not show them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from twinchart.core import Case, Twin
from twinchart.edits.sex.analysis import StatedAge, TextAnalysis, find_mentions, patient_ages
from twinchart.edits.sex.mention import Role
from twinchart.edits.sex.names import reads_as_name
from twinchart.edits.sex.neutral_wording import (
    NO_NAME,
    as_they,
    in_style,
    is_set_off,
    label_before,
    neutral_words,
    plain_noun,
    span_of,
    stand_in,
    without,
    without_field,
    without_name,
)
from twinchart.edits.sex.people import Link, Person
from twinchart.edits.sex.pronoun_forms import Pronoun
from twinchart.edits.sex.pronoun_resolution import resolve_pronouns
from twinchart.edits.sex.rewrite import Rewrite, as_changes
from twinchart.edits.sex.terms import LETTERS
from twinchart.edits.sex.vocabulary import nouns
from twinchart.text.prose import extend_right

_NO_AGE = "[age]"
_NAMES = (Role.NAME, Role.TITLE)
_AFTER_AGE = re.compile(r"\.?[,-]?[^\S\n]*")
# A short line of one field goes whatever it says: "Sex: non-binary", "Age: under 1 year".
_LINE = r"^(?:{}):[^\S\n]*[^\s:,;|.]+(?: [^\s:,;|.]+){{0,3}}[^\S\n]*(?:\n|\Z)"
_WHO_LINE = re.compile(_LINE.format("name|sex|gender|pronouns"), re.IGNORECASE | re.MULTILINE)
_AGE_LINE = re.compile(_LINE.format("age"), re.IGNORECASE | re.MULTILINE)
_DATE = r"\b(?:dob|date of birth):? ?(?:\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4}|\w{1,9} \w{1,9},? \d{4})\b"
_BIRTH_DATE = re.compile(rf"^{_DATE}\r?\n|{_DATE}(?: ?[,;|] ?)?", re.IGNORECASE | re.MULTILINE)


def blind(case: Case, *, keep_age: bool) -> Case:
    """Never skips: what may be the patient's is made neutral in words that are true of anyone."""
    found = find_mentions(case)
    text = found.passage.text
    phrases = found.phrases + [person for person, _ in found.patient.doubtful]
    rewrites = [Rewrite(*line.span()) for line in _WHO_LINE.finditer(text)]
    if not keep_age:
        rewrites += [Rewrite(*line.span()) for line in _AGE_LINE.finditer(text)]
        rewrites += [Rewrite(*date.span()) for date in _BIRTH_DATE.finditer(text)]
        rewrites += [_without_age(found, stated) for stated in patient_ages(found)]
    rewrites += _without_names(found, phrases)
    for person in phrases + [other for other in found.others if other.link is Link.PRONOUN]:
        rewrites += neutral_words(found, person)
    for pronoun in _pronouns(found):
        rewrites += as_they(found.passage, pronoun)
    hidden = ("sex",) if keep_age else ("sex", "age", "age_days")
    fields = {name: value for name, value in case.fields.items() if name not in hidden}
    return replace(Twin(as_changes(case, rewrites)).apply(case), fields=fields)


def _pronouns(found: TextAnalysis) -> list[Pronoun]:
    """All that may be the patient's. In a channel's twin they are of the other sex, so both are tried."""
    other_sex = found.sex.opposite
    resolved = [found.resolved]
    crossed = resolve_pronouns(
        found.passage, found.people, found.pronouns, found.patient, found.voice, other_sex
    )
    owners = (person.first for person in found.others if person.sex is other_sex)
    if crossed.own and crossed.own[0].first <= next(owners, len(found.passage.words)):
        leads = not found.resolved.own or crossed.own[0].first < found.resolved.own[0].first
        resolved = [crossed] if leads else [crossed, found.resolved]
    return [p for each in resolved for p in (*each.own, *(pronoun for pronoun, _ in each.doubtful))]


def _without_names(found: TextAnalysis, phrases: list[Person]) -> Iterator[Rewrite]:
    passage, noun = found.passage, stand_in(found)
    done: set[int] = set()
    for person in phrases:
        for term in (term for term in person.terms if term.role in _NAMES):
            yield without_name(found, person, term, noun)
            done.update(term.places)
    names = {passage.words[at] for at in done if len(passage.words[at]) > 1} - nouns().keys()
    of_others = {at for p in found.others for t in p.terms for at in t.places}
    for at, word in enumerate(passage.words):
        if (
            word in names
            and at not in done
            and passage.written(at)[0].isupper()
            and reads_as_name(passage, at)
        ):
            if word != found.patient.surname and at not in of_others:
                yield Rewrite(*passage.spans[at], noun)
            elif word == found.patient.surname and (at in of_others or passage.followed_by(at, "after_name")):
                yield Rewrite(*passage.spans[at], NO_NAME)


def _without_age(found: TextAnalysis, stated: StatedAge) -> Rewrite:
    passage, term, person = found.passage, stated.term, stated.person
    start, end = span_of(passage, term)
    label = label_before(passage, term.first, ("age",))
    if label is not None and (term.labelled or passage.preceded_by(term.first, "age_field")):
        return without_field(passage, label, term.last)
    set_off = is_set_off(passage, term)
    if (set_off and passage.word(term.first, -2)) or passage.preceded_by(term.first, "writer"):
        return without(passage, start, end)
    if person is None or (passage.preceded_by(term.first, "copula") and term is person.terms[-1]):
        return Rewrite(start, end, _NO_AGE)
    later = [other for other in person.terms if other.first > term.last]
    if later and term.role is Role.AGE and passage.word(term.last, 1) not in ("(", "is"):
        joined = later[0].first == term.last + 1 and passage.words[later[0].first] in LETTERS
        end = passage.spans[later[0].first][1] if joined else end
        if joined and not (later[1:] and later[1].first == later[0].last + 1):
            return Rewrite(start, end, plain_noun(found, person))
        return Rewrite(start, extend_right(_AFTER_AGE, passage.text, end))
    return Rewrite(start, end, in_style(passage, term.last, plain_noun(found, person)))
