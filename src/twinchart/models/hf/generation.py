"""Write answers in batches: greedily, or sampled with a seed for each prompt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from transformers import (
    GenerationConfig,
    LogitsProcessor,
    LogitsProcessorList,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from twinchart.models.hf.labels import Tokens

_BATCH_ROWS = 16
_BATCH_TOKENS = 16384


@dataclass(frozen=True)
class Job:
    prompt: Tokens
    budget: int
    """The most tokens to write."""
    seed: int


@dataclass(frozen=True)
class Written:
    text: str
    tokens: int
    finished: bool


class Writer:
    def __init__(
        self,
        network: PreTrainedModel,
        tokenizer: PreTrainedTokenizerBase,
        temperature: float,
        *,
        pads: bool,
        alone: bool,
    ) -> None:
        """`pads`: padding on the left changes nothing. `alone`: prompts cannot share a batch at all."""
        self._network = network
        self._tokenizer = tokenizer
        self._temperature = temperature
        self._pads = pads
        self._rows = 1 if alone else _BATCH_ROWS
        stated = network.generation_config.eos_token_id
        stops = [*(stated if isinstance(stated, list) else [stated]), tokenizer.eos_token_id]
        self._stops = [token for token in stops if token is not None]
        self._padding = self._stops[0] if self._stops else 0
        # generate() fills whatever is unset from the checkpoint's own settings, such as top_p and penalties.
        network.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            do_sample=False, eos_token_id=self._stops or None, pad_token_id=self._padding
        )

    def write(self, jobs: Sequence[Job]) -> dict[Job, Written]:
        return {
            job: written
            for batch in self._batches(jobs)
            for job, written in zip(batch, self._write_batch(batch), strict=True)
        }

    def _batches(self, jobs: Sequence[Job]) -> Iterator[list[Job]]:
        alike: dict[tuple[int, int], list[Job]] = {}
        for job in sorted(dict.fromkeys(jobs), key=lambda job: len(job.prompt), reverse=True):
            alike.setdefault((job.budget, 0 if self._pads else len(job.prompt)), []).append(job)
        for waiting in alike.values():
            while waiting:
                fitting = _BATCH_TOKENS // (len(waiting[0].prompt) + waiting[0].budget)
                size = max(1, min(self._rows, fitting))
                yield waiting[:size]
                del waiting[:size]

    @torch.inference_mode()
    def _write_batch(self, jobs: list[Job]) -> list[Written]:
        width, device = len(jobs[0].prompt), self._network.device
        tokens = [(self._padding,) * (width - len(job.prompt)) + job.prompt for job in jobs]
        mask = [[0] * (width - len(job.prompt)) + [1] * len(job.prompt) for job in jobs]
        output = self._network.generate(  # type: ignore[operator]
            input_ids=torch.tensor(tokens, device=device),
            attention_mask=torch.tensor(mask, device=device),
            max_new_tokens=jobs[0].budget,
            logits_processor=LogitsProcessorList([_Sampler(self._temperature, [job.seed for job in jobs])]),
        )
        return [self._decode(row) for row in output[:, width:].tolist()]

    def _decode(self, row: list[int]) -> Written:
        end = next((at for at, token in enumerate(row) if token in self._stops), len(row))
        # Special tokens stay, since some of them mark where the thinking ends and the answer begins.
        text = self._tokenizer.decode(row[:end], clean_up_tokenization_spaces=False)
        return Written(str(text), tokens=min(end + 1, len(row)), finished=end < len(row))


class _Sampler(LogitsProcessor):
    """Adds Gumbel noise from each row's own generator, which makes the greedy choice an exact sample."""

    def __init__(self, temperature: float, seeds: list[int]) -> None:
        self._temperature = temperature
        self._generators = [torch.Generator().manual_seed(seed) for seed in seeds]

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        if not scores.amax(-1).isfinite().all():
            raise FloatingPointError
        if not self._temperature:
            return scores
        # Drawn on the CPU, so that a seed means the same on every device.
        uniform = torch.stack([torch.rand(scores.shape[1], generator=each) for each in self._generators])
        return scores - self._temperature * (-uniform.log()).log().to(scores.device)
