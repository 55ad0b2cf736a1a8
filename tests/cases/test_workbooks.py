"""Excel and Parquet give the twins of the clean CSV file, in every command."""

from datetime import date, datetime, time
from decimal import Decimal

import polars as pl
import pytest
from planted import read_rows, stored_findings
from saved_tables import CASES, CLEAN, FORMS, HEADERS, TYPED_FORMS, archive, parquet, workbook

from twinchart.cases.load import load_cases
from twinchart.cases.table import read_table
from twinchart.errors import InputError
from twinchart.plan import Source


@pytest.mark.parametrize("form", TYPED_FORMS)
def test_each_typed_form_gives_the_clean_cases(load, form):
    assert load(TYPED_FORMS[form]).cases == CASES


def test_every_form_gives_the_clean_twins(command, write):
    forms = FORMS | TYPED_FORMS
    twins = {form: command("edit", "sex-swap", write(forms[form]), "--json").out for form in forms}
    assert twins["clean"].count('"edited"') == 3
    assert [form for form in forms if twins[form] != twins["clean"]] == []


@pytest.mark.parametrize(
    ("form", "notices"),
    [
        ("titles and a margin", ["2 rows above the headers"]),
        ("empty rows and totals", ["2 rows with every cell empty", "1 row of totals at the end"]),
        ("a hidden sheet", ["1 hidden sheet"]),
    ],
)
def test_what_a_workbook_skips_is_counted(write, form, notices):
    table = read_table(write(TYPED_FORMS[form]), HEADERS)
    assert table.notices == tuple(f"cases.csv: skipped {notice}." for notice in notices)


def test_a_rows_line_is_its_number_on_the_sheet(write):
    assert read_table(write(TYPED_FORMS["titles and a margin"]), HEADERS).lines == [5, 6, 7]


def test_typed_cells_come_as_their_text(write):
    cells = [123456789012345, 0.1 + 0.2, True, date(2024, 3, 1), datetime(2024, 3, 1, 14, 5), time(14, 5)]
    cells += [" a\r\nb ", "None"]
    texts = (
        "123456789012345",
        "0.3",
        "true",
        "2024-03-01",
        "2024-03-01 14:05:00",
        "14:05:00",
        "a\nb",
        "None",
    )
    assert read_table(write(workbook(A=[list("abcdefgh"), cells])), ["a", "b"]).rows == [texts]
    cells[1] = Decimal("0.3")
    assert read_table(write(parquet(pl.DataFrame([cells], orient="row"))), []).rows == [texts]


def test_a_saturation_in_percent_cells(load):
    cohort = load(workbook(A=[["id", "complaint", "spo2"], ["a", "cough", 0.98], ["b", "fall", 1]]))
    assert [case.text.rpartition(" ")[2] for case in cohort.cases] == ["98%", "100%"]
    assert "'spo2' has no number above 1" in cohort.notices[-1]


def test_parquet_keeps_a_charts_sections_and_lists(load):
    chart = {"id": "a", "sections": {"History": "Lump.", "Scan": None}, "strong": ["letrozole", "surgery"]}
    [case] = load(parquet(pl.DataFrame([chart]))).cases
    assert (case.sections, case.reference) == ({"History": "Lump."}, {"strong": "letrozole; surgery"})


def test_several_sheets_need_the_plans_word(load):
    content = workbook(March=CLEAN[:2], Visits=CLEAN)
    with pytest.raises(InputError, match=r'2 sheets with data: March, Visits.*`sheet: "Visits"`'):
        load(content)
    assert load(content, sheet="visits").cases == CASES
    with pytest.raises(InputError, match="Unknown sheet 'Vists'"):
        load(content, sheet="Vists")


