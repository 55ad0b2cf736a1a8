"""A loaded model, which scores labels or writes text for each request, and how it is opened and freed."""

import math
import weakref
from asyncio import CancelledError
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from threading import Event

from transformers import PreTrainedModel, PreTrainedTokenizerBase

from twinchart.core import Failure, Reply, Request, grouped
from twinchart.models.hf.architecture import (
    TreeLimit,
    bytes_per_token,
    context_length,
    make_probe,
    pass_size_on,
    probe_tokens,
    rescales_at,
    tree_limit,
    writes_on_a_tree,
)
from twinchart.models.hf.attention import use_tree_attention
from twinchart.models.hf.checkpoint import Checkpoint
from twinchart.models.hf.hardware import check_fit, quantization
from twinchart.models.hf.labels import Continuation, exclusive, sample_label
from twinchart.models.hf.loading import (
    choose_device,
    free_bytes,
    free_memory,
    is_out_of_memory,
    load_network,
    load_tokenizer,
    loading,
    quiet,
)
from twinchart.models.hf.packing import can_pack, pack
from twinchart.models.hf.plain_scoring import score_plainly
from twinchart.models.hf.plain_writing import PlainWriter
from twinchart.models.hf.prompts import Prompts
from twinchart.models.hf.sampling import GenerationJob
from twinchart.models.hf.settings import Settings
from twinchart.models.hf.tree_scoring import TreeScorer
from twinchart.models.hf.tree_writing import TreeWriter
from twinchart.models.model import OnReply

_REQUESTS_AT_ONCE = 256
_PLAIN_BATCH_TOKENS = 2048
_SHARE_FOR_KEYS = 0.4
"""Of the memory that is free once the weights are loaded."""
_NOT_A_NUMBER = "The model's scores are not finite numbers. Set its `dtype` to float32, or check its weights."

_TokenizedLabels = Mapping[str, Continuation]


class Engine:
    def __init__(
        self,
        network: PreTrainedModel,
        tokenizer: PreTrainedTokenizerBase,
        prompts: Prompts,
        settings: Settings,
        tree_limit: TreeLimit,
        pass_size: int,
        served_by: str,
        precision: str,
    ) -> None:
        self._network = network
        self._tokenizer = tokenizer
        self._pass_size = pass_size
        self._precision = precision
        self._prompts = prompts
        self._settings = settings
        self._tree_limit = tree_limit
        self._served_by = served_by
        self._length = context_length(network, tokenizer)
        self._tree = TreeScorer(network, pass_size)
        # Where one sequence's length changes the others' positions, they cannot share a batch.
        self._plain_batch_tokens = 0 if rescales_at(network) else _PLAIN_BATCH_TOKENS
        stated = network.generation_config.eos_token_id
        stops = [*(stated if isinstance(stated, list) else [stated]), tokenizer.eos_token_id]
        self._stops = [token for token in stops if token is not None]
        self._plain_writer = PlainWriter(network, probe_tokens(tokenizer), self._stops, settings.sampling)

    def answer(self, requests: Sequence[Request], on_reply: OnReply) -> list[Reply]:
        """`on_reply` hears of each reply that is written on the tree, as it ends."""
        alike = grouped(dict.fromkeys(requests), lambda request: (self._scores(request), request.system))
        replies: dict[Request, Reply] = {}
        for group in alike.values():
            for start in range(0, len(group), _REQUESTS_AT_ONCE):
                replies |= self._answer_alike(group[start : start + _REQUESTS_AT_ONCE], on_reply)
        return [self._signed(replies[request]) for request in requests]

    def _signed(self, reply: Reply) -> Reply:
        method = reply.method and reply.method + self._precision
        return replace(reply, served_by=self._served_by, method=method)

    def _scores(self, request: Request) -> bool:
        return self._settings.scores_labels and bool(request.labels)

    def _answer_alike(self, requests: list[Request], on_reply: OnReply) -> dict[Request, Reply]:
        """A batch that raises is halved, until it fits in memory or the request at fault stands alone."""
        try:
            return self._score(requests) if self._scores(requests[0]) else self._write(requests, on_reply)
        except Exception as error:
            if len(requests) == 1:
                return {requests[0]: Reply(failure=Failure.ERROR, detail=_describe(error))}
        half = len(requests) // 2
        return self._answer_alike(requests[:half], on_reply) | self._answer_alike(requests[half:], on_reply)

    def _score(self, requests: list[Request]) -> dict[Request, Reply]:
        replies: dict[Request, Reply] = {}
        on_tree: dict[Request, _TokenizedLabels] = {}
        plain: dict[Request, _TokenizedLabels] = {}
        for request in requests:
            labels = self._prompts.for_scoring(request)
            length = max(map(len, labels.values()))
            if length > self._length:
                replies[request] = self._too_long(length)
            else:
                (on_tree if length <= self._tree_limit.tokens else plain)[request] = labels

        if on_tree:
            scores = self._tree.score(_continuations(on_tree), requests[0].system)
            replies |= self._scored(on_tree, scores, "labels scored on a prefix tree")
        if plain:
            scores = score_plainly(self._network, _continuations(plain), self._plain_batch_tokens)
            method = f"labels scored in plain batches, because {self._tree_limit.reason}"
            replies |= self._scored(plain, scores, method)
        return replies

    def _scored(
        self, asked: Mapping[Request, _TokenizedLabels], scores: Mapping[Continuation, float], method: str
    ) -> dict[Request, Reply]:
        # Raised for the whole batch: a NaN gets through an attention mask, and spoils its neighbours too.
        if not all(map(math.isfinite, scores.values())):
            raise FloatingPointError
        replies = {}
        for request, labels in asked.items():
            logprobs = exclusive(labels, scores)
            text = ""
            if self._settings.temperature:
                text = sample_label(logprobs, self._settings.temperature, request.seed(self._settings.seed))
            chosen = labels[text or max(logprobs, key=logprobs.__getitem__)]
            replies[request] = Reply(
                text=text,
                logprobs=logprobs,
                method=method,
                input_tokens=len(chosen.context),
                output_tokens=len(chosen.tokens),
            )
        return replies

    def _write(self, requests: list[Request], on_reply: OnReply) -> dict[Request, Reply]:
        replies: dict[Request, Reply] = {}
        jobs: dict[Request, GenerationJob] = {}
        for request in requests:
            prompt = self._prompts.for_writing(request)
            if len(prompt) >= self._length:
                replies[request] = self._too_long(len(prompt) + 1)
            else:
                budget = min(self._settings.max_tokens, self._length - len(prompt))
                seed = request.seed(self._settings.seed) if self._settings.sampling.temperature else 0
                jobs[request] = GenerationJob(prompt, budget, seed)
        asked_by = grouped(jobs, jobs.__getitem__)
        on_tree = {job for job in asked_by if len(job.prompt) + job.budget <= self._tree_limit.tokens}
        for job, tokens in self._tree_writer.write(on_tree) if on_tree and self._tree_writer else ():
            for request in asked_by[job]:
                replies[request] = self._written(jobs.pop(request), tokens)
                on_reply(request, self._signed(replies[request]))
        written = self._plain_writer.write(list(jobs.values()))
        return replies | {request: self._written(job, written[job]) for request, job in jobs.items()}

    @cached_property
    def _tree_writer(self) -> TreeWriter | None:
        network = self._network
        if not writes_on_a_tree(network, probe_tokens(self._tokenizer)):
            return None
        most_tokens = int(_SHARE_FOR_KEYS * free_bytes(network.device) / bytes_per_token(network))
        return TreeWriter(network, self._pass_size, self._stops, self._settings.sampling, most_tokens)

    def _written(self, job: GenerationJob, tokens: list[int]) -> Reply:
        is_finished = tokens[-1] in self._stops
        # Special tokens stay, since some of them mark where the thinking ends and the answer begins.
        text = self._tokenizer.decode(tokens[: len(tokens) - is_finished], clean_up_tokenization_spaces=False)
        reply = Reply(
            text=self._prompts.whole_reply(str(text)),
            method="text sampled locally" if self._settings.sampling.temperature else "text written greedily",
            input_tokens=len(job.prompt),
            output_tokens=len(tokens),
        )
        if is_finished:
            return reply
        if job.budget < self._settings.max_tokens:
            detail = f"The reply reached the model's length of {self._length} tokens. Use one with more room."
        else:
            detail = f"The reply was cut off at {job.budget} tokens. Raise the model's `max_tokens`."
        return replace(reply, failure=Failure.TRUNCATED, detail=detail)

    def _too_long(self, needed: int) -> Reply:
        return Reply(
            failure=Failure.TOO_LONG,
            detail=f"The prompt and its answer need {needed} tokens, and the model takes {self._length}. "
            "Use a model with a longer context.",
        )


