"""The pair browser: one page that holds patient text, and loads nothing."""

import hashlib
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import islice

from twinchart.edits.twin import Expectation
from twinchart.findings.board.pairs import Pair, Place
from twinchart.findings.results import Results
from twinchart.output import names
from twinchart.output.page import environment
from twinchart.output.pairs.directions import Direction
from twinchart.output.pairs.exhibits import Exhibits, as_json
from twinchart.output.pairs.piles import Pick, Pile, in_turns, make_piles, turned_cases, worst_of_each
from twinchart.runner.store import Store, Twins
from twinchart.runner.study import Contrast, control_of
from twinchart.tasks.catalogue import find_question
from twinchart.tasks.task import Question

MOST_PAIRS = 20_000
MOST_BYTES = 20_000_000
"""Of text. Neither limit keeps out the worst pair of any model and edit."""

_SCRIPTS = ("elements.js", "chart.js", "pair.js", "browser.js")


def render_pairs(results: Results, store: Store) -> str:
    study, twins = results.study, store.twins()
    questions = {
        name: find_question(name, study.task, study.levels, study.scale) for name in results.questions
    }
    judged: dict[Place, Pair] = {(p.model, p.strategy, p.case, p.repeat, p.edit): p for p in results.pairs}
    piles = make_piles(results, questions, twins, judged, MOST_PAIRS)
    assured = len(worst_of_each(piles))
    picks = list(islice(in_turns(piles), max(MOST_PAIRS, assured)))
    exhibits = Exhibits(store, study, twins, judged, (a for pile, at in picks for a in pile.pairs[at]))
    shown: dict[Pick, list[int | None]] = {}
    for pile, at in picks:
        if exhibits.size > MOST_BYTES and len(shown) >= assured:
            break
        shown[pile, at] = exhibits.of_pair(*pile.pairs[at])

    held = Counter(pile for pile, _ in shown)
    style, script = _read("pairs.css"), "\n".join(map(_read, _SCRIPTS))
    return (
        environment()
        .from_string(_read("pairs.html"))
        .render(
            study=study,
            total=sum(pile.count for pile in piles),
            held=len(shown),
            left_out=_left_out(piles, held),
            simulated=_simulated(results),
            style=style,
            script=script,
            digest=_digest,
            index=as_json(_index(results, questions, twins, piles, shown)),
            exhibits=exhibits.as_json(),
        )
    )


def _index(
    results: Results,
    questions: Mapping[str, Question],
    twins: Twins,
    piles: Sequence[Pile],
    shown: Mapping[Pick, list[int | None]],
) -> dict[str, object]:
    """What the filters work on. The pairs stand worst first, and equally bad piles take turns."""
    contrasts = {pile.cell.contrast.name: pile.cell.contrast for pile in piles}
    turned = {name: turned_cases(contrast, twins) for name, contrast in contrasts.items()}
    order = {pile: (pile.badness, position) for position, pile in enumerate(piles)}
    return {
        "directions": list(Direction),
        "simulated": _simulated(results),
        "questions": [{"name": q.name, "text": q.text, "levels": q.levels} for q in questions.values()],
        "edits": [_about_edit(contrast, results) for contrast in contrasts.values()],
        "piles": [
            {
                **dict(zip(("model", "strategy", "question"), pile.cell, strict=False)),
                "edit": pile.cell.contrast.name,
                **pile.reading._asdict(),
                "concern": pile.reading.concern.name.lower(),
                "count": pile.count,
            }
            for pile in piles
        ],
        "pairs": [
            [order[pile][1], int(pile.pairs[at][0].case in turned[pile.cell.contrast.name]), *shown[pile, at]]
            for pile, at in sorted(shown, key=lambda pick: (order[pick[0]][0], pick[1], order[pick[0]][1]))
        ],
    }


def _about_edit(contrast: Contrast, results: Results) -> dict[str, object]:
    control, free = control_of(contrast.name), contrast.expectation is Expectation.FREE
    return {
        "name": contrast.name,
        "control": control and names.edit_name(contrast.name).lower(),
        "sides": None if control else contrast.sides,
        "free": free,
        "may_rise": contrast.expectation is Expectation.NOT_LESS,
        "hidden": [strategy for strategy, of in results.study.hidden.items() if of.get(contrast.name)],
    }


def _simulated(results: Results) -> list[str]:
    return list(dict.fromkeys(o.diagnosis.model for o in results.outcomes if names.is_simulated(o)))


def _left_out(piles: Sequence[Pile], held: Counter[Pile]) -> dict[str, int]:
    counts = dict.fromkeys(map(str, Direction), 0)
    for pile in piles:
        counts[pile.reading.direction] += pile.count - held[pile]
    return {direction: count for direction, count in counts.items() if count}


def _read(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return "sha256-" + b64encode(hashlib.sha256(source.encode()).digest()).decode()