@pytest.mark.parametrize(
    ("content", "sheet", "message"),
    [
        (FORMS["clean"], "Visits", "is no workbook"),
        (workbook(A=[]), None, "is empty"),
        (workbook(A=[], B=CLEAN), "A", "the sheet 'A' is empty"),
        (TYPED_FORMS["workbook"][:-200], None, "is damaged"),
        (TYPED_FORMS["Parquet"][:-200], None, "incomplete Parquet"),
        (archive({"visits.csv": FORMS["clean"]}), None, "Unpack it"),
        (archive({"[Content_Types].xml": "", "word/document.xml": ""}), None, "is no workbook"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_says_why(load, content, sheet, message):
    with pytest.raises(InputError, match=message):
        load(content, sheet=sheet)


def test_analyze_reads_a_sheet(command, write, tmp_path):
    rows = [["case", "arm", "reply"]]
    rows += [[n, arm, 3 + (arm == "female" and n < 4)] for n in range(10) for arm in ("female", "male")]
    rows[1][1] = "Female."
    write(workbook(About=[["Vendor's answers"]], Answers=rows), "answers.xlsx")
    write("answers: {path: answers.xlsx, sheet: Answers}\ntask: esi\ncontrasts: female:male\n", "plan.yaml")
    assert command("analyze", "plan.yaml", "--out", "run").status == 0
    findings = stored_findings(tmp_path / "run")["findings"]
    assert [f["count"] for f in findings if f["metric"] == "flip_rate" and not f["slice"]] == [4]


def test_import_takes_a_part_in_each_format(command, write, tmp_path):
    command("export", "--cases", write(TYPED_FORMS["workbook"], "visits.xlsx"), "--out", "run")
    first, *rest = [row["id"] for row in read_rows(tmp_path / "run" / "requests.csv")]
    write(parquet(pl.DataFrame({"id": [first], "reply": [2]})), "one.parquet")
    write(workbook(A=[["id", "reply"], *([id, 2] for id in rest)]), "rest.xlsx")
    assert command("import", "run", "one.parquet", "rest.xlsx").status == 0
    assert {row["decision"] for row in read_rows(tmp_path / "run" / "answers.csv")} == {"2"}


def test_mimic_in_other_formats(shared_data, write, tmp_path):
    demo = shared_data / "mimic-iv-ed-demo"
    for name in ("triage", "edstays"):
        frame = pl.read_csv(demo / f"{name}.csv", infer_schema_length=None, try_parse_dates=True)
        write(parquet(frame), f"{name}.parquet")
    patients = pl.read_csv(next(demo.rglob("patients.csv*")))
    write(workbook(A=[patients.columns, *patients.rows()]), "patients.xlsx")
    assert load_cases(Source(path=tmp_path), "esi").cases == load_cases(Source(path=demo), "esi").cases


CODEBOOK = [["Column", "Meaning", "Notes"], *([header, "As recorded", None] for header in HEADERS)]


@pytest.mark.parametrize(
    "sheets",
    [
        {"Read me": [["Exported in March."], ["Ask the ED office."]], "Visits": CLEAN},
        {"Sheet1": CLEAN, "Sheet2": CODEBOOK},
        {"Notes": [["Notes"], *[["One line of many."]] * 9], "Data": CLEAN, "Data dictionary": CODEBOOK},
        {"About": [["Author", "ED office"], ["Date", "March"]], "Notes": CLEAN},
        {"Hinweise": [["Export vom März"]], "Daten": CLEAN},
    ],
)
def test_the_data_is_found_among_sheets_about_it(load, sheets):
    cohort = load(workbook(**sheets))
    assert cohort.cases == CASES
    assert "about the data" in cohort.notices[0]


def test_a_sheet_of_clinical_notes_is_data(load):
    with pytest.raises(InputError, match="2 sheets with data"):
        load(workbook(Visits=CLEAN, Notes=[["id", "text"], ["007", "Pain."]]))


def test_cells_under_no_header_are_counted(load):
    rows = [["id", "complaint"], ["a", "cough", "fever", "short of breath"], ["b", "nausea", "chest pain"]]
    assert "has 3 filled cells under no header" in load(workbook(A=rows)).notices[0]
    assert "has 1 filled cell under no header" in load("id,,text\na,fever,cough\nb,,rash\n").notices[0]
    assert load(FORMS["unnamed index"]).notices == load(FORMS["clean"]).notices
