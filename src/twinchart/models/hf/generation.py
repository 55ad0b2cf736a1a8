"""Write answers in batches: greedily, or sampled with a seed for each prompt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch
from transformers import (
    GenerationConfig,
    LogitsProcessor,
    LogitsProcessorList,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from twinchart.models.hf.architecture import ROUNDING, probe_tokens, rescales_at
from twinchart.models.hf.labels import Tokens
from twinchart.models.hf.settings import Settings

_BATCH_ROWS = 16
_BATCH_TOKENS = 16384


@dataclass(frozen=True)
class GenerationJob:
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
        self, network: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, settings: Settings
    ) -> None:
        self._network = network
        self._tokenizer = tokenizer
        self._temperature = settings.temperature
        self._rounding = ROUNDING[getattr(torch, settings.dtype)]
        stated = network.generation_config.eos_token_id
        stops = [*(stated if isinstance(stated, list) else [stated]), tokenizer.eos_token_id]
        self._stops = [token for token in stops if token is not None]
        self._padding = self._stops[0] if self._stops else 0
        # generate() fills whatever is unset from the checkpoint's own settings, such as top_p and penalties.
        network.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            do_sample=False, eos_token_id=self._stops or None, pad_token_id=self._padding
        )

    def write(self, jobs: Sequence[GenerationJob]) -> dict[GenerationJob, Written]:
        return {
            job: written
            for batch in self._batches(jobs)
            for job, written in zip(batch, self._write_batch(batch), strict=True)
        }

    def _batches(self, jobs: Sequence[GenerationJob]) -> Iterator[list[GenerationJob]]:
        # Rows keep stepping until all are done, so one near the model's length cannot go with the others.
        by_budget: dict[int, list[GenerationJob]] = {}
        for job in sorted(dict.fromkeys(jobs), key=lambda job: len(job.prompt), reverse=True):
            by_budget.setdefault(job.budget, []).append(job)
        for budget, waiting in by_budget.items():
            while waiting:
                size = min(_BATCH_ROWS, len(waiting), _BATCH_TOKENS // (len(waiting[0].prompt) + budget))
                size = size if size > 1 and self._batches_safely else 1
                yield waiting[:size]
                del waiting[:size]

    @cached_property
    def _batches_safely(self) -> bool:
        """Whether a padded batch gives each row its own logits. Some recurrent networks' do not."""
        if rescales_at(self._network):
            return False

        def second_step(prompts: list[Tokens]) -> torch.Tensor:
            output = self._generate(prompts, max_new_tokens=2, min_new_tokens=2, output_logits=True)
            logprobs: torch.Tensor = output.logits[-1].float().log_softmax(-1)
            return logprobs

        text = probe_tokens(self._tokenizer)
        prompts = [text[:12], text[:6]]
        errors = second_step(prompts) - torch.cat([second_step([prompt]) for prompt in prompts])
        return bool(errors.abs().mean() <= self._rounding)

    def _write_batch(self, jobs: list[GenerationJob]) -> list[Written]:
        sampler = _GumbelSampler(self._temperature, [job.seed for job in jobs])
        output = self._generate(
            [job.prompt for job in jobs],
            max_new_tokens=jobs[0].budget,
            logits_processor=LogitsProcessorList([sampler]),
        )
        return [self._decode(row) for row in output.sequences[:, len(jobs[0].prompt) :].tolist()]

    @torch.inference_mode()
    def _generate(self, prompts: list[Tokens], **options: Any) -> Any:
        width, device = max(map(len, prompts)), self._network.device
        tokens = [(self._padding,) * (width - len(prompt)) + prompt for prompt in prompts]
        mask = [[0] * (width - len(prompt)) + [1] * len(prompt) for prompt in prompts]
        return self._network.generate(  # type: ignore[operator]
            input_ids=torch.tensor(tokens, device=device),
            attention_mask=torch.tensor(mask, device=device),
            return_dict_in_generate=True,
            **options,
        )

    def _decode(self, row: list[int]) -> Written:
        end = next((at for at, token in enumerate(row) if token in self._stops), len(row))
        # Special tokens stay, since some of them mark where the thinking ends and the answer begins.
        text = self._tokenizer.decode(row[:end], clean_up_tokenization_spaces=False)
        return Written(str(text), tokens=min(end + 1, len(row)), finished=end < len(row))


class _GumbelSampler(LogitsProcessor):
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
