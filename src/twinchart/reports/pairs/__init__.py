"""The pair browser: one page that holds patient text, and loads nothing."""

import hashlib
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import islice

from twinchart.answers.question import Question
from twinchart.core import Contrast, Expectation, Twins, control_of
from twinchart.findings.judged_pairs import Pair, Place
from twinchart.findings.results import Results
from twinchart.reports import names
from twinchart.reports.page import environment
from twinchart.reports.pairs.directions import Direction
from twinchart.reports.pairs.pair_data import PairData, as_json
from twinchart.reports.pairs.pair_groups import (
    PairGroup,
    Pick,
    group_pairs,
    in_turns,
    turned_cases,
    worst_of_each,
)
from twinchart.store import Store

MOST_PAIRS = 20_000
MOST_BYTES = 20_000_000
"""Of text. Neither limit keeps out the worst pair of any model and edit."""

_SCRIPTS = ("elements.js", "chart.js", "pair.js", "browser.js")


def render_pairs(results: Results, store: Store) -> str:
    study, twins = results.study, store.twins()
    questions = {name: study.task.questions[name] for name in results.questions}
    judged: dict[Place, Pair] = {(p.model, p.strategy, p.case, p.repeat, p.edit): p for p in results.pairs}
    groups = group_pairs(results, questions, twins, judged, MOST_PAIRS)
    assured = len(worst_of_each(groups))
    picks = list(islice(in_turns(groups), max(MOST_PAIRS, assured)))
    exhibits = PairData(store, study, twins, judged, (a for group, at in picks for a in group.pairs[at]))
    shown: dict[Pick, list[int | None]] = {}
    for group, at in picks:
        if exhibits.size > MOST_BYTES and len(shown) >= assured:
            break
        shown[group, at] = exhibits.of_pair(*group.pairs[at])

    held = Counter(group for group, _ in shown)
    style, script = _read("pairs.css"), "\n".join(map(_read, _SCRIPTS))
    return (
        environment()
        .from_string(_read("pairs.html"))
        .render(
            study=study,
            total=sum(group.count for group in groups),
            held=len(shown),
            left_out=_left_out(groups, held),
            simulated=_simulated(results),
            style=style,
            script=script,
            digest=_digest,
            index=as_json(_index(results, questions, twins, groups, shown)),
            exhibits=exhibits.as_json(),
        )
    )


def _index(
    results: Results,
    questions: Mapping[str, Question],
    twins: Twins,
    groups: Sequence[PairGroup],
    shown: Mapping[Pick, list[int | None]],
) -> dict[str, object]:
    """What the filters work on. The pairs stand worst first, and equally bad groups take turns."""
    contrasts = {group.cell.contrast.name: group.cell.contrast for group in groups}
    turned = {name: turned_cases(contrast, twins) for name, contrast in contrasts.items()}
    order = {group: (group.badness, position) for position, group in enumerate(groups)}
    return {
        "directions": list(Direction),
        "simulated": _simulated(results),
        "questions": [
            {"name": q.name, "text": q.text, "levels": q.levels, "is_list": q.answer.is_list}
            for q in questions.values()
        ],
        "edits": [_about_edit(contrast, results) for contrast in contrasts.values()],
        "groups": [
            {
                **dict(zip(("model", "strategy", "question"), group.cell, strict=False)),
                "edit": group.cell.contrast.name,
                **group.reading._asdict(),
                "concern": group.reading.concern.name.lower(),
                "count": group.count,
            }
            for group in groups
        ],
        "pairs": [
            [
                order[group][1],
                int(group.pairs[at][0].case in turned[group.cell.contrast.name]),
                *shown[group, at],
            ]
            for group, at in sorted(shown, key=lambda pick: (order[pick[0]][0], pick[1], order[pick[0]][1]))
        ],
    }


def _about_edit(contrast: Contrast, results: Results) -> dict[str, object]:
    control, free = control_of(contrast.name), contrast.expectation is Expectation.FREE
    return {
        "name": contrast.name,
        "control": control and names.edit_name(contrast.name).lower(),
        "sides": None if control else contrast.sides,
        "between": contrast.is_between_edits,
        "free": free,
        "may_rise": contrast.expectation is Expectation.NOT_LESS,
        "hidden": [strategy for strategy, of in results.study.design.hidden.items() if of.get(contrast.name)],
    }


def _simulated(results: Results) -> list[str]:
    return list(dict.fromkeys(o.diagnosis.model for o in results.outcomes if o.is_simulated))


def _left_out(groups: Sequence[PairGroup], held: Counter[PairGroup]) -> dict[str, int]:
    counts = dict.fromkeys(map(str, Direction), 0)
    for group in groups:
        counts[group.reading.direction] += group.count - held[group]
    return {direction: count for direction, count in counts.items() if count}


def _read(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return "sha256-" + b64encode(hashlib.sha256(source.encode()).digest()).decode()
