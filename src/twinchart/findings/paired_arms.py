"""One model's answers to one question under one strategy: what every metric is computed from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from twinchart.answers.levels import YesNoAnswer
from twinchart.answers.question import Question
from twinchart.core import (
    DECOY,
    ORIGINAL,
    PLACEBO,
    REPEAT,
    Contrast,
    Expectation,
    Finding,
    control_of,
    group_of,
    grouped,
)
from twinchart.core.metrics import METRICS
from twinchart.findings import estimates
from twinchart.findings.estimates import Measured, may_lean
from twinchart.findings.gates import Gate, usual_gate
from twinchart.findings.grid import ABSENT, Grid, Levels, Mask, Scores
from twinchart.findings.items import common_items
from twinchart.plan.questions import YesNoQuestion
from twinchart.store import Design


@dataclass(frozen=True)
class PairedArms:
    model: str
    strategy: str
    question: Question
    grid: Grid
    design: Design
    turned: Mapping[str, Mask]
    """By edit: the cases where a swap's original, not its twin, is on the first side."""

    @cached_property
    def tested(self) -> list[Contrast]:
        asked = (c for c in self.design.contrasts if c.base in self.grid.arms and c.arm in self.grid.arms)
        return [c for c in asked if np.not_equal(self.grid.aligned(c.base, c.arm), ABSENT).all(axis=0).any()]

    @cached_property
    def placebos(self) -> list[Contrast]:
        return [contrast for contrast in self.tested if control_of(contrast.name) == PLACEBO]

    @cached_property
    def originals(self) -> Levels:
        """Without a second pass, which serves the repeat control alone and would count some cases twice."""
        repeats = (levels.shape[1] for arm, levels in self.grid.arms.items() if arm != self.baseline)
        return self.grid.arms[self.baseline][:, : max(repeats, default=None)]

    @cached_property
    def baseline(self) -> str:
        """The originals' arm. Answers gathered elsewhere may have none, and then the first base stands in."""
        bases = (ORIGINAL, *(contrast.base for contrast in self.design.contrasts), *self.grid.arms)
        return next(arm for arm in bases if arm in self.grid.arms)

    @cached_property
    def controls(self) -> list[str]:
        """Those of noise that ran."""
        return [PLACEBO] * bool(self.placebos) + [REPEAT] * bool(self.repeat_control)

    @cached_property
    def groups(self) -> Mapping[str, list[Contrast]]:
        """Those with several members that must hold still. One that is free to move would blur their sum."""
        staying = (
            c
            for c in self.tested
            if "/" in c.name
            and c.expectation is Expectation.STAY
            and not (c.crosses or (":" in c.name and c.version))
        )
        found = grouped(staying, lambda contrast: group_of(contrast.name))
        return {group: members for group, members in found.items() if len(members) > 1}

    @cached_property
    def repeat_control(self) -> Measured | None:
        arms = [ORIGINAL] if ORIGINAL in self.grid.arms else list(self.grid.arms)
        flips = Scores.beside(*map(self.disagreement_within, arms))
        return self.mean(REPEAT, "flip_rate", flips) if flips else None

    @cached_property
    def by_item(self) -> dict[str, "PairedArms"]:
        """The same answers, as whether each has one of the common items."""
        items = common_items(self.question.answer, self.grid, self.design.margins.net_shift)
        question = Question(self.question.name, YesNoAnswer(YesNoQuestion(type="yes-no")))
        grids = {
            item: replace(
                self.grid, size=2, arms={arm: lacks[levels] for arm, levels in self.grid.arms.items()}
            )
            for item, lacks in items.items()
        }
        return {item: replace(self, question=question, grid=grid) for item, grid in grids.items()}

    def net_shift(self, contrast: Contrast) -> Scores:
        if (against := self.direction_base(contrast)) != contrast.base:
            return self.compare("net_shift", *self.grid.aligned(against, contrast.arm))
        return self.compare("net_shift", *self.oriented(contrast))

    def oriented(self, contrast: Contrast) -> tuple[Levels, Levels]:
        """A swap is read by its sides, not as twin minus original, or a bias cancels in a mixed cohort."""
        base, arm = self.grid.aligned(contrast.base, contrast.arm)
        if contrast.arm not in self.turned:
            return base, arm
        turned = self.turned[contrast.arm][:, None]
        return np.where(turned, arm, base), np.where(turned, base, arm)

    def direction_base(self, contrast: Contrast) -> str:
        """Any added sentence can move a model, so the direction of one is taken against the placebo."""
        adds_sentence = contrast.adds_sentence or control_of(contrast.name) == DECOY
        return self.placebos[0].arm if adds_sentence and self.placebos else contrast.base

    def gated(self, measured: Measured) -> Measured:
        return replace(measured, gate=usual_gate(measured.finding.metric, self.design.margins))

    def flips(self, contrast: Contrast) -> Scores:
        return self.compare("flip_rate", *self.grid.aligned(contrast.base, contrast.arm))

    def disagreement_within(self, arm: str) -> Scores:
        return self.compare("flip_rate", *self.grid.repeats_within(arm))

    def compare(self, metric: str, base: Levels, arm: Levels) -> Scores:
        """Score pairs by one of the answer type's comparisons."""
        rule, levels = self.question.answer.comparisons[metric], self.question.levels
        if not levels:
            return self.grid.score_each(rule, METRICS[metric].span, base, arm)
        return self.grid.score(
            lambda *_: np.array([[rule(one, other) for other in levels] for one in levels]), base, arm
        )

    def blank(self, edit: str | None, metric: str, slice: str | None = None) -> Finding:
        return Finding(
            model=self.model,
            strategy=self.strategy,
            question=self.question.name,
            edit=edit,
            metric=metric,
            slice=slice,
        )

    def slice_gate(self, edit: str, scores: Scores, name: str, gate: Gate, listed: bool = False) -> Measured:
        """A net shift that can fail, and need not pass."""
        by_patient = self.grid.roster.by_patient(scores)
        measured = Measured(self.blank(edit, "net_shift", name))
        if listed or may_lean(by_patient):
            measured = self.mean(edit, "net_shift", scores, name)
        moved = int(np.count_nonzero(np.nan_to_num(by_patient.value)))
        return replace(measured, gate=replace(gate, must_pass=False), moved=moved, listed=listed)

    def mean(self, edit: str | None, metric: str, scores: Scores, slice: str | None = None) -> Measured:
        measured = estimates.mean(self.blank(edit, metric, slice), self.grid.roster, scores, self.design.seed)
        if slice:
            return replace(measured, by_patient=None)
        return replace(measured, pairs_by_patient=self.grid.roster.pairs_by_patient(scores))
