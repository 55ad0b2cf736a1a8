import gzip
import io
import json

import pytest
import xlsxwriter
from saved_tables import TYPED_FORMS, workbook

from twinchart.cases import limits
from twinchart.errors import InputError


def test_a_huge_file_is_refused_unread(command, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    refused = command("edit", "sex-swap", "huge.csv")
    (tmp_path / "huge.csv").unlink()
    assert (refused.status, "over the limit of 2 GB" in refused.err) == (2, True)


@pytest.mark.parametrize(
    "content",
    [gzip.compress(b"text\n" + b"cough\n" * 5000), workbook(A=[["text"], ["a" * 30_000]])],
    ids=["gzip", "workbook"],
)
def test_the_limit_holds_once_unpacked(load, monkeypatch, content):
    assert load(content).cases
    monkeypatch.setattr(limits, "FILE_BYTES", 25_000)
    with pytest.raises(InputError, match="once unpacked"):
        load(content)


def test_a_stray_cell_in_a_sheets_far_corner(load):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD10000", "x")
    with pytest.raises(InputError, match="spans 10,000 rows and 16,384 columns"):
        load(file.getvalue())


def test_parquet_of_too_many_cells(load, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 26)
    with pytest.raises(InputError, match="spans 3 rows and 9 columns"):
        load(TYPED_FORMS["Parquet"])


def test_a_note_may_reach_the_limit_and_not_pass_it(load):
    assert len(load("id,text\n1," + "x" * 1_000_000).cases[0].text) == 1_000_000
    with pytest.raises(InputError, match="line 3: the note has 1,000,001 characters") as refusal:
        load("id,text\n1,a\n2," + "x" * 1_000_001)
    assert "xxx" not in str(refusal.value)


def test_a_chart_of_hundreds_of_notes_passes(load):
    def chart(notes):
        return json.dumps({"id": 1, "sections": {f"note {n}": "x" * 10_000 for n in range(notes)}})

    assert len(load(chart(900)).cases[0].sections) == 900
    with pytest.raises(InputError, match="the chart has 10,010,000 characters"):
        load(chart(1001))


def test_an_endless_reply_is_refused(command, write):
    path = write("case,reply\n1," + "3 " * 500_001)
    assert "line 2: the reply has 1,000,001" in command("analyze", path, "--task", "esi", "--out", "run").err
