"""Rewrite the mentions of the patient's sex so that they show none."""

from collections.abc import Iterator

from twinchart.core import Case, Skip, Twin
from twinchart.edits.sex.analysis import TextAnalysis, find_mentions
from twinchart.edits.sex.mention import MentionKind, Reason, Role
from twinchart.edits.sex.neutral_wording import (
    as_they,
    has_one_plain_verb,
    neutral_words,
    stand_in,
    without,
    without_field,
    without_name,
    without_word,
)
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.pronoun_forms import Form, Pronoun
from twinchart.edits.sex.rewrite import Rewrite, as_changes
from twinchart.edits.sex.vocabulary import whole
from twinchart.text.prose import cased_like


def remove_sex(case: Case, seed: int) -> Twin | Skip:
    found = find_mentions(case)
    if found.doubts:
        return Skip(found.doubts[0].value)
    unlabelled = (
        own.first for own in found.resolved.own if not found.passage.preceded_by(own.first, "pronouns_field")
    )
    if any(found.passage.is_a(at, "names_pronouns") for at in unlabelled):
        return Skip(Reason.UNCLEAR_PRONOUN.value)
    rewrites = [*_first_names(found), *_pronouns(found)]
    for person in found.phrases:
        rewrites += neutral_words(found, person)
    return Twin(as_changes(case, rewrites), {"sex": ""})


def _first_names(found: TextAnalysis) -> Iterator[Rewrite]:
    """Titles and first names go, and the surname stays."""
    passage, noun = found.passage, stand_in(found)
    loose = {m.start: m for m in found.mentions if m.kind in (MentionKind.NAME, MentionKind.TITLE)}
    for person in found.phrases:
        for term in person.terms:
            shown = [loose.pop(m.start) for m in term.mentions if m.start in loose]
            if shown and not term.surname:
                yield without_name(found, person, term, noun)
                continue
            for m in shown:
                comes_last = m.end == passage.spans[term.last][1]
                yield (without if comes_last else without_word)(passage, m.start, m.end)
    yield from (Rewrite(m.start, m.end, noun) for m in loose.values())


def _pronouns(found: TextAnalysis) -> Iterator[Rewrite]:
    """A noun for the first in a sentence, and then "they" wherever it can mean no one else."""
    passage, noun = found.passage, stand_in(found)
    named: dict[int, int] = {}
    for person in found.phrases:
        named.setdefault(person.sentence, person.first)
    with_group = {
        passage.sentence[at] for at, word in enumerate(passage.words) if whole("group").fullmatch(word)
    }
    shared = with_group | {person.sentence for person in found.others if Role.STAFF not in person.roles}
    for pronoun in found.resolved.own:
        at, sentence = pronoun.first, passage.sentence[pronoun.first]
        follows = named.get(sentence, at) < at
        named[sentence] = min(named.get(sentence, at), at)
        if passage.preceded_by(at, "pronouns_field"):
            yield without_field(passage, at - 2, at + 2 * (passage.word(at, 1) == "/"))
        elif _has_no_noun_form(passage, pronoun) or (
            follows and _suits_they(passage, pronoun, with_group, shared)
        ):
            yield from as_they(passage, pronoun)
        else:
            owns = pronoun.form in (Form.DETERMINER, Form.STANDALONE) or passage.words[at] in ("hes", "shes")
            yield Rewrite(*passage.spans[at], cased_like(passage.written(at), noun + "'s" * owns))


def _has_no_noun_form(passage: Passage, pronoun: Pronoun) -> bool:
    return pronoun.form is Form.REFLEXIVE or passage.word(pronoun.first, 1) in ("'ll", "'d")


def _suits_they(passage: Passage, pronoun: Pronoun, with_group: set[int], shared: set[int]) -> bool:
    """`with_group` are the sentences that speak of a group, and `shared` also those with one other person."""
    at, sentence = pronoun.first, passage.sentence[pronoun.first]
    if pronoun.form is Form.SUBJECT:
        return sentence not in shared and has_one_plain_verb(passage, at)
    return sentence not in with_group or passage.followed_by(at, "a_relative")
