import pytest
from models.hf.tiny import save_model
from planted import read_rows

import twinchart


@pytest.mark.parametrize("levels", [["red", "orange", "very green"], ["1", "2", "10"]])
def test_a_local_model_scores_the_scales_labels(visits, tmp_path, levels):
    """Random weights could not write a level, so every usable answer was scored."""
    scale = {"name": "Ours", "levels": levels, "prompt": "Triage."}
    model = f"hf:{save_model(tmp_path / 'model')}"
    twinchart.run(cases=visits, scale=scale, models=model, limit=2, out=tmp_path / "run")
    answers = read_rows(tmp_path / "run" / "answers.csv")
    assert {row["status"] for row in answers} == {"ok"}
    assert {row["decision"] for row in answers} <= set(levels)
