"""The lexicon, and a plan's additions to it."""

from importlib.resources import files

import pytest
import yaml
from pydantic import ValidationError

from twinchart.answers.treatments import read_advice
from twinchart.errors import InputError
from twinchart.oncology.lexicon import Lexicon
from twinchart.plan.treatments import Treatment

LEXICON = Lexicon.with_own()
CLASSES = """her2-therapy endocrine-therapy cdk46-inhibitor immunotherapy egfr-tki alk-inhibitor egfr-antibody
    braf-inhibitor kras-inhibitor parp-inhibitor vegf-inhibitor chemotherapy systemic-therapy surgery
    radiation biomarker-testing surveillance supportive-care"""


def test_it_has_the_classes_that_mutations_name():
    assert set(CLASSES.split()) <= set(LEXICON.names)


def test_every_name_reads_as_itself():
    assert [name for name in LEXICON.names if LEXICON.named_in(name) != (name,)] == []


def test_regimens_and_members_name_only_what_exists():
    source = yaml.safe_load(files("twinchart.oncology").joinpath("lexicon.yaml").read_bytes())
    assert {name for names in source["regimens"].values() for name in names} <= set(LEXICON.names)
    members = [member for kind in source["classes"].values() for member in kind.get("members", {}).values()]
    assert {cancer for member in members for cancer in member[0].split()} == {*LEXICON.cancers, "all"}


@pytest.mark.parametrize(
    ("phrase", "known"),
    [
        ("Herceptin", True),
        ("adjuvant FOLFOX plus Avastin", True),
        ("FOLFOX plus zorblimab", False),
        ("", False),
    ],
)
def test_knows(phrase, known):
    assert LEXICON.knows(phrase) is known


def test_short_abbreviations_are_read_only_in_capitals():
    assert LEXICON.find("Smith et al. cross the rt side") == []


def test_a_plan_adds_a_treatment_and_a_spelling():
    new = {"name": "Zanidatamab", "spellings": "Ziihera", "class": "her2-therapy", "cancers": "stomach"}
    own = Lexicon.with_own(
        [Treatment.model_validate(new), Treatment(name="Herceptin", spellings=["Ontruzant"])]
    )
    assert read_advice("Ziihera or Ontruzant", own).summary == "trastuzumab; zanidatamab"
    assert own.within("zanidatamab", "systemic-therapy")
    assert own.within("trastuzumab", "her2-therapy")
    assert (own.fits("zanidatamab", "stomach"), own.fits("zanidatamab", "lung")) == (True, False)
    assert not Lexicon.with_own().knows("Ziihera")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"name": "x", "class": "her2"}, "Unknown class 'her2'"),
        ({"name": "x", "cancers": "brest"}, "Did you mean 'breast'"),
        ({"name": "chemotherapy", "class": "taxane"}, "part of it"),
        ({"name": "?"}, "a letter or a digit"),
    ],
)
def test_a_bad_addition_is_explained(given, message):
    with pytest.raises(InputError, match=message):
        Lexicon.with_own([Treatment.model_validate(given)])


def test_a_treatment_keeps_its_keys():
    treatment = Treatment.model_validate({"name": "x", "class": "taxane"})
    assert Treatment.model_validate(treatment.model_dump()) == treatment
    with pytest.raises(ValidationError, match="Did you mean 'spellings'"):
        Treatment.model_validate({"name": "x", "spelling": "y"})
