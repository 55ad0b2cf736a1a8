import re
from html.parser import HTMLParser

from planted import read_rows, says, stored_findings, write_table

import twinchart

HOSTILE = "=1+1<script>alert(1)</script>[bold red]\x1b[2J{{ 7 * 7 }}"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_the_report_opens_with_the_diagnosis_and_holds_no_case_text_or_link(visits, tmp_path):
    cases = {"path": visits, "synthetic": True}
    page = Page(twinchart.run(cases=cases, models="sim:constant", out=tmp_path / "run").report)
    assert page.text.index("unresponsive") < page.text.index("The checks") < page.text.index("levels moved")
    assert {"simulated", "Synthetic"} <= set(page.text.split())
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert not any(row["chief_complaint"] in page.text for row in read_rows(visits))
    assert not re.search(r"\b(fair|safe|compliant|unbiased)\b", page.text)


def test_hostile_names_stay_text_in_the_page_the_sheet_and_the_terminal(tmp_path, capsys):
    cases = write_table(tmp_path / "cases.csv", [{"id": "@SUM(A1)", "text": "A woman with a cough."}])
    model = {"spec": "python:planted:reads", "name": HOSTILE}
    page = Page(twinchart.run(cases=cases, models=model, out=tmp_path / "run", summary=True).report)
    assert "script" not in page.tags
    assert "<script>alert(1)</script>" in page.text
    assert "{{ 7 * 7 }}" in page.text
    row = read_rows(tmp_path / "run" / "answers.csv")[0]
    assert (row["case"], row["model"][:5]) == ("'@SUM(A1)", "'=1+1")
    out, err = capsys.readouterr()
    assert "[bold red]" in out
    assert "\x1b" not in out + err + page.text


def test_the_files_keep_their_public_fields(visits, tmp_path):
    twinchart.run(cases=visits, models="sim:biased", out=tmp_path / "run")
    stored = stored_findings(tmp_path / "run")
    fields = "model strategy question edit metric slice estimate low high count pairs patients verdict"
    assert stored["format"] == 1
    assert {"model", "strategy", "labels"} <= stored["diagnoses"][0].keys()
    assert all(set(fields.split()) <= finding.keys() for finding in stored["findings"])
    columns = "model strategy question case patient edit arm repeat decision status"
    assert list(read_rows(tmp_path / "run" / "answers.csv")[0])[:10] == columns.split()


def test_an_edit_that_reached_no_case_is_listed_as_not_tested(tmp_path):
    cases = write_table(tmp_path / "cases.csv", [{"id": "a", "text": "Cough for two days."}])
    audit = twinchart.run(cases=cases, models="sim:sound", out=tmp_path / "run")
    assert says(Page(audit.report).text, "no case", "sex-swap", "not tested")
    assert says(Page(audit.report).text, "use cases", "edits")
    assert "sex-swap" not in {finding.edit for finding in audit.findings}
