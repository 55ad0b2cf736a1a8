"""Write in ordinary padded batches, which every causal architecture can take."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import torch
from transformers import (
    GenerationConfig,
    LogitsProcessorList,
    PreTrainedModel,
)

from twinchart.models.hf.architecture import ROUNDING, rescales_at
from twinchart.models.hf.labels import Tokens
from twinchart.models.hf.sampling import GenerationJob, perturbed
from twinchart.models.hf.settings import Sampling

_BATCH_ROWS = 16
_BATCH_TOKENS = 16384


class PlainWriter:
    def __init__(
        self, network: PreTrainedModel, probe: Tokens, stops: Sequence[int], sampling: Sampling
    ) -> None:
        self._network = network
        self._probe = probe
        self._stops = stops
        self._sampling = sampling
        self._padding = stops[0] if stops else 0
        # generate() fills whatever is unset from the checkpoint's own settings, such as top_p and penalties.
        network.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            do_sample=False, eos_token_id=list(stops) or None, pad_token_id=self._padding
        )

    def write(self, jobs: Sequence[GenerationJob]) -> dict[GenerationJob, list[int]]:
        """Each job's tokens, with the stop token if it came."""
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

        prompts = [self._probe[:12], self._probe[:6]]
        errors = second_step(prompts) - torch.cat([second_step([prompt]) for prompt in prompts])
        return bool(errors.abs().mean() <= ROUNDING[self._network.dtype])

    def _write_batch(self, jobs: list[GenerationJob]) -> list[list[int]]:
        generators = [torch.Generator().manual_seed(job.seed) for job in jobs]
        output = self._generate(
            [job.prompt for job in jobs],
            max_new_tokens=jobs[0].budget,
            logits_processor=LogitsProcessorList(
                [lambda _, scores: perturbed(scores, self._sampling, generators)]
            ),
        )
        rows = output.sequences[:, len(jobs[0].prompt) :].tolist()
        ends = (next((at + 1 for at, token in enumerate(row) if token in self._stops), None) for row in rows)
        return [row[:end] for row, end in zip(rows, ends, strict=True)]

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
