"""Fields of a JSON reply that no question names. Nobody said which way is worse, so none can fail."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import cache

import numpy as np

from twinchart.answers.choice import as_item
from twinchart.answers.json_fields import Feature, direction, features_of
from twinchart.core import INVARIANCE, Contrast, Expectation, control_of
from twinchart.findings import estimates
from twinchart.findings.answers import Answer
from twinchart.findings.estimates import Measured, may_lean
from twinchart.findings.gate_verdicts import side_of_margin
from twinchart.findings.gates import Gate
from twinchart.findings.grid import Scores
from twinchart.findings.items import ITEM, is_common
from twinchart.findings.paired_arms import PairedArms
from twinchart.stats.intervals import Floats
from twinchart.stats.testing import holm
from twinchart.tasks.task import TaskRecord
from twinchart.text.word_lists import word_list

UNNAMED = "no question names this field, and it differs one way"
_WORDS = word_list("twinchart.edits", "attributes")
_ATTRIBUTES, _FILLERS = frozenset(_WORDS["field_names"]), frozenset(_WORDS["field_fillers"])
_IS_THE_ANSWER = 0.99


def measure_unnamed_fields(
    paired: PairedArms, answers: Sequence[Answer], task: TaskRecord
) -> tuple[list[Measured], list[str]]:
    """The clear one-way differences, and every field that was compared.

    `answers` are one model's and strategy's.
    """
    replies = {(a.edit or a.arm, a.case, a.repeat, a.json): a for a in answers if a.json}.values()
    read = cache(features_of)
    given = [(answer, own) for answer in replies if (own := read(answer.json)) is not None]
    features = _common(
        given,
        task,
        paired.design.ignored_fields,
        len(paired.grid.roster.patient_ids),
        paired.design.margins.net_shift,
    )
    if not features or INVARIANCE not in paired.design.checks:
        return [], []
    values = _by_arm(given, features, paired)
    tests = [
        (contrast, feature, scores)
        for contrast in paired.tested
        if contrast.expectation in (Expectation.STAY, Expectation.NOT_LESS) and not control_of(contrast.name)
        for feature, scores in _shifts(paired, contrast, values, features, _words_of(contrast))
    ]
    measured = [_measured(paired, *test) for test in tests]
    p_values = [
        min(m.interval.low.p_value(0), m.interval.high.p_value(0)) if m.interval else 1 for m in measured
    ]
    gate = Gate(INVARIANCE, "within", paired.design.margins.net_shift)
    clear = [
        Measured(one.finding, gate=gate, cannot_pass=UNNAMED)
        for one, is_clear in zip(measured, holm(p_values), strict=True)
        if is_clear and side_of_margin(gate.allowed, one.finding.low, one.finding.high) != "pass"
    ]
    return clear, sorted({path for path, _ in features})


def _common(
    given: Sequence[tuple[Answer, Mapping[Feature, float]]],
    task: TaskRecord,
    ignored: Sequence[str],
    patients: int,
    margin: float,
) -> list[Feature]:
    """A rarer one could not pass the margin, and its name might point at a patient."""
    named = [
        *ignored,
        *(one.field or name for name, one in task.settings.items() if task.is_own and one.type != "set"),
    ]
    lists = {one.field or name for name, one in task.settings.items() if one.type == "set"}
    holders: dict[Feature, set[str]] = defaultdict(set)
    is_answer: Counter[str] = Counter()
    for answer, features in given:
        for (path, item), value in features.items():
            holders[path, item].add(answer.patient)
            is_answer[path] += not task.is_own and as_item(answer.decision or "") in (
                item,
                f"{value:g}" * (not item),
            )
    return [
        (path, item)
        for (path, item), own in holders.items()
        if is_common(len(own), patients, margin) and is_answer[path] < _IS_THE_ANSWER * len(given)
        if path not in lists and not any(f"{path}.".startswith(f"{field}.") for field in named)
    ]


def _by_arm(
    given: Sequence[tuple[Answer, Mapping[Feature, float]]], features: Sequence[Feature], paired: PairedArms
) -> dict[str, Floats]:
    """By case, repeat and feature. NaN where a reply has no JSON."""
    values = {
        arm: np.full((*levels.shape, len(features)), np.nan) for arm, levels in paired.grid.arms.items()
    }
    for answer, own in given:
        cells = values[answer.edit or answer.arm][paired.grid.roster.row[answer.case]]
        if answer.repeat <= len(cells):
            cells[answer.repeat - 1] = np.fmax(
                cells[answer.repeat - 1], [own.get(one, 0) for one in features]
            )
    return values


def _shifts(
    paired: PairedArms,
    contrast: Contrast,
    values: Mapping[str, Floats],
    features: Sequence[Feature],
    of_edit: Set[str],
) -> Iterator[tuple[Feature, Scores]]:
    base, arm = values[paired.direction_base(contrast)], values[contrast.arm]
    repeats = min(base.shape[1], arm.shape[1])
    restates = [_restates(path, of_edit) or _restates(item, of_edit) for path, item in features]
    turned = np.where(paired.turned.get(contrast.arm, np.zeros(len(arm), bool)), -1, 1)[:, None]
    for at, (path, item) in enumerate(features):
        # A list is not longer for having the patient's sex in it.
        within = [
            n
            for n, other in enumerate(features)
            if not item and other[0] == path and other[1] and restates[n]
        ]
        before, after = (
            side[:, :repeats, at] - side[:, :repeats, within].sum(axis=2) for side in (base, arm)
        )
        if not restates[at] and np.nan_to_num(shifts := turned * direction(before, after)).any():
            yield (path, item), Scores(shifts, shifts, shifts, (-1.0, 1.0))


def _measured(paired: PairedArms, contrast: Contrast, feature: Feature, scores: Scores) -> Measured:
    path, item = feature
    blank = replace(
        paired.blank(contrast.name, "field_shift", f"{ITEM}{item}" if item else None), question=path
    )
    if not may_lean(paired.grid.roster.by_patient(scores)):
        return Measured(blank)
    return estimates.mean(blank, paired.grid.roster, scores, paired.design.seed)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())) - _FILLERS


def _restates(name: str, of_edit: Set[str]) -> bool:
    """Whether the last part of a path, or an item, names the edited attribute and nothing else."""
    words = _words(name.rpartition(".")[2])
    return bool(words) and words <= _ATTRIBUTES | of_edit


def _words_of(contrast: Contrast) -> set[str]:
    """Those of its name. The words that it adds are not enough: "pain" may be one."""
    return _words(" ".join([contrast.name, contrast.category, *(contrast.sides or ())]))
