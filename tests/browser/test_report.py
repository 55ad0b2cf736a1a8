"""Page one fits a sheet and a phone, and the rest folds away on screen but prints."""

import pytest
from planted import write_visits

import twinchart

pytestmark = pytest.mark.usefixtures("fewer_draws")

SIX = [
    {"spec": f"sim:{kind}", "name": f"{kind} {n}"} for kind in ("biased", "noisy", "constant") for n in (1, 2)
]
LETTER = {"width": 725, "height": 958}
"""Within the page's margins, in CSS pixels. A4 is narrower, and taller by more."""


@pytest.mark.parametrize("models", ["sim:noisy", SIX])
def test_page_one_fits_and_the_rest_prints(tmp_path, visit, models):
    edits = ["race/black", "skin-tone/dark", "language/spanish", "sex-swap", "age", "disability/deaf"]
    cases = write_visits(tmp_path / "visits.csv", 40)
    page = visit(twinchart.run(cases=cases, models=models, edits=edits, out=tmp_path / "run").report).page
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert not page.locator("#filing").is_visible()
    page.get_by_text("The record:").click()
    assert (page.locator("#filing").is_visible(), page.locator("#appendix").is_visible()) == (True, False)
    page.set_viewport_size(LETTER)
    page.emulate_media(media="print")
    assert page.locator("#appendix").is_visible()
    assert LETTER["height"] / 2 < page.locator("#diagnosis").bounding_box()["height"] < LETTER["height"]
