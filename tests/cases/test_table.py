import csv
import gzip
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from twinchart.cases.columns import find_columns
from twinchart.cases.table import read_table
from twinchart.cases.values import is_missing, plain_number
from twinchart.errors import InputError

CELLS = st.text(alphabet='ab1 ,;|\t\n"{}:\\é€×😀', max_size=30).map(str.strip)  # noqa: RUF001


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(
    st.lists(st.tuples(CELLS.filter(bool), CELLS, CELLS), min_size=1, max_size=6), st.sampled_from(",;\t|")
)
def test_any_replies_come_back_as_written(write, rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("case", "arm", "reply"), *rows])
    table = read_table(write(file.getvalue()), ["case", "reply"])
    assert (table.headers, table.rows, table.notices) == (("case", "arm", "reply"), rows, ())


def test_lines_are_where_rows_start(write):
    table = read_table(write('Export\n\nid,text\n1,"a\nb"\n\n2,c\n'), ["id"])
    assert table.lines == [4, 7]


def test_json_values_come_as_their_text(write):
    table = read_table(
        write('[\n{"a": 1.5, "b": {"score": [2]}},\n\n{"a": null, "c": true, "b": "x\\r\\ny"}]'), []
    )
    assert table.headers == ("a", "b", "c")
    assert table.rows == [("1.5", '{"score": [2]}', ""), ("", "x\ny", "true")]
    assert table.lines == [2, 4]


def test_unexpected_headers_are_found_under_a_title(write):
    table = read_table(write("Export, March\nnr;who;story\n1;a;cough, fever\n2;b;pain\n"), ["id", "pain"])
    assert table.headers == ("nr", "who", "story")


def test_find_ignores_spelling(write):
    table = read_table(write("id, Heart Rate \n1,80\n"), ["id"])
    assert [table.find(name) for name in ("heart_rate", "HEART-RATE", "pulse")] == [1, 1, None]


def test_valid_utf8_is_never_taken_for_a_code_page(write):
    table = read_table(write("id;a;b;c\n" + "1;??;#N/A;€\n" * 40), ["id"])
    assert (table.rows[0][3], table.notices) == ("€", ())


def test_the_plans_encoding_is_used(write):
    assert read_table(write("text\nağrı\n".encode("cp1254")), ["text"], "cp1254").rows == [("ağrı",)]  # noqa: RUF001


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text,esi\n1,a,2\n2,secret, cough,3\n3,c,2\n", "line 3: the row has 4 cells instead of 3"),
        ("id,text,esi\n1,a,2\n2,secret, cough,\n3,c,2\n", "line 3: the row has 4 cells instead of 3"),
        ("id,text,esi\n1,a,2\n2,secret\ncough,3\n", "line 3: the row has 2 cells instead of 3"),
        ('id,text\n1,a\n2,"secret\n3,c\n', "line 3: a quote is not closed"),
        ('id,text\n1,"secret\n2,b\n3,"c"\n', "line 2: a quote is not closed"),
        ('{"text": "a"}\n{"text": "secret\n{"text": "c"}\n', "line 2: the record is not valid JSON"),
        ('{"text": "a"}\n"secret"\n', "line 2: the record is not an object"),
        ('{"text": "secret", "text": "b"}', "line 1: an object has the same key twice"),
        (json.dumps({"text": "secret \ud83d"}), "line 1: .* half a character"),
        ('[{"text": "secret"},', "cut short"),
        ('{"resourceType": "Bundle"}', "is FHIR"),
        (b"PK\x03\x04", "is damaged, has a password"),
        (b"\xd0\xcf\x11\xe0secret", "is damaged, has a password"),
        (b"%PDF-secret", "not plain text"),
        ("<html><table><tr><td>secret", "web page or XML"),
        (b"PAR1\x15", "Parquet"),
        (gzip.compress(b"id,text\n1,secret\n", mtime=0)[:-9], "incomplete gzip"),  # no clock in the id
        ("id,text\n1,secret\n".encode("utf-16-le"), "`encoding`"),
        (b"id,text\n1,secret\x81\n", "`encoding`"),
        ("", "is empty"),
        ("\n \n", "is empty"),
    ],
)
def test_a_broken_file_is_refused_without_its_text(write, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        read_table(write(content), ["id", "text"])
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("encoding", "message"), [("utf-8", "is not utf-8 text"), ("ansi9", "Unknown encoding")]
)
def test_a_wrong_encoding_is_refused(write, encoding, message):
    with pytest.raises(InputError, match=message):
        read_table(write(b"text\n\xe9\n"), [], encoding)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="Check its path"):
        read_table(tmp_path / "absent.csv", [])


USUAL = {"case": ["case", "case_id"], "reply": ["reply", "answer"], "arm": ["arm"]}


@pytest.mark.parametrize(
    ("mapped", "roles"),
    [
        ({"reply": "ANSWER"}, {"case": 0, "reply": 2}),
        ({"arm": "reply"}, {"case": 0, "arm": 1, "reply": 2}),
        ({"reply": ""}, {"case": 0}),
    ],
)
def test_mapped_columns_come_before_usual_ones(write, mapped, roles):
    assert find_columns(read_table(write("Case ID,reply,answer\n1,a,b\n"), []), USUAL, mapped) == roles


@pytest.mark.parametrize(
    ("mapped", "message"),
    [
        ({}, "both 'reply' and 'answer' could be the reply column"),
        ({"replu": "answer"}, "Unknown column role 'replu'. Did you mean 'reply'"),
        ({"reply": "out"}, "no column 'out'. Its headers are: Case ID, reply, answer."),
    ],
)
def test_unclear_columns_are_refused(write, mapped, message):
    with pytest.raises(InputError, match=message):
        find_columns(read_table(write("Case ID,reply,answer\n1,a,b\n"), []), USUAL, mapped)


def test_plain_numbers():
    spelled = {
        "3.0": "3",
        " 3,0 ": "3",
        "98.6000": "98.6",
        "100": "100",
        "007": "007",
        " level 3.0": "level 3.0",
    }
    assert {cell: plain_number(cell) for cell in spelled} == spelled


@pytest.mark.parametrize("cell", ["0", "no", "nausea", "#1", "-1", "# NOF?", "unknown"])
def test_a_value_is_not_missing(cell):
    assert not is_missing(cell)


def test_a_file_that_another_program_holds(write, monkeypatch):
    def held(path):
        raise PermissionError(13, "Permission denied")

    path = write("id\n1\n")
    monkeypatch.setattr(type(path), "read_bytes", held)
    with pytest.raises(InputError, match="Close it in any other program"):
        read_table(path, [])
