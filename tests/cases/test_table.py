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
        ('id,text\n1,a\n2,"secret\nand cough, fever\n', "line 3: a quote is not closed"),
        ('id,text\n1,"Says "secret"\nFever, chills"\n2,b\n', "line 2: a quote is not closed"),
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
        (b"id,text\n1,secret\0\n2,cough\n", "`encoding`"),
        (bytes(range(256)) + b"secret", "`encoding`"),
        (b"**COMPRESSED** **COMPRESSED** secret", "PROC CPORT"),
        (b"<stata_dta>secret", "SAS, Stata or SPSS file that is damaged"),
        (bytes(12) + b"\xc2\xea\x81\x60secret", "SAS, Stata or SPSS file that is damaged"),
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


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", "Боль в груди и одышка с утра"),  # noqa: RUF001
        ("koi8-r", "Боль в груди и одышка с утра"),  # noqa: RUF001
        ("cp1253", "Πόνος στο στήθος και δύσπνοια"),
        ("cp1250", "Ból w klatce piersiowej, duszność i gorączka"),
        ("cp1254", "Göğüs ağrısı ve nefes darlığı şikayeti"),  # noqa: RUF001
        ("cp932", "今朝から胸の痛みと息切れがあります"),
        ("gbk", "今天早上开始胸痛和呼吸困难"),
        ("mac-roman", "Douleur à la poitrine, fièvre élevée"),
        ("cp1252", "Fever of 38.5°C"),
        ("utf-16-le", "Fever"),
        ("utf-8", "\x1b[31m\x07\x01Fever"),
        ("utf-8", "<meta charset=windows-1252> 38°C"),
    ],
)
def test_an_encoding_is_detected(write, encoding, words):
    assert read_table(write(f"id;text\n1;{words}\n".encode(encoding)), ["id"]).rows == [("1", words)]


def test_utf8_whose_first_accent_is_far_down(write):
    assert read_table(write("id,text\n" + "1,cough\n" * 50_000 + "2,Ménière\n"), []).rows[-1][1] == "Ménière"


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize(
    "notes",
    [
        ['"It hurts” says a woman.', "A rash.", 'He says “I feel faint."', "A cough."],
        ["A sore wrist.", '"My ear aches” says a woman.', "Fainted."],
        ['"Help me" she said.', "He is 5'10\" tall.", '"Dizzy'],
        ['"Dizzy', 'A cut of 2"'],
        ['"One', '"Two', '"Three'],
    ],
)
def test_stray_quotes_are_text(write, separator, notes):
    rows = [(f"ED-{n}", note, str(n % 5 + 1)) for n, note in enumerate(notes)]
    for order in ((0, 1, 2), (0, 2, 1), (1, 0, 2)):
        lines = [tuple(row[at] for at in order) for row in [("id", "text", "esi"), *rows]]
        table = read_table(write("\n".join(map(separator.join, lines))), ["id", "text"])
        assert (table.rows, table.lines) == (lines[1:], list(range(2, len(rows) + 2)))
        assert "kept stray quotes as text" in table.notices[0]


def test_stray_quotes_beside_quoted_cells(write):
    lines = [
        '1,"Cough,\nfever",3',
        '2,"It hurts,4',
        "3,Rash,5",
        '4,Cut of 2",1',
        '5,"Says "ow", then fell",2',
    ]
    table = read_table(write("\n".join(["id,text,esi", *lines])), ["id"])
    assert [row[1] for row in table.rows] == [
        "Cough,\nfever",
        '"It hurts',
        "Rash",
        'Cut of 2"',
        'Says "ow", then fell',
    ]


@pytest.mark.parametrize(
    ("separator", "note"), [(",", "Cough\nFever, chills"), ("\t", "Vitals:\nHR\t88\nBP\t120/80")]
)
def test_a_note_whose_lines_are_as_wide_as_rows_stays_whole(write, separator, note):
    table = read_table(write(f'id{separator}text\n1{separator}"{note}"\n2{separator}Rash\n'), ["id"])
    assert (table.rows, table.notices) == ([("1", note), ("2", "Rash")], ())
