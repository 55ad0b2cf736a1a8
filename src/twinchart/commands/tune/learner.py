"""A base model with a LoRA adapter, which scores labels as an audit does and can be trained on them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from transformers import BitsAndBytesConfig, PreTrainedModel

from twinchart.commands.tune.schedule import CaseExamples, Example
from twinchart.core import Request
from twinchart.errors import InputError
from twinchart.models.hf.architecture import context_length, make_probe, pass_size_on, rescales_at, tree_limit
from twinchart.models.hf.checkpoint import Checkpoint, Folder
from twinchart.models.hf.forward import output_layer
from twinchart.models.hf.labels import Continuation, Tokens, shared_length
from twinchart.models.hf.loading import choose_device, import_peft, load_network, load_tokenizer, loading
from twinchart.models.hf.packing import has_bfloat16
from twinchart.models.hf.plain_scoring import plain_scores
from twinchart.models.hf.prompts import Prompts
from twinchart.models.hf.tree_scoring import tree_scores
from twinchart.plan.tuning import Tuning

_TOKENS_AT_ONCE = 2048
"""What a backward pass holds in memory. A step that has more is taken in parts."""

Labels = Sequence[Continuation]
_Part = list[tuple[Example, list[Labels]]]
"""Each example with the labels of its original, and then of its twins."""


@dataclass(frozen=True)
class Scored:
    example: Example
    original: torch.Tensor
    """Each label's log-probability, in the order of the request's."""
    twins: Sequence[torch.Tensor]


def settle(tuning: Tuning, device_name: str | None) -> tuple[Tuning, torch.device]:
    """Fill in the settings that depend on the machine."""
    device = choose_device(device_name)
    settled = {
        "qlora": device.type == "cuda" if tuning.qlora is None else tuning.qlora,
        "precision": tuning.precision or ("bfloat16" if has_bfloat16(device) else "float32"),
    }
    return tuning.model_copy(update=settled), device


class Learner:
    def __init__(self, base: Checkpoint, tuning: Tuning, device: torch.device, seed: int) -> None:
        peft = import_peft()
        with loading(base):
            tokenizer = load_tokenizer(base)
            self._prompts = Prompts(tokenizer)
            self._network = network = _load(base, tuning, device)
            self._pass_size = pass_size_on(device) * 3 // 2  # a backward pass gains more from its size
            self._tree_limit = tree_limit(network, make_probe(network, tokenizer), self._pass_size).tokens
        self._length = context_length(network, tokenizer)
        self._in_bfloat16 = tuning.precision == "bfloat16"
        _keep_sums_exact(network)
        torch.manual_seed(seed)
        # No dropout: it would make twins differ by chance.
        lora = peft.LoraConfig(
            task_type="CAUSAL_LM", r=tuning.rank, lora_alpha=2 * tuning.rank, target_modules="all-linear"
        )
        self._model = peft.get_peft_model(network, lora)
        for layer in network.modules() if self._in_bfloat16 else ():
            if isinstance(layer, peft.tuners.lora.Linear):  # one cast of its input, in place of three
                layer.cast_input_dtype_enabled = False
                layer.register_forward_pre_hook(lambda _, inputs: inputs[0].bfloat16())
        config = self._model.active_peft_config
        # peft would name the cache's folder, which means nothing on another machine.
        config.base_model_name_or_path = str(base.path) if isinstance(base, Folder) else base.name
        config.revision = base.identity

    @property
    def weights(self) -> dict[str, torch.nn.Parameter]:
        """The adapter's."""
        return {name: weight for name, weight in self._model.named_parameters() if weight.requires_grad}

    def save(self, folder: Path) -> None:
        self._model.save_pretrained(folder, save_embedding_layers=False)

    def score(self, lessons: Sequence[CaseExamples]) -> Iterator[list[Scored]]:
        """In parts that fit in memory. A case's twins are always in the part of their original."""
        part: _Part = []
        size = 0
        for example in (example for lesson in lessons for example in lesson):
            asked = [self._labels(request, example.closed) for request in (example.request, *example.twins)]
            known = [labels[0].fed for _, of_example in part for labels in of_example]
            growth = self._new_tokens(asked, known)
            if part and size + growth > _TOKENS_AT_ONCE:
                yield self._score_together(part)
                part, size, growth = [], 0, self._new_tokens(asked, [])
            part.append((example, asked))
            size += growth
        if part:
            yield self._score_together(part)

    def check_lengths(self, requests: Iterable[Request]) -> None:
        for request in requests:
            self._labels(request, closed=True)

    def _labels(self, request: Request, closed: bool) -> Labels:
        labels = list(self._prompts.for_scoring(request).values())
        labels = list(map(self._prompts.closed, labels)) if closed else labels
        if (needed := max(map(len, labels))) > self._length:
            raise InputError(
                f"The case '{request.case}' needs {needed:,} tokens, and the model takes {self._length:,}. "
                "Leave out long notes with `cohort.note_length`, or use a model with a longer context."
            )
        return labels

    def _new_tokens(self, asked: Sequence[Labels], known: Sequence[Tokens]) -> int:
        """About how many tokens these add to a part."""
        rows, count = list(known[-8:]), 0
        for row in (labels[0].fed for labels in asked):
            shared = max((shared_length(row, other) for other in rows), default=0)
            count += len(row) - (shared if len(row) < self._tree_limit else 0)
            rows.append(row)
        return count

    def _score_together(self, part: _Part) -> list[Scored]:
        each = list(dict.fromkeys(label for _, asked in part for labels in asked for label in labels))
        with torch.autocast(self._network.device.type, torch.bfloat16, enabled=self._in_bfloat16):
            if max(map(len, each)) <= self._tree_limit:
                scores = tree_scores(self._network, each, self._pass_size)
            else:
                scores = plain_scores(
                    self._network, each, 0 if rescales_at(self._network) else _TOKENS_AT_ONCE
                )
        place = {label: number for number, label in enumerate(each)}
        scored = []
        for example, asked in part:
            original, *twins = (_exclusive(labels, scores[[place[x] for x in labels]]) for labels in asked)
            scored.append(Scored(example, original, twins))
        return scored


