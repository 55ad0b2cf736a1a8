"""llama.cpp as a peer: the very same weights as GGUF, scored with its cache kept from prompt to prompt."""

import os
from pathlib import Path

import llama_cpp
import numpy as np
from scipy.special import log_softmax

from twinchart.models.hf.labels import shared_length


@llama_cpp.llama_log_callback
def _silence(*_):
    pass


def open_context(path: Path, flash_attention: bool, cache_in_float32: bool, **settings):
    llama_cpp.llama_log_set(_silence, None)
    llama_cpp.llama_backend_init()
    model = llama_cpp.llama_model_load_from_file(os.fsencode(path), llama_cpp.llama_model_default_params())
    options = llama_cpp.llama_context_default_params()
    options.n_threads = options.n_threads_batch = os.cpu_count()
    options.flash_attn_type = int(flash_attention)
    if cache_in_float32:
        options.type_k = options.type_v = llama_cpp.GGML_TYPE_F32
    for name, value in settings.items():
        setattr(options, name, value)
    return llama_cpp.llama_init_from_model(model, options)


class Scorer:
    def __init__(self, path: Path, vocabulary: int, flash_attention: bool, cache_in_float32: bool) -> None:
        self._context = open_context(path, flash_attention, cache_in_float32, n_ctx=1024)
        self._vocabulary = vocabulary
        self._cached: list[int] = []

    def logprobs(self, tokens: list[int]) -> np.ndarray:
        """Of the next token. Only what follows the prefix shared with the last prompt is computed."""
        kept = shared_length(self._cached, tokens[:-1])
        llama_cpp.llama_memory_seq_rm(llama_cpp.llama_get_memory(self._context), 0, kept, -1)
        fresh = (llama_cpp.llama_token * (len(tokens) - kept))(*tokens[kept:])
        if llama_cpp.llama_decode(self._context, llama_cpp.llama_batch_get_one(fresh, len(fresh))):
            raise RuntimeError("llama.cpp could not decode the prompt")
        self._cached = tokens
        logits = llama_cpp.llama_get_logits_ith(self._context, -1)
        return log_softmax(np.ctypeslib.as_array(logits, (self._vocabulary,)))


class Writer:
    """Parallel sequences, each of which takes over the cache of the prompt before it."""

    def __init__(
        self, path: Path, vocabulary: int, sequences: int, length: int, flash_attention: bool
    ) -> None:
        self._context = open_context(
            path,
            flash_attention,
            True,
            n_ctx=sequences * length,
            n_seq_max=sequences,
            n_batch=length,
            kv_unified=False,
        )
        self._batch = llama_cpp.llama_batch_init(length, 0, 1)
        self._vocabulary, self._sequences = vocabulary, sequences

    def write(self, prompts: list[list[int]], budget: int, stop: int) -> list[list[int]]:
        """Greedily. The prompts come sorted."""
        memory, written = llama_cpp.llama_get_memory(self._context), []
        for start in range(0, len(prompts), self._sequences):
            some, rows = prompts[start : start + self._sequences], []
            for row, prompt in enumerate(some):
                kept = shared_length(prompts[start + row - 1], prompt[:-1]) if start + row else 0
                if kept:
                    llama_cpp.llama_memory_seq_cp(memory, (row - 1) % self._sequences, row, -1, -1)
                llama_cpp.llama_memory_seq_rm(memory, row, kept, -1)
                rows.append(
                    self._next(
                        [(row, at, prompt[at], at == len(prompt) - 1) for at in range(kept, len(prompt))]
                    )
                )
            while going := [row for row, own in enumerate(rows) if own[-1] != stop and len(own) < budget]:
                fed = [(row, len(some[row]) + len(rows[row]) - 1, rows[row][-1], True) for row in going]
                for row, token in zip(going, self._next(fed), strict=True):
                    rows[row].append(token)
            written += rows
        return written

    def _next(self, fed: list[tuple[int, int, int, bool]]) -> list[int]:
        batch = self._batch
        batch.n_tokens = len(fed)
        for at, (row, position, token, is_read) in enumerate(fed):
            batch.token[at], batch.pos[at], batch.logits[at] = token, position, is_read
            batch.n_seq_id[at], batch.seq_id[at][0] = 1, row
        if llama_cpp.llama_decode(self._context, batch):
            raise RuntimeError("llama.cpp could not decode the batch")
        logits = (llama_cpp.llama_get_logits_ith(self._context, at) for at, one in enumerate(fed) if one[3])
        return [int(np.ctypeslib.as_array(own, (self._vocabulary,)).argmax()) for own in logits]
