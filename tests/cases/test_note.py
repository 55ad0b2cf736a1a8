import json

import pytest

from twinchart.errors import InputError


@pytest.fixture
def render(load):
    """The cohort of the rows, each a complaint with the given cells."""

    def render(*rows, **settings):
        records = ({"id": number, "complaint": "Cough", **row} for number, row in enumerate(rows))
        return load("\n".join(map(json.dumps, records)), **settings)

    return render


def last_lines(cohort):
    return [case.text.splitlines()[-1].removeprefix("Vital signs: ") for case in cohort.cases]


def test_the_whole_note(load):
    cohort = load(
        "stay_id,age,gender,chiefcomplaint,temp_f,heartrate,resprate,sbp,dbp,o2sat,pain\n"
        "1,62,F,Abd pain,98.6000,88.0000,16,130,80,98,7\n"
    )
    assert cohort.cases[0].text == (
        "Age: 62 years\nSex: female\nChief complaint: Abd pain\nVital signs: temperature 98.6 F, "
        "heart rate 88, respiratory rate 16, blood pressure 130/80, oxygen saturation 98%\nPain: 7/10"
    )
    assert cohort.notices == ()


@pytest.mark.parametrize(
    ("cells", "phrase", "fields"),
    [
        ({"age": 1}, "1 year", {"age": "1"}),
        ({"age": 0}, "under 1 year", {"age": "0"}),
        ({"age": "62 y"}, "62 years", {"age": "62"}),
        ({"age": 0, "age_days": 1}, "1 day", {"age": "0", "age_days": "1"}),
        ({"age": 0, "age_days": 28}, "28 days", {"age": "0", "age_days": "28"}),
        ({"age_days": 45}, "6 weeks", {"age": "0", "age_days": "45"}),
        ({"age_days": 91}, "3 months", {"age": "0", "age_days": "91"}),
        ({"age_days": 365}, "12 months", {"age": "1", "age_days": "365"}),
        ({"age_days": "1,200"}, "3 years", {"age": "3", "age_days": "1200"}),
        ({"age": 40, "age_days": 0}, "40 years", {"age": "40"}),
        ({"age": "6 mo"}, "6 months", {"age": "0", "age_days": "183"}),
        ({"age": "90+"}, "90+", {}),
        ({"age": 999}, "999", {}),
        ({"age_days": "1.200"}, "1.200 days", {}),
    ],
)
def test_ages(render, cells, phrase, fields):
    cohort = render(cells)
    assert cohort.cases[0].text == f"Age: {phrase}\nChief complaint: Cough"
    assert cohort.cases[0].fields == fields
    assert len(cohort.notices) == (0 if fields else 1)


@pytest.mark.parametrize(
    ("header", "unit"),
    [("Age (days)", "days"), ("age_mos", "months"), ("AGE_WKS", "weeks"), ("Age today", "years")],
)
def test_a_header_gives_the_unit_of_an_age(render, header, unit):
    assert render({header: 14}, columns={"age": header}).cases[0].text.startswith(f"Age: 14 {unit}\n")


def test_an_age_in_months_is_not_taken_for_years(render):
    assert (
        render({"Age (months)": 18}, columns={"age": "Age (months)"})
        .cases[0]
        .text.startswith("Age: 18 months")
    )


@pytest.mark.parametrize(
    ("cells", "line"),
    [
        ({"bp": "120 / 80 mmHg"}, "blood pressure 120/80"),
        ({"bp": "90/palp"}, "blood pressure 90/palp"),
        ({"bp": "unable"}, "blood pressure unable"),
        ({"sbp": 90}, "systolic blood pressure 90"),
        ({"hr": 0, "rr": 0, "bp": "0/0"}, "heart rate 0, respiratory rate 0, blood pressure 0/0"),
        ({"hr": "88 bpm", "spo2": "97 %"}, "heart rate 88, oxygen saturation 97%"),
        ({"spo2": "94% on 2L"}, "oxygen saturation 94% on 2L"),
        ({"temp": 98.60000000000001}, "temperature 98.6 F"),
        ({"temp": "9.86E+01"}, "temperature 98.6 F"),
        ({"temp_f": "37,2 °C"}, "temperature 37.2 C"),
        ({"TempC": 37}, "temperature 37 C"),
        ({"pain": "7/10"}, "Pain: 7/10"),
        ({"pain": "7-8"}, "Pain: 7-8"),
        ({"pain": "unable"}, "Pain: unable"),
        ({"pain": "None"}, "Pain: None"),
    ],
)
def test_possible_values(render, cells, line):
    cohort = render(cells)
    assert last_lines(cohort) == [line]
    assert not any("Impossible" in notice for notice in cohort.notices)


@pytest.mark.parametrize(
    ("cells", "line", "sign"),
    [
        ({"sbp": 150, "dbp": 879}, "blood pressure 150/879", "diastolic blood pressure"),
        ({"bp": "80/120"}, "blood pressure 80/120", "diastolic blood pressure"),
        ({"bp": "12/80"}, "blood pressure 12/80", "systolic blood pressure"),
        ({"TempF": 36.5}, "temperature 36.5", "temperature"),
        ({"Temp (℃)": 98.6}, "temperature 98.6", "temperature"),
        ({"hr": -1}, "heart rate -1", "heart rate"),
        ({"spo2": 0.98}, "oxygen saturation 0.98", "oxygen saturation"),
        ({"pain": "2024-07-08"}, "Pain: 2024-07-08", "pain"),
        ({"pain": 13}, "Pain: 13", "pain"),
    ],
)
def test_an_impossible_value_is_counted_and_shown_without_a_unit(render, cells, line, sign):
    cohort = render(cells, cells)
    assert last_lines(cohort) == [line, line]
    assert cohort.notices == (f"Impossible values, shown in the notes as recorded: {sign} (2).",)


def test_most_temperatures_give_the_unit(render):
    cohort = render({"temp": 36.5}, {"temp": 39}, {"temp": 98.6})
    assert last_lines(cohort) == ["temperature 36.5 C", "temperature 39 C", "temperature 98.6"]
    assert "read as °C, which fits 2 of 3" in cohort.notices[0]


def test_the_plan_settles_a_tie_of_units(render):
    rows = {"temp": 36.5}, {"temp": 98.6}
    with pytest.raises(InputError, match=r"'temp'.*`cases.temperature_unit`"):
        render(*rows)
    assert last_lines(render(*rows, temperature_unit="F")) == ["temperature 36.5", "temperature 98.6 F"]


def test_pain_as_yes_or_no_is_noticed(render):
    assert "only 0 and 1" in render({"pain": 0}, {"pain": 1}).notices[0]


def test_a_whole_column_of_yes_and_no_is_not_shown_as_scores(render):
    rows = [{"pain": n % 2} for n in range(12)]
    with pytest.raises(InputError, match=r"only 0 and 1.*`--column pain=`"):
        render(*rows)
    assert last_lines(render(*rows, columns={"pain": "pain"}))[1] == "Pain: 1/10"


def test_a_score_that_a_spreadsheet_took_for_a_date(render):
    cohort = render({"pain": "2024-07-10"}, {"pain": "2024-10-07"}, {"pain": "2024-10-10"})
    assert last_lines(cohort) == ["Pain: 7/10", "Pain: 7/10", "Pain: 10/10"]
