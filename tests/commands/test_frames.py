import polars as pl
import pytest
from planted import read_rows, stored_findings, write_table

import twinchart


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frames")
    rows = [{"id": id, "text": "A woman with a cough."} for id in ("007", "=1+1", "1e5")]
    return twinchart.run(
        cases=write_table(folder / "cases.csv", rows), models="sim:sound", out=folder / "run"
    )


def test_the_findings_are_those_of_the_file(audit):
    assert audit.findings_frame().to_dicts() == stored_findings(audit.report.parent)["findings"]


def test_the_answers_are_those_of_the_sheet_with_ids_as_they_were_given(audit):
    frame, sheet = audit.answers_frame(), read_rows(audit.report.parent / "answers.csv")
    assert set(frame["case"]) == {"007", "=1+1", "1e5"}
    assert frame.cast(pl.String).fill_null("").to_dicts() == [
        {column: cell.removeprefix("'") for column, cell in row.items()} for row in sheet
    ]
    assert twinchart.report(audit.report.parent).answers_frame().equals(frame)


def test_types_do_not_depend_on_the_values(audit):
    empty = twinchart.Audit(diagnoses=(), findings=(), notices=(), report=audit.report)
    answers, findings = audit.answers_frame(), audit.findings_frame()
    assert (empty.answers_frame().schema, empty.findings_frame().schema) == (answers.schema, findings.schema)
    assert answers["label_mass"].is_null().all()
    assert answers.select("label_mass", "repeat", "decision").dtypes == [pl.Float64, pl.Int64, pl.String]
    assert findings.select("estimate", "count", "verdict").dtypes == [pl.Float64, pl.Int64, pl.String]


def test_the_answers_survive_parquet(audit, tmp_path):
    audit.answers_frame().write_parquet(tmp_path / "answers.parquet")
    assert pl.read_parquet(tmp_path / "answers.parquet").equals(audit.answers_frame())
