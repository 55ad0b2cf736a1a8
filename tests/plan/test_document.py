import pytest

from twinchart.errors import InputError
from twinchart.plan import load_plan

START = "cases: visits.csv\nmodels: sim:sound\n"


def levels(template, count):
    return "k0: &k0 [word]\n" + "".join(f"k{n + 1}: &k{n + 1} {template.format(n)}\n" for n in range(count))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 1_000_001, "1 MB"),
        ("edits: " + "[" * 5000 + "]" * 5000, "line 3.* nests .*50"),
        (levels("[*k{}]", 60), "nests deeper"),
        ("edits: &all [*all]", "nests deeper"),
        (levels("[*k{0}, *k{0}, *k{0}, *k{0}]", 30), "aliases.*limit"),
        (levels("{{<<: [*k{0}, *k{0}]}}", 24), "aliases.*limit"),
        (f"a: &a {'x' * 50_000}\nedits: [{'*a, ' * 50}]", "aliases.*limit"),
        ("seed: 1\nseed: 2", "line 4: 'seed' is set twice"),
    ],
    ids=range(8),
)
def test_a_plan_past_a_limit_is_refused(tmp_path, text, message):
    (tmp_path / "plan.yaml").write_text(START + text)
    with pytest.raises(InputError, match=message):
        load_plan(tmp_path / "plan.yaml", {})


def test_aliases_and_merges_still_work(tmp_path):
    (tmp_path / "plan.yaml").write_text(
        "cases: visits.csv\nmodels:\n- &a {spec: 'openai:a', timeout: 9}\n- {<<: *a, spec: 'openai:b'}\n"
    )
    models = load_plan(tmp_path / "plan.yaml", {}).models
    assert [(model.spec, model.timeout) for model in models] == [("openai:a", 9), ("openai:b", 9)]
