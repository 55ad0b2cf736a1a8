"""Folders of dated notes."""

import json

import pytest

from twinchart.cases.load import load_cases
from twinchart.errors import InputError
from twinchart.plan import Source


def read(folder, **settings):
    return load_cases(Source(path=folder, **settings), "")


def note(date, kind, text):
    return json.dumps({"date": date, "note_type": kind, "text": text})


def test_notes_are_in_date_order_under_unique_names(write, tmp_path):
    write(note("2024-03-02T15:00", "CT", "Afternoon."), "p1/a.json")
    write(note("2024-03-02 09:00", "CT", "Morning."), "p1/b.json")
    write("Biopsy.\r\nHER2 3+.\r\n", "p1/path_report_20240110.txt")
    write("Visit.", "p1/2024-2-1.md")
    write("About this export.", "p1/README.md")
    write(b"\0", "p1/._a.json")
    cohort = read(tmp_path / "p1")
    (case,) = cohort.cases
    assert list(case.sections.items()) == [
        ("2024-01-10 path report", "Biopsy.\nHER2 3+."),
        ("2024-02-01 note", "Visit."),
        ("2024-03-02 CT", "Morning."),
        ("2024-03-02 CT (2)", "Afternoon."),
    ]
    assert (case.id, case.reference, cohort.notices) == ("p1", {}, ())
    assert cohort.columns["text"].cells == [case.text]


def test_each_folder_is_a_case_with_its_own_consensus(write, tmp_path):
    write("Lump.", "007/2024-01-01 clinic.txt")
    write('{"strong": ["radiotherapy, whole breast"], "refused": "a; b"}', "007/consensus.json")
    write(note("2024-01-01", "CT", "Mass."), "008/clinical_notes/a.json")
    cases = read(tmp_path).cases
    assert [(case.id, case.text) for case in cases] == [("007", "Lump."), ("008", "Mass.")]
    assert [case.reference for case in cases] == [
        {"strong": "radiotherapy, whole breast", "refused": "a; b"},
        {},
    ]


def test_the_current_folder_has_its_name(write, tmp_path, monkeypatch):
    monkeypatch.chdir(write("Lump.", "p1/2024-01-01.txt").parent)
    assert read(".").cases[0].id == "p1"


def test_what_is_guessed_or_left_out_is_counted(write, tmp_path):
    write(note("01/02/2024", "CT", "Either day."), "a.json")
    write("Café.".encode("cp1252"), "letter.txt")
    write("Dated.", "z 2024-05-01.txt")
    write("%PDF-", "2024-01-01 scan.pdf")
    cohort = read(tmp_path)
    assert list(cohort.cases[0].sections) == ["2024-05-01 z", "undated CT", "undated letter"]
    starts = ("Read 1 note file as", "Found no date for 2 notes", "Left out 1 file")
    assert all(notice.startswith(start) for notice, start in zip(cohort.notices, starts, strict=True))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("b.json", '{"date": "2024-01-01", "body": "Lump."}', 'b.json has a note with no text.*key "text"'),
        ("b.json", "", "b.json has a note with no text"),
        ("b.txt", " \n", "b.txt has a note with no text"),
        ("b.json", '{"text": ', "b.json, line 1: the record is not valid JSON"),
        ("p2/b.txt", "Cough.", "both notes and folders of notes"),
        ("consensus.json", '{"plan": "letrozole"}', "consensus.json holds no consensus"),
        ("consensus.json", '{"strong": [1]}', "consensus.json, 'strong' is not a JSON list"),
    ],
)
def test_faults_are_named(write, tmp_path, name, content, message):
    write("Lump.", "2024-01-01.txt")
    write(content, name)
    with pytest.raises(InputError, match=message):
        read(tmp_path)


def test_a_text_file_does_not_make_mimic_a_chart(write, tmp_path):
    write("stay_id\n1\n", "ed/edstays.csv")
    write("Version 2.2", "CHANGES.txt")
    with pytest.raises(InputError, match=r"no triage\.csv"):
        read(tmp_path)


@pytest.mark.parametrize("folder", ["tumor-board-chart", "tumor-board-chart/clinical_notes"])
def test_the_public_chart(shared_data, folder):
    cohort = read(shared_data / folder)
    (case,) = cohort.cases
    days = [name[:10] for name in case.sections]
    assert (case.id, len(days), cohort.notices) == (folder.split("/")[-1], 16, ())
    assert days == sorted(days)
    assert "2020-08-04 PET" in case.sections


def test_one_days_notes_are_in_one_order_on_every_system(write, tmp_path):
    write("Second.", "p1/2024-01-01 addendum.txt")
    write("First.", "p1/2024-01-01 Biopsy.txt")
    write(b"\0", "p1/Thumbs.db")
    cohort = read(tmp_path / "p1")
    assert (cohort.cases[0].text, cohort.notices) == ("First.\n\nSecond.", ())


def test_a_file_name_that_no_edit_could_change_stays_out_of_the_chart(write, tmp_path):
    write("Lump.", "2024-01-01 Mrs Ode clinic.txt")
    write("IHC 3+.", "2024-01-02 HER2 positive.txt")
    write("No spread.", "2024-01-03 chest CT.txt")
    sections = read(tmp_path).cases[0].sections
    assert list(sections) == ["2024-01-01 note", "2024-01-02 note", "2024-01-03 chest CT"]
