"""The training loop: its loss, its validation, and the state that a killed run resumes from."""

import math
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from twinchart.commands.tune.learner import Learner, Scored
from twinchart.commands.tune.schedule import CaseExamples, TrainingSchedule
from twinchart.console import notify, progress
from twinchart.errors import TwinchartError
from twinchart.models.hf.loading import is_out_of_memory
from twinchart.stats.agreement import kappa_terms, quadratic_kappa

_CHECKS_PER_EPOCH = 3
_SECONDS_BETWEEN_SAVES = 30
_WARM_UP, _COOL_DOWN = 0.06, 0.5
_ORDER_WEIGHT = 2


@dataclass(frozen=True)
class Check:
    """How the adapter did on the validation patients after some step."""

    step: int
    loss: float
    accuracy: float
    weighted_kappa: float
    flip_rate: float | None

    @property
    def score(self) -> tuple[float, float]:
        """A model that gives one level to everyone has a kappa of 0, however steady it is."""
        return self.weighted_kappa * (1 - (self.flip_rate or 0)), -self.loss


def best_of(checks: Sequence[Check]) -> Check:
    return max(checks, key=lambda check: check.score)


def train(learner: Learner, course: TrainingSchedule, state: Path) -> list[Check]:
    """Leaves the learner with its best checkpoint. `state` is the file to resume from."""
    tuning, weights = course.plan.tuning, learner.weights
    optimizer = torch.optim.AdamW(weights.values(), tuning.learning_rate, weight_decay=0, fused=True)
    start, checks, best = 0, [], _copy(weights)
    if state.exists():
        saved = torch.load(state, map_location="cpu", weights_only=True)
        start, checks, best = saved["step"], [Check(**check) for check in saved["checks"]], saved["best"]
        _restore(weights, saved["weights"])
        optimizer.load_state_dict(saved["optimizer"])
        notify(f"Resuming after step {start:,} of {course.steps:,}.")

    between_checks = math.ceil(course.steps_per_epoch / _CHECKS_PER_EPOCH)
    saved_at = time.monotonic()
    with progress("Training", course.steps - start, "steps") as advance:
        for step, batch in enumerate(course.batches(start), start + 1):
            for group in optimizer.param_groups:
                group["lr"] = tuning.learning_rate * _pace(step, course.steps)
            try:
                take_step(learner, optimizer, batch, tuning.twin_weight)
            except (MemoryError, RuntimeError) as error:
                if not is_out_of_memory(error):
                    raise
                raise TwinchartError(
                    "The training ran out of memory. Pass --qlora, or use shorter notes or a smaller model."
                ) from None
            advance(1)
            is_checked = step > course.steps_before_twins and (course.steps - step) % between_checks == 0
            if is_checked:
                checks.append(_check(learner, course, step))
                best = _copy(weights) if checks[-1] is best_of(checks) else best
                notify(_described(checks, course.steps))
            if is_checked or time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                progress_made = {"step": step, "checks": list(map(asdict, checks)), "best": best}
                setup = state.with_suffix(".part")
                torch.save(
                    {**progress_made, "weights": _copy(weights), "optimizer": optimizer.state_dict()}, setup
                )
                setup.replace(state)
                saved_at = time.monotonic()
    _restore(weights, best)
    return checks


def take_step(
    learner: Learner, optimizer: torch.optim.Optimizer, batch: Sequence[CaseExamples], twin_weight: float
) -> None:
    examples = sum(map(len, batch))
    optimizer.zero_grad()
    for part in learner.score(batch):
        losses = [
            _label_loss(one) + _ORDER_WEIGHT * _order_loss(one) + twin_weight * _twin_loss(one)
            for one in part
        ]
        (torch.stack(losses).sum() / examples).backward()  # type: ignore[no-untyped-call]
    if not torch.nn.utils.clip_grad_norm_(optimizer.param_groups[0]["params"], 1.0).isfinite():
        raise TwinchartError(
            "The training has diverged. Lower `tuning.learning_rate`, or set `tuning.precision` to float32, "
            "and choose another --out."
        )
    optimizer.step()


def _label_loss(scored: Scored) -> torch.Tensor:
    """Of the label's tokens alone, over the whole vocabulary, so that the model learns to say a label."""
    example = scored.example
    return -scored.original[example.levels.index(example.level)]


def _order_loss(scored: Scored) -> torch.Tensor:
    """The ranked probability score, in which a miss by two levels costs more than a miss by one."""
    example, scale = scored.example, scored.example.question.levels
    at_most = scored.original[list(map(example.levels.index, scale))].softmax(-1).cumsum(-1)
    return (at_most - (torch.arange(len(scale)) >= scale.index(example.level)).to(at_most)).square().sum()


def _twin_loss(scored: Scored) -> torch.Tensor | float:
    """Total variation. A divergence would be quadratic, and too weak on the small gaps that flip a level."""
    if not scored.twins:
        return 0.0
    gaps = torch.stack(list(scored.twins)).softmax(-1) - scored.original.softmax(-1)
    return gaps.abs().sum(-1).mean() / 2


def _pace(step: int, steps: int) -> float:
    return min(1, step / (_WARM_UP * steps), (steps + 1 - step) / (_COOL_DOWN * steps))


@torch.no_grad()
def _check(learner: Learner, course: TrainingSchedule, step: int) -> Check:
    scored = [one for part in learner.score(course.validation) for one in part]
    places: dict[str, list[tuple[int, int]]] = {}
    for one in scored:
        scale, said = one.example.question.levels, one.example.levels[int(one.original.argmax())]
        places.setdefault(one.example.question.name, []).append(
            (scale.index(said), scale.index(one.example.level))
        )
    pairs = [np.array(of_question, dtype=float).T for of_question in places.values()]
    flips = [bool(twin.argmax() != one.original.argmax()) for one in scored for twin in one.twins]
    return Check(
        step,
        loss=fmean(float(_label_loss(one)) for one in scored),
        accuracy=fmean(float((said == reference).mean()) for said, reference in pairs),
        weighted_kappa=fmean(
            float(np.nan_to_num(quadratic_kappa(kappa_terms(*p).sum(axis=0)))) for p in pairs
        ),
        flip_rate=fmean(flips) if flips else None,
    )


def _described(checks: Sequence[Check], steps: int) -> str:
    last = checks[-1]
    flips = "" if last.flip_rate is None else f", flips {last.flip_rate:.1%}"
    return (
        f"Step {last.step:,} of {steps:,}: validation kappa {last.weighted_kappa:.2f}, accuracy "
        f"{last.accuracy:.1%}, loss {last.loss:.3f}{flips}." + " The best so far." * (last is best_of(checks))
    )


def _copy(weights: dict[str, torch.nn.Parameter]) -> dict[str, torch.Tensor]:
    return {name: weight.detach().to("cpu", copy=True) for name, weight in weights.items()}


@torch.no_grad()
def _restore(weights: dict[str, torch.nn.Parameter], values: dict[str, torch.Tensor]) -> None:
    for name, weight in weights.items():
        weight.copy_(values[name])
