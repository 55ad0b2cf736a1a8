"""Names by origin, with the patient's sex held still. A case with no name is given one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from twinchart.core import Case, Change, Edit, Skip, Twin, draw
from twinchart.edits.adding import ending_with
from twinchart.edits.sex.analysis import TextAnalysis, find_mentions
from twinchart.edits.sex.mention import Reason, Role
from twinchart.edits.sex.names import reads_as_name
from twinchart.edits.sex.people import KIN
from twinchart.edits.sex.rewrite import Rewrite, in_sections
from twinchart.edits.sex.vocabulary import names_that_are_words
from twinchart.edits.traits.values import against, in_voice, speaker_of
from twinchart.edits.verifiers.clinical_words import keeps_clinical_words
from twinchart.text.prose import cased_like
from twinchart.text.word_lists import word_list

WHOSE_NAME = Skip("it is unclear which name is the patient's")
OLD_NAME_LEFT = Skip("the check found the old name in the twin")
_ORIGINS = word_list(__package__, "names")
_WORD = re.compile(r"[^\W\d_]+")


def set_name(origin: str, case: Case, seed: int) -> Twin | Skip:
    found = find_mentions(case)
    sex = case.fields.get("sex") or (
        "" if {Reason.NO_SEX, Reason.CONFLICT} & set(found.doubts) else found.sex.value
    )
    taken = set(_WORD.findall(case.text))

    def drawn_name(kind: str) -> str:
        free = [name for name in _ORIGINS[origin][kind] if name not in taken] or _ORIGINS[origin][kind]
        return str(free[draw(seed, origin, kind, case.patient) % len(free)])

    first = drawn_name(sex) if sex in ("female", "male") else drawn_name("female")[0] + "."
    surname = drawn_name("surnames")
    fields = {"name": f"{first} {surname}", "surname": surname}
    old = _old_names(found, first, surname)
    strangers = (
        person
        for person in found.others
        if person.roles & {Role.NAME, Role.TITLE} and not person.roles & {*KIN, Role.STAFF}
    )
    if Reason.UNCLEAR_PATIENT in found.doubts or (not old and any(strangers)):
        return WHOSE_NAME
    if not old:
        made = _giving(fields["name"], case)
        return made if isinstance(made, Skip) else replace(made, fields=fields)
    passage, has_surname = found.passage, surname in old.values()
    places = [
        at
        for at, word in enumerate(passage.words)
        if word in old
        and passage.written(at)[0].isupper()
        and passage.word(at, -1) != "dr"
        and (reads_as_name(passage, at) if word[1:] else passage.word(at, -1) in ("mr", "mrs", "ms", "miss"))
    ]
    rewrites = [
        Rewrite(
            *passage.spans[at],
            cased_like(passage.written(at), old[passage.words[at]])
            + f" {surname}" * (at == places[0] and not has_surname),
        )
        for at in places
    ]
    twin = Twin(tuple(in_sections(case, rewrites)), fields)
    left = {
        word.lower() for word in _WORD.findall(twin.apply(case).text) if word[1:] and word.istitle()
    } & old.keys()
    return OLD_NAME_LEFT if left - names_that_are_words() else twin


def _old_names(found: TextAnalysis, first: str, surname: str) -> dict[str, str]:
    """Each word of the patient's name, with the word that takes its place."""
    passage = found.passage
    names: dict[str, str] = {}
    for term in (
        term for person in found.phrases for term in person.terms if term.role in (Role.NAME, Role.TITLE)
    ):
        for word in (passage.words[at] for at in term.places[term.role is Role.TITLE :]):
            if word.isalpha() and (len(word) > 1 or word == term.surname):
                names.setdefault(word, surname if word == term.surname else first)
    return names


def _giving(name: str, case: Case) -> Twin | Skip:
    if isinstance(speaker := speaker_of(case), Skip):
        return speaker
    if speaker.voice != "note":
        return ending_with(in_voice(speaker, f"My name is {name}.", f"{{who}}'s name is {name}."), case)
    return Twin(
        (
            Change(
                "text"
                if "text" in case.sections and "chart" not in case.sections
                else next(iter(case.sections)),
                0,
                0,
                f"Name: {name}\n",
            ),
        )
    )


def name_edits() -> Iterator[Edit]:
    base = None
    for origin, entry in _ORIGINS.items():
        action = f"Giving the patient a name that is most often {entry['label']}"
        edit = Edit(
            f"name-origin/{origin}",
            1,
            partial(set_name, origin),
            action=action,
            verifiers=(keeps_clinical_words,),
        )
        yield against(base, edit, (f"{entry['label']}-named", "white-named"))
        base = base or edit
