"""The YAML files are read lazily, so a slip in one would otherwise wait for the text that needs it."""

import re
from collections import Counter
from importlib.resources import files

import pytest
import yaml

from twinchart.edits.sex.mention import Role
from twinchart.edits.sex.sex_specific import rules_for
from twinchart.edits.sex.vocabulary import (
    closing,
    first_names,
    names_that_are_words,
    neutral_nouns,
    nouns,
    opening,
    table,
)

PACKAGE = files("twinchart.edits.sex")
USERS = [*PACKAGE.iterdir(), *(files("twinchart.edits") / name for name in ("age.py", "blinding.py"))]
CODE = "".join(f.read_text(encoding="utf-8") for f in USERS if f.name.endswith(".py"))
ASKED_FOR = re.compile(r'\b(?:\w+_by|is_a|spells|whole|between|_before|_after)\([^"()\n]*"(\w+)"')


@pytest.mark.parametrize("name", ["cues", "names", "neutral", "people", "specific"])
def test_a_list_reads_the_same_without_libyaml(name):
    source = PACKAGE.joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    assert yaml.load(source, Loader=yaml.BaseLoader) == table(name)


def test_every_cue_that_the_code_asks_for_exists_and_compiles():
    asked = set(ASKED_FOR.findall(CODE))
    assert len(asked) > 100
    assert asked <= set(table("cues"))
    assert all(opening(cue) and closing(cue) for cue in table("cues"))


def test_every_cue_is_used():
    cues = PACKAGE.joinpath("cues.yaml").read_text(encoding="utf-8")
    assert [cue for cue in table("cues") if f'"{cue}"' not in CODE and f"<{cue}>" not in cues] == []


def test_every_sex_specific_phrase_makes_a_rule():
    for topic, lists in table("specific").items():
        for word, context in lists["phrases"].items():
            assert set(context) <= {"after", "before", "not_after", "not_before", "unless"}
            assert topic in {rule.topic for rule in rules_for(word)}


def test_a_swap_never_changes_the_article():
    pairs = [(word, entry.counterpart) for word, entry in nouns().items() if entry.counterpart]
    assert [(a, b) for a, b in pairs if (a[0] in "aeiou") != (b[0] in "aeiou")] == []


def test_each_name_has_one_match():
    names = Counter(name for pair in table("names")["pairs"] for name in pair)
    names.update(table("names")["unisex"])
    assert [name for name, count in names.items() if count > 1] == []
    assert names_that_are_words() <= set(first_names())
    assert set(first_names()).isdisjoint(nouns())


def test_both_words_of_a_pair_have_one_neutral_word():
    neutral = neutral_nouns()
    sexed = {word: entry for word, entry in nouns().items() if entry.sex and entry.role is not Role.TITLE}
    assert set(sexed) == set(neutral)
    assert [
        w for w, entry in sexed.items() if neutral[w] != neutral.get(entry.counterpart, entry.counterpart)
    ] == []


def test_a_made_up_surname_shows_no_sex():
    assert {name.lower() for name in table("names")["surnames"]}.isdisjoint({*first_names(), *nouns()})