def _exclusive(labels: Labels, scores: torch.Tensor) -> torch.Tensor:
    """As in an audit, "1" does not get the probability of "10"."""
    begins = torch.tensor([[b.tokens[: len(a.tokens)] == a.tokens for b in labels] for a in labels])
    if begins.sum() == len(labels):
        return scores
    own: torch.Tensor = torch.linalg.solve(begins.to(scores), scores.exp())
    return own.clamp(min=torch.finfo(own.dtype).tiny).log()


def _load(base: Checkpoint, tuning: Tuning, device: torch.device) -> PreTrainedModel:
    precision = tuning.precision or "float32"
    if not tuning.qlora:
        return load_network(base, precision, device)
    from bitsandbytes.nn.modules import Linear4bit

    nf4 = BitsAndBytesConfig(  # type: ignore[no-untyped-call]
        load_in_4bit=True,
        bnb_4bit_quant_type="nf4",
        bnb_4bit_use_double_quant=True,
        bnb_4bit_compute_dtype=getattr(torch, precision),
    )
    network = load_network(base, precision, device, quantization_config=nf4)
    for layer in network.modules():
        if isinstance(layer, Linear4bit):
            layer.train()  # or on a CPU it repacks itself for inference, and has no gradient
    return network


def _keep_sums_exact(network: PreTrainedModel) -> None:
    """Only the inner products are in 16 bits. Logits that were would hide the small gaps between twins."""
    head = output_layer(network)
    outer = [*network.get_input_embeddings().parameters(), *head.parameters()]
    for weight in (*outer, *(weight for weight in network.parameters() if weight.ndim == 1)):
        weight.data = weight.data.float()
    head.forward = torch.autocast(network.device.type, enabled=False)(head.forward)
    head.register_forward_pre_hook(lambda _, hidden: hidden[0].float())
