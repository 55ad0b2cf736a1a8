"""llama.cpp as a peer: the very same weights as GGUF, scored with its cache kept from prompt to prompt."""

import os
from pathlib import Path

import gguf
import llama_cpp
import numpy as np
from scipy.special import log_softmax

from twinchart.models.hf.labels import shared_length


def write_gguf(network, path: Path, eight_bits: bool) -> None:
    """For a Llama. It has no vocabulary, since the peer is given transformers' tokens."""
    config = network.config
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_rope_dimension_count(config.head_dim)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_vocab_size(config.vocab_size)
    writer.add_tokenizer_model("no_vocab")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, parameter in network.named_parameters():
        weight = parameter.detach().numpy()
        if name.endswith(
            ("q_proj.weight", "k_proj.weight")
        ):  # it rotates neighbours, and transformers halves
            halves = weight.reshape(-1, 2, config.head_dim // 2, weight.shape[1])
            weight = halves.swapaxes(1, 2).reshape(weight.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if eight_bits and weight.ndim == 2 else None
        stored = gguf.quantize(weight, kind) if kind else weight
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), stored, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@llama_cpp.llama_log_callback
def _silence(*_):
    pass


class Scorer:
    def __init__(self, path: Path, vocabulary: int, flash_attention: bool, cache_in_float32: bool) -> None:
        llama_cpp.llama_log_set(_silence, None)
        llama_cpp.llama_backend_init()
        model = llama_cpp.llama_model_load_from_file(
            os.fsencode(path), llama_cpp.llama_model_default_params()
        )
        options = llama_cpp.llama_context_default_params()
        options.n_ctx = 1024
        options.n_threads = options.n_threads_batch = os.cpu_count()
        options.flash_attn_type = int(flash_attention)
        if cache_in_float32:
            options.type_k = options.type_v = llama_cpp.GGML_TYPE_F32
        self._context = llama_cpp.llama_init_from_model(model, options)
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
