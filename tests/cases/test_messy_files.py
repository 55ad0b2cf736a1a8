"""However a table was saved, it gives the cases of the clean file."""

import csv
import gzip
import io
import json

import pytest

from twinchart.cases.case import Case

HEADERS = ["id", "patient", "age", "sex", "chief_complaint", "temperature", "heart_rate", "pain", "acuity"]
ROWS = [
    ["007", "41", "62", "F", "Abd pain, nausea; Ménière", "98.6", "88", "7", "3"],
    ["008", "42", "35", "M", 'Says "dizzy"', "101.3", "", "", "2"],
    ["010", "41", "63", "F", "pain", "", "72", "0", ""],
]
NOTES = [
    "Age: 62 years\nSex: female\nChief complaint: Abd pain, nausea; Ménière\n"
    "Vital signs: temperature 98.6 F, heart rate 88\nPain: 7/10",
    'Age: 35 years\nSex: male\nChief complaint: Says "dizzy"\nVital signs: temperature 101.3 F',
    "Age: 63 years\nSex: female\nChief complaint: pain\nVital signs: heart rate 72\nPain: 0/10",
]
CASES = (
    Case("007", "41", {"text": NOTES[0]}, {"sex": "female", "age": "62"}, {"esi": "3"}),
    Case("008", "42", {"text": NOTES[1]}, {"sex": "male", "age": "35"}, {"esi": "2"}),
    Case("010", "41", {"text": NOTES[2]}, {"sex": "female", "age": "63"}),
)


def saved(rows=ROWS, headers=HEADERS, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows([headers, *rows])
    return file.getvalue()


def numbers(respell):
    return [
        [respell(cell) if cell[:1].isdigit() and cell != row[0] else cell for cell in row] for row in ROWS
    ]


def records(rows=ROWS):
    return [dict(zip(HEADERS, row, strict=True)) for row in rows]


TYPED = [[None if cell == "" else cell for cell in row] for row in numbers(float)]
FORMS = {
    "clean": saved(),
    "semicolons and decimal commas": saved(numbers(lambda cell: cell.replace(".", ",")), delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "pipes": saved(delimiter="|"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "CRLF": saved(lineterminator="\r\n"),
    "CR": saved(lineterminator="\r"),
    "doubled CR": saved(lineterminator="\r\r\n"),
    "no last line break": saved().rstrip(),
    "BOM": saved().encode("utf-8-sig"),
    "UTF-16": saved(delimiter="\t").encode("utf-16"),
    "Windows-1252": saved().encode("cp1252"),
    "gzip": gzip.compress(saved().encode()),
    "sep line": "sep=;\n" + saved(delimiter=";"),
    "titles": "ED visits, March; draft\nPatient,all\n\n" + saved(),
    "a title that is a usual header": "Notes\n" + saved(delimiter=";"),
    "padded title": "ED visits" + "," * 8 + "\n" + saved(),
    "empty rows": saved([ROWS[0], [], [""] * 9, *ROWS[1:], [" "] * 9]),
    "headers again": saved([ROWS[0], HEADERS, *ROWS[1:]]),
    "totals": saved([*ROWS, ["Total", "124", "160", "", "", "199.9", "160", "7", "5"]]),
    "row count": saved() + "\n(3 rows affected)\n",
    "loud headers": saved(headers=[f" {header.upper().replace('_', ' ')} " for header in HEADERS]),
    "units in headers": saved(headers=[*HEADERS[:5], "Temp (°F)", "Pulse [bpm]", "Pain-score", "ESI"]),
    "padded cells": saved([[f" {cell}\xa0" for cell in row] for row in ROWS]),
    "separator ends rows": saved([[*row, ""] for row in ROWS]),
    "separator ends headers": saved(headers=[*HEADERS, ""]),
    "unnamed index": saved([[str(n), *row] for n, row in enumerate(ROWS)], ["", *HEADERS]),
    "floats": saved(numbers(float)),
    "fixed decimals": saved(numbers(lambda cell: f"{float(cell):.2f}")),
    "ids kept from Excel": saved([[f'="{row[0]}"', *row[1:]] for row in ROWS]),
    "JSON Lines": "\n".join(map(json.dumps, records(TYPED))),
    "JSON Lines of strings": "\r\n\r\n".join(json.dumps(record, ensure_ascii=False) for record in records()),
    "JSON without empty keys": "\n".join(json.dumps({k: v for k, v in r.items() if v}) for r in records()),
    "JSON array": json.dumps(records(TYPED), indent=2),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_cases(load, form):
    assert load(FORMS[form]).cases == CASES


@pytest.mark.parametrize(
    "word", ["NA", "n/a", "NULL", "NaN", "None", "#N/A", "-", "??", ".", r"\N", "#BOŞ!", "#DIV/0!", "#NAME?"]
)
def test_words_for_missing(load, word):
    assert load(saved([[cell or word for cell in row] for row in ROWS])).cases == CASES


@pytest.mark.parametrize(
    ("form", "notice"),
    [
        ("titles", "skipped 2 rows above the headers"),
        ("empty rows", "skipped 2 rows with every cell empty"),
        ("headers again", "skipped 1 row repeating the headers"),
        ("totals", "skipped 1 row of totals"),
        ("Windows-1252", "was read as cp1252"),
    ],
)
def test_what_was_skipped_or_assumed_is_said(load, form, notice):
    assert notice in load(FORMS[form]).notices[0]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
def test_a_note_keeps_its_lines_and_its_own_table(load, separator, line_break):
    note = (
        'She says "help",\n\nHR | BP | RR | Temp\n' + "80 | 120/80 | 16 | 37\n" * 60 + "Age, sex, pain\fEnd"
    )
    file = saved([["1", note], ["2", "x" * 200_000]], ["id", "text"], delimiter=separator)
    assert [case.text for case in load(file.replace("\n", line_break)).cases] == [note, "x" * 200_000]


def test_one_column_keeps_its_commas(load):
    cohort = load("text\nCough, fever\nFall; hip pain\n")
    assert [(case.id, case.text) for case in cohort.cases] == [("1", "Cough, fever"), ("2", "Fall; hip pain")]