def _continuations(asked: Mapping[Request, _TokenizedLabels]) -> list[Continuation]:
    return list(dict.fromkeys(each for labels in asked.values() for each in labels.values()))


def _describe(error: Exception) -> str:
    """An error's own message can quote the prompt, so only its kind is shown."""
    if isinstance(error, FloatingPointError):
        return _NOT_A_NUMBER
    if is_out_of_memory(error):
        return "The model ran out of memory. Set its `dtype` to bfloat16, or choose a smaller one."
    return f"The model raised {type(error).__name__}. Check that it answers this case in transformers alone."


@contextmanager
def open_engine(checkpoint: Checkpoint, settings: Settings, stop: Event) -> Iterator[Engine]:
    """Once `stop` is set, the engine's next forward pass raises CancelledError."""
    with quiet():
        with loading(checkpoint):
            engine = _load(checkpoint, settings, stop)
        try:
            yield weakref.proxy(engine)  # so that a caller who keeps `ask` does not keep the weights
        finally:
            del engine
            free_memory()


def _load(checkpoint: Checkpoint, settings: Settings, stop: Event) -> Engine:
    device = choose_device(settings.device)
    may_spread = settings.device in (None, "cuda")
    check_fit(
        checkpoint,
        settings.dtype,
        free_bytes(device, on_all=may_spread),
        "this machine" if device.type == "cpu" else "the GPU memory",
    )
    tokenizer = load_tokenizer(checkpoint)
    prompts = Prompts(tokenizer, **dict(settings.thinking))
    network = load_network(checkpoint, settings.dtype, device, may_spread=may_spread)

    pass_size = pass_size_on(device)
    probe = make_probe(network, tokenizer)
    limit = tree_limit(network, probe, pass_size)
    if limit.tokens and can_pack(network):
        pack(network, pass_size)
        if not probe.passes(network):  # it uses a layer's weights directly
            del network
            network = load_network(checkpoint, settings.dtype, device)
            use_tree_attention(network)
    checkpoint.confirm_unchanged()

    def give_up_if_stopped(*_: object) -> None:
        if stop.is_set():
            raise CancelledError

    network.register_forward_pre_hook(give_up_if_stopped)
    served_by = f"{checkpoint.name}@{checkpoint.identity[:12]}"
    precision = f" in {settings.dtype}" * (settings.dtype != "float32") + " with quantized weights" * bool(
        quantization(checkpoint)
    )
    return Engine(network, tokenizer, prompts, settings, limit, pass_size, served_by, precision)
