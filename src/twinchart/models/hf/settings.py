"""How a local model is run, with the plan's defaults filled in."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from twinchart.errors import InputError
from twinchart.models.hf.chat_template import Thinking, thinking_of
from twinchart.models.hf.checkpoint import Checkpoint, stated_in
from twinchart.models.hf.hardware import default_dtype
from twinchart.plan import ModelSpec

_MAX_TOKENS = 512
_MAX_TOKENS_WITH_THINKING = 8192


class Sampling(NamedTuple):
    temperature: float = 0.0
    top_p: float = 1.0
    top_k: int = 0


_FOR_THINKING = Sampling(0.6, 0.95)
"""Where the checkpoint names none. Greedy thinking tends to loop."""


@dataclass(frozen=True)
class Settings:
    dtype: str
    device: str | None
    temperature: float
    """For drawing a label."""
    sampling: Sampling
    """For writing."""
    max_tokens: int
    scores_labels: bool
    thinking: tuple[tuple[str, bool | str], ...]
    """The variables that switch a chat template's thinking."""
    seed: int

    @classmethod
    def of(cls, spec: ModelSpec, seed: int, checkpoint: Checkpoint | None = None) -> Self:
        """Without the checkpoint, they are those of a model that does not think, on a CPU."""
        kind = thinking_of(checkpoint) if checkpoint else Thinking.NEVER
        is_asked_for = spec.thinking not in (None, False, "none")
        if (
            checkpoint
            and spec.thinking is not None
            and kind is (Thinking.NEVER if is_asked_for else Thinking.ALWAYS)
        ):
            raise InputError(
                f"The chat template of {spec.title} has no switch for thinking. Remove `thinking`."
            )
        thinks = is_asked_for or kind is Thinking.ALWAYS
        switches: dict[str, bool | str] = {} if kind is Thinking.NEVER else {"enable_thinking": thinks}
        switches |= (
            {"reasoning_effort": spec.thinking} if is_asked_for and isinstance(spec.thinking, str) else {}
        )
        suited = _own_sampling(checkpoint) if thinks and spec.temperature is None else None
        return cls(
            dtype=spec.dtype or (default_dtype(checkpoint, spec.device) if checkpoint else "float32"),
            device=spec.device,
            temperature=spec.temperature or 0.0,
            sampling=suited or Sampling(spec.temperature or 0.0),
            max_tokens=spec.max_tokens or (_MAX_TOKENS_WITH_THINKING if thinks else _MAX_TOKENS),
            scores_labels=(spec.answer or ("text" if is_asked_for else "labels")) == "labels",
            thinking=tuple(switches.items()),
            seed=seed,
        )

    @property
    def sampled(self) -> bool:
        return bool(self.temperature if self.scores_labels else self.sampling.temperature)

    @property
    def identity(self) -> tuple[object, ...]:
        """What can change an answer. The device is left out, so that a run can resume on another."""
        seed = self.seed if self.sampling.temperature else None
        of_thinking = (self.thinking, self.sampling) if self.thinking else ()
        return self.dtype, self.temperature, self.max_tokens, self.scores_labels, seed, *of_thinking


def _own_sampling(checkpoint: Checkpoint | None) -> Sampling:
    stated = stated_in(checkpoint, "generation_config.json") if checkpoint else {}
    if not (stated.get("do_sample") and stated.get("temperature")):
        return _FOR_THINKING
    return Sampling(stated["temperature"], stated.get("top_p") or 1.0, stated.get("top_k") or 0)
