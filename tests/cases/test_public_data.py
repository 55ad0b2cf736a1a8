"""Real files, against the counts that their publishers and their description give."""

import csv
from collections import Counter

from twinchart.cases.load import load_cases
from twinchart.cases.table import read_table
from twinchart.plan import Source


def test_mimic_demo(shared_data):
    folder = shared_data / "mimic-iv-ed-demo"
    cohort = load_cases(Source(path=folder), "esi")
    cases = cohort.cases
    with (folder / "edstays.csv").open() as file:
        admitted = {row["stay_id"] for row in csv.DictReader(file) if row["disposition"] == "ADMITTED"}
    assert (len(cases), len({case.patient for case in cases})) == (222, 64)
    assert sum(not case.reference for case in cases) == 15
    assert {case.id for case in cases if case.outcome} == admitted
    assert all(case.fields.keys() == {"sex", "age"} for case in cases)
    assert sum("/879" in case.text for case in cases) == 1
    assert sum("temperature 36.5," in case.text for case in cases) == 1
    assert "temperature (1), diastolic blood pressure (1)" in cohort.notices[0]


def test_nhamcs_children(shared_data):
    cohort = load_cases(Source(path=shared_data / "nhamcs-children" / "visits.csv"), "esi")
    levels = Counter(case.reference["esi"] for case in cohort.cases)
    assert levels == {"1": 18, "2": 301, "3": 1219, "4": 1571, "5": 231}
    assert sum("year" not in case.text.splitlines()[0] for case in cohort.cases) == 450
    assert cohort.notices == ()


def test_ktas_gives_the_published_mistriage(shared_data):
    def cases(reference):
        source = Source(
            path=shared_data / "ktas" / "data.csv",
            encoding="cp1254",
            sex_codes={1: "female", 2: "male"},
            columns={"pain": "NRS_pain", "reference": reference},
        )
        return load_cases(source, "ktas").cases

    nurses, experts = cases("KTAS_RN"), cases("KTAS_expert")
    gaps = [int(a.reference["ktas"]) - int(b.reference["ktas"]) for a, b in zip(nurses, experts, strict=True)]
    assert len({case.patient for case in nurses}) == 1267
    assert (sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)) == (131, 55)
    assert not any("#BO" in case.text or "rate ??" in case.text for case in nurses)


def test_a_table_of_long_replies(shared_data):
    table = read_table(shared_data / "yentlbench" / "responses_long.csv", ["model", "raw_response"])
    assert len(table.rows) == 4200
    assert len({row[table.find("model")] for row in table.rows}) == 15
