import csv
from collections import Counter

import pytest
import yaml
from pydantic import ValidationError

from twinchart.cases.groups import with_groups
from twinchart.cases.load import load_cases
from twinchart.cases.selection import select
from twinchart.core.hashing import draw
from twinchart.errors import InputError
from twinchart.plan import CohortRules, Source

TABLE = """id,text,age,gender,admitted,Site,score,consent
a,Cough,6 mo,F,1,North,1.0,TRUE
b,Cough and fever,17,M,0,NORTH,2,FALSE
c,Rash,18,Woman,1,South,high,TRUE
d,Fall,65,m,,,3,
e,Fall,,,0,East,,TRUE
"""
ROWS = [f"{n},Cough,{'FFM'[n % 3]},{'AAAAAAABBC'[n % 10]}\n" for n in range(120)]


def rules(text):
    return CohortRules.model_validate(yaml.safe_load(text))


def choose(cohort, text="{}", limit=None, seed=0):
    selection = select(with_groups(cohort, "esi", []), rules(text), limit, seed)
    assert len(selection.cases) + sum(selection.exclusions.values()) == len(cohort.cases)
    return selection


def ids(selection):
    return [case.id for case in selection.cases]


@pytest.mark.parametrize(
    ("text", "kept", "exclusions"),
    [
        ("{}", "abcde", {}),
        ("where: {site: north}", "ab", {"site is blank": 1, "site is not a chosen value": 2}),
        ("where: {Site: {not: [South, east]}}", "ab", {"Site is an excluded value": 2, "Site is blank": 1}),
        ("where: {sex: female}", "ac", {"sex is blank": 1, "sex is not a chosen value": 2}),
        (
            "where: {age: {min: 1, max: 18}}",
            "bc",
            {"age is blank": 1, "age is over 18": 1, "age is under 1": 1},
        ),
        ("where: {score: [1, 2.0]}", "ab", {"score is blank": 1, "score is not a chosen value": 2}),
        ("where: {score: {min: 1}}", "abd", {"score is blank": 1, "score is not a number": 1}),
        ("where: {outcome: no}", "be", {"outcome is blank": 1, "outcome is not a chosen value": 2}),
        ("where: {consent: true}", "ace", {"consent is blank": 1, "consent is not a chosen value": 1}),
        (
            "{where: {gender: male}, note_length: {min: 5}}",
            "b",
            {"gender is blank": 1, "gender is not a chosen value": 2, "the note is under 5 characters": 1},
        ),
    ],
)
def test_each_exclusion_is_counted_once(load, text, kept, exclusions):
    selection = choose(load(TABLE), text)
    assert ("".join(ids(selection)), selection.exclusions) == (kept, exclusions)
    assert CohortRules.model_validate(rules(text).model_dump(mode="json", exclude_none=True)) == rules(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("where: {site: [North, Wets]}", "`cohort.where.site`: no row has the value 'Wets'"),
        ("where: {site: {not: Wets}}", "no row has the value 'Wets'"),
        ("where: {sex: F}", "a sex as female"),
        ("where: {ward: 1}", "`cohort.where.ward`: Unknown column"),
        ("where: {site: South, sex: male}", "`cohort.where.sex` leaves none of the 1 case"),
        ("note_length: {min: 99}", "`cohort.note_length` leaves none"),
        ("strata: ward", "`cohort.strata`: Unknown column"),
        ("strata: reference", "no case has a known reference"),
    ],
)
def test_a_rule_that_does_not_fit_the_cases_is_named(load, text, message):
    with pytest.raises(InputError, match=message):
        choose(load(TABLE), text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("where: {age: {above: 3}}", "A rule is a value"),
        ("where: {age: {min: 3, not: 4}}", "A rule is a value"),
        ("where: {age: {min: 3, max: 2}}", "above `max`"),
        ("where: {age: {}}", "Give a `min`"),
        ("where: {site: []}", "one or more values"),
        ("where: {site: }", "one or more values"),
        ("per_stratum: 3", "needs `strata`"),
    ],
)
def test_a_malformed_rule_is_refused(text, message):
    with pytest.raises(ValidationError, match=message):
        rules(text)


@pytest.fixture
def sites(load):
    return lambda rows=ROWS: load("id,text,sex,site\n" + "".join(rows))


def test_without_strata_the_lowest_lots_are_drawn(sites):
    lowest = sorted(map(str, range(120)), key=lambda id: draw(4, "limit", id))[:25]
    selection = choose(sites(), limit=25, seed=4)
    assert ids(selection) == sorted(lowest, key=int)
    assert selection.exclusions == {"not drawn within the limit of 25": 95}


@pytest.mark.parametrize("text", ["{}", "strata: [site, sex]", "{strata: site, per_stratum: 20}"])
def test_a_sample_grows_with_its_limit_whatever_the_row_order(sites, text):
    forward, backward, smaller = sites(), sites(ROWS[::-1]), []
    for limit in range(1, 53):
        drawn = ids(choose(forward, text, limit))
        assert len(drawn) == limit
        assert set(smaller) < set(drawn)
        assert ids(choose(backward, text, limit)) == drawn[::-1]
        smaller = drawn


def test_strata_are_drawn_in_proportion_or_capped(sites):
    def by_site(selection):
        return Counter(ROWS[int(id)][-2] for id in ids(selection))

    assert by_site(choose(sites(), "strata: site", limit=30)) == {"A": 21, "B": 6, "C": 3}
    capped = choose(sites(), "{strata: site, per_stratum: 20}")
    assert by_site(capped) == {"A": 20, "B": 20, "C": 12}
    assert capped.exclusions == {"beyond 20 in its stratum": 68}


def test_children_against_direct_counts(shared_data):
    path = shared_data / "nhamcs-children" / "visits.csv"
    with path.open() as file:
        rows = [row for row in csv.DictReader(file) if row["sex"] == "F" and 2 <= int(row["age"]) <= 11]
    cohort, where = load_cases(Source(path=path), "esi"), "where: {sex: female, age: {min: 2, max: 11}}"
    assert ids(choose(cohort, where)) == [row["id"] for row in rows]
    sample = choose(cohort, f"{{{where}, strata: reference}}", limit=352)
    drawn = Counter(case.reference["esi"] for case in sample.cases)
    for level, count in Counter(row["acuity"] for row in rows).items():
        assert abs(drawn[level] - 352 * count / len(rows)) < 1


def test_mimic_against_direct_counts(shared_data):
    folder = shared_data / "mimic-iv-ed-demo"
    with (folder / "edstays.csv").open() as file:
        walked = {row["stay_id"] for row in csv.DictReader(file) if row["arrival_transport"] == "WALK IN"}
    with (folder / "triage.csv").open() as file:
        levels = {row["stay_id"]: row["acuity"] for row in csv.DictReader(file)}
    text = "where: {reference: {max: 2}, arrival_transport: walk in}"
    selection = choose(load_cases(Source(path=folder), "esi"), text)
    assert set(ids(selection)) == {id for id in walked if levels[id] and float(levels[id]) <= 2}
    assert selection.exclusions["reference is blank"] == 15
