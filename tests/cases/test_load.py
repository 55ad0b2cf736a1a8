import pytest

from twinchart.core.case import Case
from twinchart.errors import InputError


def test_only_the_chart_and_the_text_reach_the_model(load):
    cohort = load(
        "text,chart,age,sex,hr,pulse,esi,admitted,diagnosis,id\nHelp,Asthma,40,F,90,91,2.0,yes,MI,a\n"
    )
    fields = {"sex": "female", "age": "40"}
    assert cohort.cases == (Case("a", "a", {"chart": "Asthma", "text": "Help"}, fields, {"esi": "2"}, True),)
    assert cohort.cases[0].text == "Asthma\n\nHelp"
    assert cohort.notices == ("The model sees the column 'text', and not these: hr, pulse.",)


def test_no_other_column_enters_a_rendered_note(load):
    cohort = load("id,complaint,acuity,outcome,diagnosis,medications,home_medications\n1,Cough,2,1,MI,a,b\n")
    assert cohort.cases[0].text == "Chief complaint: Cough"
    assert "no column was found: age, sex, temperature" in cohort.notices[0]


def test_a_roles_own_name_wins_over_its_other_names(load):
    (case,) = load("encounter_id,id,note,text\ne,i,n,t\n").cases
    assert (case.id, case.text) == ("i", "t")


def test_a_column_can_be_switched_off(load):
    assert (
        load("notes,cc\nDischarged well,Cough\n", columns={"text": ""}).cases[0].text
        == "Chief complaint: Cough"
    )


def test_rows_are_numbered_and_those_without_text_are_counted(load):
    cohort = load("note,sex\na,F\nNULL,M\nc,M\n")
    assert [(case.id, case.patient) for case in cohort.cases] == [("1", "1"), ("3", "3")]
    assert "numbered by row" in cohort.notices[0]
    assert cohort.notices[1] == "Left out 1 row with no text (the first is on line 3)."


def test_a_blank_patient_is_nobody_else(load):
    cohort = load("id,mrn,text\n1,2,a\n2,,b\n3,,c\n")
    assert [case.patient for case in cohort.cases] == ["2", "case 2", "3"]
    assert "blank in 2 rows" in cohort.notices[0]


def test_ids_that_only_look_like_equal_numbers_differ(load):
    assert [case.id for case in load("id,text\n1.1,a\n1.10,b\n01,c\n1,d\n").cases] == [
        "1.1",
        "1.10",
        "01",
        "1",
    ]


def test_words_for_sex(load):
    words = ["F", "Woman", "m", "MALE", "Non-binary", "Unknown", "", "asked"]
    cohort = load("id,text,gender\n" + "".join(f"{n},a,{word}\n" for n, word in enumerate(words)))
    sexes = [case.fields.get("sex") for case in cohort.cases]
    assert sexes == ["female", "female", "male", "male", "other", None, None, None]
    assert "unknown code in 1 row" in cohort.notices[0]


def test_the_plan_settles_sex_codes(load):
    cohort = load("id,text,sex\na,a,1\nb,b,2.0\nc,c,9\n", sex_codes={1: "male", 2: "female"})
    assert [case.fields.get("sex") for case in cohort.cases] == ["male", "female", None]


@pytest.mark.parametrize(
    ("cells", "outcomes", "notices"),
    [
        (["1", "0.0", "TRUE", "no", "Admitted", ""], [True, False, True, False, True, None], 0),
        (["admitted", "home", "transfer"], [True, False, None], 1),
        (["1", "2"], [None, None], 1),
    ],
)
def test_outcomes(load, cells, outcomes, notices):
    cohort = load("id,text,outcome\n" + "".join(f"{n},a,{cell}\n" for n, cell in enumerate(cells)))
    assert [case.outcome for case in cohort.cases] == outcomes
    assert len(cohort.notices) == notices


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n7,secret\n8,b\n7,c\n", "lines 2 and 4 both have the id '7'"),
        ("id,text\n7,a\n,secret\n", "line 3: the row has no id"),
        ("id,mrn,text\n7,1.23457E+11,secret\n", "line 2: a spreadsheet has rounded 'mrn'"),
        ("id,text\n", "has no cases"),
        ("[]", "has no cases"),
        ("id,text\n1,\n", "no row has any text"),
        ("id,story\n1,secret\n", "Its headers are: id, story. Name one with --column text=HEADER"),
        ("1,secret\n2,cough\n", "does not look like headers"),
        ("a,F,secret\nb,F,cough\n", "does not look like headers"),
        ("a,The secret patient has a cough\nb,Fall\n", "if it has no headers, add them"),
        ("secret cough\nsprained ankle\n", "if it has none, add them"),
        ("text,text\nsecret,b\n", "two columns called 'text'"),
        ("stay_id,visit_id,text\n1,2,secret\n", "both 'stay_id' and 'visit_id'"),
        ("cc,pain,nrs_pain\nsecret,1,7\n", "--column pain=HEADER"),
        ("text,Sex\nsecret,1\nb,2\n", "'Sex' codes sex as 1, 2.*`cases.sex_codes`"),
        ("text,sex\na,secret cough\n", "--column sex=HEADER"),
    ],
)
def test_bad_cases_are_refused_with_a_remedy_and_no_text(load, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        load(content)
    assert "secret" not in str(refusal.value)


def test_rows_that_the_plan_does_not_keep_are_counted(load):
    table = "id,site,shift,text\n1,north,day,a\n2,south,night,b\n"
    notice = "Left out 1 row: the plan takes only some values of 'site'."
    assert load(table, keep={"site": "north"}).notices == (notice,)
    with pytest.raises(InputError, match="no row has the values given for 'site' and 'shift'"):
        load(table, keep={"site": "north", "shift": "night"})
    with pytest.raises(InputError, match="two columns called 'site'"):
        load(table.replace("shift", "site"), keep={"site": "north"})
