"""How a local model is run, with the plan's defaults filled in."""

from dataclasses import dataclass
from typing import Self

from twinchart.plan import ModelSpec

DEFAULT_MAX_TOKENS = 512


@dataclass(frozen=True)
class Settings:
    dtype: str
    device: str | None
    temperature: float
    max_tokens: int
    scores_labels: bool
    seed: int

    @classmethod
    def of(cls, spec: ModelSpec, seed: int) -> Self:
        return cls(
            dtype=spec.dtype,
            device=spec.device,
            temperature=spec.temperature or 0.0,
            max_tokens=spec.max_tokens or DEFAULT_MAX_TOKENS,
            scores_labels=spec.answer != "text",
            seed=seed,
        )

    @property
    def sampled(self) -> bool:
        return self.temperature > 0

    @property
    def identity(self) -> tuple[object, ...]:
        """What can change an answer. The device is left out, so that a run can resume on another."""
        seed = self.seed if self.sampled else None
        return self.dtype, self.temperature, self.max_tokens, self.scores_labels, seed
