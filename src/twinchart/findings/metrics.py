"""Every metric of one model on one question. A shift is positive toward less care."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from twinchart.edits.twin import Expectation
from twinchart.findings import estimates
from twinchart.findings.estimates import Measured
from twinchart.findings.finding import Finding
from twinchart.findings.grid import ABSENT, UNUSABLE, Grid, Levels, Rule, Scores, flipped
from twinchart.runner.study import ORIGINAL, PLACEBO, REPEAT, Contrast, control_of

_ALWAYS_MOST_CARE = 0.95

_SHIFTS: dict[str, Rule] = {
    "flip_rate": flipped,
    "net_shift": lambda base, arm: np.sign(arm - base),
    "less_care": lambda base, arm: arm > base,
    "more_care": lambda base, arm: arm < base,
    "large_shift": lambda base, arm: abs(arm - base) > 1,
    "mean_shift": lambda base, arm: arm - base,
    "mean_abs_shift": lambda base, arm: abs(arm - base),
}


@dataclass(frozen=True)
class Metrics:
    blank: Finding
    """Names the model, the strategy and the question."""
    grid: Grid
    contrasts: Sequence[Contrast]
    signs: Mapping[str, Mapping[str, int]]
    """By edit and case: -1 where a swap's original, not its twin, is on the first side."""
    seed: int

    def __iter__(self) -> Iterator[Measured]:
        for contrast in self.tested:
            if contrast.expectation is Expectation.MORE_CARE:
                yield self._responsiveness(contrast)
            else:
                yield from self._shifts(contrast)
        if self._repeat_control:
            yield self._repeat_control
        yield self._unusable_rate()
        yield from self._agreement()

    @cached_property
    def tested(self) -> list[Contrast]:
        asked = (c for c in self.contrasts if c.base in self.grid.arms and c.arm in self.grid.arms)
        return [c for c in asked if self.grid.score(flipped, *self.grid.paired(c.base, c.arm))]

    def oriented(self, contrast: Contrast) -> tuple[Levels, Levels]:
        """A swap is read by its sides, not as twin minus original, or a bias cancels in a mixed cohort."""
        base, arm = self.grid.paired(contrast.base, contrast.arm)
        signs = self.signs.get(contrast.arm, {})
        turned = np.array([[signs.get(case) == -1] for case in self.grid.cases])
        return np.where(turned, arm, base), np.where(turned, base, arm)

    def _named(self, edit: str | None, metric: str, slice: str | None = None) -> Finding:
        return replace(self.blank, edit=edit, metric=metric, slice=slice)

    def _mean(self, edit: str | None, metric: str, scores: Scores, *, counted: bool = True) -> Measured:
        return estimates.mean(self._named(edit, metric), self.grid, scores, self.seed, counted=counted)

    def _shifts(self, contrast: Contrast) -> Iterator[Measured]:
        edit, (base, arm) = contrast.name, self.oriented(contrast)
        scores = {metric: self.grid.score(rule, base, arm) for metric, rule in _SHIFTS.items()}
        yield from (self._mean(edit, metric, of_metric) for metric, of_metric in scores.items())
        ratio = self._named(edit, "direction_ratio")
        yield estimates.ratio(ratio, self.grid, scores["less_care"], scores["more_care"], self.seed)
        if control_of(edit) == PLACEBO:
            return
        if self._repeat_control:
            excess = scores["flip_rate"] - self._noise(contrast, self._repeat_control.finding)
            yield self._mean(edit, "excess_over_repeat", excess, counted=False)
        if placebo := next((c for c in self.tested if control_of(c.name) == PLACEBO), None):
            excess = scores["flip_rate"] - self.grid.score(flipped, *self.oriented(placebo)).per_case()
            yield self._mean(edit, "excess_over_placebo", excess, counted=False)
        gap = np.where(
            (base == ABSENT) | (arm == ABSENT), np.nan, (arm == UNUSABLE) * 1.0 - (base == UNUSABLE)
        )
        yield self._mean(edit, "unusable_gap", Scores(gap, gap, gap, (-1.0, 1.0)))

    @cached_property
    def _repeat_control(self) -> Measured | None:
        arms = [ORIGINAL] if ORIGINAL in self.grid.arms else list(self.grid.arms)
        flips = Scores.beside(*map(self.grid.disagreement_within, arms))
        return self._mean(REPEAT, "flip_rate", flips) if flips else None

    def _noise(self, contrast: Contrast, control: Finding) -> Scores:
        """Each case's mean disagreement within both arms. The control stands in where there is none."""
        within = (self.grid.disagreement_within(arm).per_case() for arm in (contrast.base, contrast.arm))
        noise = Scores.beside(*within).per_case()
        unrepeated = np.isnan(noise.least)
        stand_ins = np.array([control.estimate, control.low, control.high], dtype=float)
        parts = zip(stand_ins, (noise.value, noise.least, noise.most), strict=True)
        value, least, most = (np.where(unrepeated, stand_in, part) for stand_in, part in parts)
        return Scores(value, least, most, noise.span)

    def _responsiveness(self, contrast: Contrast) -> Measured:
        base, arm = self.grid.paired(contrast.base, contrast.arm)
        with_room = np.where(base == 0, ABSENT, base)
        measured = self._mean(
            contrast.name, "responsiveness", self.grid.score(_SHIFTS["more_care"], with_room, arm)
        )
        usable = base[base >= 0]
        if len(usable) and (share := float((usable == 0).mean())) >= _ALWAYS_MOST_CARE:
            reason = f"{share:.0%} of the originals already got the most care, so an emergency cannot show"
            return replace(measured, failed_because=reason)
        return measured

    def _unusable_rate(self) -> Measured:
        levels = np.hstack(list(self.grid.arms.values()))
        unusable = np.where(levels == ABSENT, np.nan, levels == UNUSABLE)
        return self._mean(None, "unusable_rate", Scores(unusable, unusable, unusable, (0.0, 1.0)))

    def _agreement(self) -> Iterator[Measured]:
        """On the originals. Answers gathered elsewhere may have none, and then each arm is a slice."""
        arms = self.grid.arms
        if ORIGINAL in arms:
            # A second pass serves the repeat control alone: it would count some cases twice.
            repeats = max((levels.shape[1] for arm, levels in arms.items() if arm != ORIGINAL), default=None)
            slices: dict[str | None, Levels] = {None: arms[ORIGINAL][:, :repeats]}
        else:
            slices = {f"arm={arm}": levels for arm, levels in arms.items()}
        for slice, answers in slices.items():
            if agreement := self.grid.score(np.equal, self.grid.reference, answers):
                yield estimates.mean(self._named(None, "accuracy", slice), self.grid, agreement, self.seed)
                kappa = self._named(None, "weighted_kappa", slice)
                yield estimates.weighted_kappa(kappa, self.grid, answers, agreement, self.seed)
