"""One small table, in each form that people save it in."""

import csv
import gzip
import io
import json
import tempfile
import zipfile
from datetime import date, datetime, time
from pathlib import Path
from xml.sax.saxutils import escape

import polars as pl
import pyreadstat
import xlsxwriter

from twinchart.core.case import Case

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


CLEAN = [HEADERS, *TYPED]
FORMATS = {date: "dd/mm/yyyy", datetime: "dd/mm/yyyy hh:mm", time: "hh:mm"}


def workbook(hidden=(), **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, cell in (((r, c), cell) for r, row in enumerate(rows) for c, cell in enumerate(row)):
                if str(cell).startswith("#"):
                    sheet.write_formula(*place, "=NA()", None, cell)
                elif cell is not None:
                    sheet.write(*place, cell, book.add_format({"num_format": FORMATS.get(type(cell), "")}))
            if name in hidden:
                sheet.hide()
    return file.getvalue()


def archive(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return file.getvalue()


def open_document(rows):
    def cell(value):
        if isinstance(value, float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f"<text:p>{escape(value or '')}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:body><table:table table:name="A">{body}</table:table></office:body>',
        }
    )


def parquet(frame):
    file = io.BytesIO()
    frame.write_parquet(file)
    return file.getvalue()


def statistical(kind, frame, **options):
    with tempfile.TemporaryDirectory() as folder:
        getattr(pyreadstat, f"write_{kind}")(frame, path := Path(folder, "table"), **options)
        return path.read_bytes()


FRAME = pl.DataFrame(TYPED, HEADERS, orient="row")
TYPED_FORMS = {
    "workbook": workbook(Visits=CLEAN),
    "numbers kept as text": workbook(Visits=[HEADERS, *ROWS]),
    "numbers and text in one column": workbook(Visits=[HEADERS, ROWS[0], *TYPED[1:]]),
    "titles and a margin": workbook(
        Visits=[[], ["ED visits"], ["Patient", "all"], *([None, *r] for r in CLEAN)]
    ),
    "empty rows and totals": workbook(Visits=[*CLEAN[:2], [], *CLEAN[2:], [], ["Total", None, 160]]),
    "loud headers": workbook(Visits=[[f" {header.upper()}\n" for header in HEADERS], *TYPED]),
    "error cells": workbook(Visits=[["#DIV/0!" if cell is None else cell for cell in row] for row in CLEAN]),
    "an empty sheet first": workbook(Sheet1=[], Visits=CLEAN),
    "a hidden sheet": workbook(Visits=CLEAN, Lists=[["F"], ["M"]], hidden=["Lists"]),
    "OpenDocument": open_document(CLEAN),
    "SAS transport": statistical("xport", FRAME),
    "Stata": statistical("dta", FRAME),
    "SPSS": statistical("sav", FRAME),
    "SPSS, compressed": statistical("sav", FRAME, compress=True),
    "Parquet": parquet(FRAME),
    "Parquet of text": parquet(pl.DataFrame(ROWS, HEADERS, orient="row")),
    "Parquet, gzipped": gzip.compress(parquet(FRAME)),
    "Parquet of narrow types": parquet(
        FRAME.cast(
            {"temperature": pl.Float32, "age": pl.Int8, "sex": pl.Categorical, "chief_complaint": pl.Binary}
        ).with_columns(pl.col("heart_rate").fill_null(float("nan")), pl.col("acuity").cast(pl.Decimal(4, 2)))
    ),
}
