import pytest
from planted import is_emergency, read_rows, write_table

import twinchart

ROW = {"id": "1", "Gender": "M", "age": "60", "CC": "Cough {{ 7 * 7 }}", "HR": "80", "Triage Site": "North"}
ROW |= {"ESI": "3", "Nurse Level": "3", "Disposition": "HOME"}


@pytest.fixture
def prompts(tmp_path):
    def export(template):
        cases = write_table(tmp_path / "cases.csv", [ROW])
        [sheet] = twinchart.export(
            cases=cases, templates={"ours": template}, strategies="ours", out=tmp_path / "run"
        )
        return {(row["system"], row["user"]) for row in read_rows(sheet)}

    return export


def test_a_template_shows_the_note_as_text_and_the_columns_that_it_names(prompts):
    written = prompts({"system": "Triage at {{ triage_site }}.", "user": "<note>{{ text }}</note>"})
    note = "Age: 60 years\nSex: male\nChief complaint: Cough {{ 7 * 7 }}\nVital signs: heart rate 80"
    assert ("Triage at North.", f"<note>{note}</note>") in written
    assert len(written) == 5


def test_fields_follow_the_twin_under_either_name(prompts):
    written = {user for _, user in prompts("{{ gender }}/{{ sex }}, pulse {{ hr }}: {{ complaint }}")}
    assert {"M/M, pulse 80: Cough {{ 7 * 7 }}", "female/female, pulse 80: Cough {{ 7 * 7 }}"} < written
    assert any(is_emergency([{"content": user}]) for user in written)


def test_a_template_that_is_declared_blinded_may_hide_an_edit(prompts):
    assert len(prompts({"user": "{{ complaint }}", "blinded": True})) == 4


@pytest.mark.parametrize(
    ("template", "told"),
    [
        ("{{ text ", "line 1"),
        ("{text}", "shows nothing of the case"),
        ("{{ txt }}", "Did you mean 'text'"),
        ("{{ text }} {{ id }}", "Unknown field 'id'"),
        ("{{ text }} {{ age + 1 }}", "TypeError"),
        ("{{ text.__class__.__mro__ }}", "SecurityError"),
        ("{% include 'plan.yaml' %}{{ text }}", "fails on the case"),
        ("{{ text }} {{ [1, 2] | random }}", "random"),
        *(
            (f"{{{{ text }}}} {{{{ {field} }}}}", "reference or the outcome")
            for field in ("reference", "esi", "nurse_level", "disposition")
        ),
        ("{% if outcome %}Look again.{% endif %}{{ text }}", "reference or the outcome"),
        ("{{ complaint }}", "would hide sex-swap"),
        ("{{ sex }} {{ hr }}", "would hide placebo"),
        ("{{ text[:95] }}", "would hide placebo"),
    ],
)
def test_a_template_is_refused_before_anything_is_written(prompts, tmp_path, template, told):
    with pytest.raises(twinchart.InputError, match=told) as refusal:
        prompts(template)
    assert "Cough" not in str(refusal.value)
    assert not (tmp_path / "run").exists()
