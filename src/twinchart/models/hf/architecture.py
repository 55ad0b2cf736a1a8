"""What a network can take: how long a prompt, and whether on a prefix tree."""

import inspect
import sys
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean

import torch
from transformers import PreTrainedConfig, PreTrainedModel, PreTrainedTokenizerBase

from twinchart.models.hf.attention import Span, TreePass, additive, has_tree_attention, use_tree_attention
from twinchart.models.hf.forward import logits_at
from twinchart.models.hf.labels import Continuation, Tokens
from twinchart.models.hf.plain_scoring import score_plainly
from twinchart.models.hf.sampling import GenerationJob
from twinchart.models.hf.settings import Sampling
from twinchart.models.hf.tree_scoring import TreeScorer
from twinchart.models.hf.tree_writing import TreeWriter

_WINDOWED_LAYERS = {"sliding_attention", "chunked_attention"}
# The mean difference that rounding explains. A branch that sees another, or sits at a wrong position, is
# off by far more.
ROUNDING = {torch.float32: 1e-4, torch.float16: 0.03, torch.bfloat16: 0.2}
_PROBE_LENGTH = 14
_PROBE_TEXT = "A man of 54 came to the emergency department with chest pain, a fever of 39 C and a dry cough."


@dataclass(frozen=True)
class TreeLimit:
    """The tree takes a prompt and label of up to `tokens`. `reason` says why it takes no more."""

    tokens: int
    reason: str


@dataclass(frozen=True)
class Probe:
    """A small tree, with the scores that plain passes give it."""

    expected: dict[Continuation, float]
    rounding: float

    def passes(self, network: PreTrainedModel) -> bool:
        """Whether the tree gives those scores, in one pass and across several."""
        try:
            trials = [TreeScorer(network, size).score(self.expected, "") for size in (64, 12)]
        except Exception:  # each architecture refuses a tree mask in its own way
            return False
        errors = [fmean(abs(got[each] - score) for each, score in self.expected.items()) for got in trials]
        return all(error <= self.rounding for error in errors)


def probe_tokens(tokenizer: PreTrainedTokenizerBase) -> Tokens:
    return tuple(tokenizer.encode(_PROBE_TEXT * 2))


def make_probe(network: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> Probe:
    text = probe_tokens(tokenizer)
    branches = [(text[:4] + text[start:])[:_PROBE_LENGTH] for start in (4, 7, 10)]
    steps = [Continuation(row[:at], row[at : at + 1]) for row in branches for at in (7, _PROBE_LENGTH - 1)]
    return Probe(score_plainly(network, steps, batch_tokens=256), ROUNDING[network.dtype])


def context_length(network: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> int:
    stated = _sizes(_config(network), "max_position_embeddings", "max_seq_len")
    return min(stated, default=min(int(tokenizer.model_max_length), sys.maxsize))


def rescales_at(network: PreTrainedModel) -> int | None:
    """LongRoPE encodes every position differently once the longest sequence of a pass exceeds this."""
    rope = getattr(_config(network), "rope_parameters", None) or {}
    return rope["original_max_position_embeddings"] if rope.get("rope_type") == "longrope" else None


def pass_size_on(device: torch.device) -> int:
    """Attention over a pass grows with its square, so a CPU takes the least that keeps its products quick."""
    return 256 if device.type == "cpu" else 1024


def tree_limit(network: PreTrainedModel, probe: Probe, pass_size: int) -> TreeLimit:
    """Readies the network for the tree, and tries it."""
    own_attention = _config(network)._attn_implementation
    if _ruled_out(network) is None:
        use_tree_attention(network)
    limit = _ruled_out(network) or _stated_limit(network, pass_size)
    if limit.tokens and not probe.passes(network):
        network.set_attn_implementation(own_attention)  # Falcon takes the name, and then fails on it
        return TreeLimit(0, "the model gives other scores on a prefix tree than in a plain pass")
    return limit


def _stated_limit(network: PreTrainedModel, pass_size: int) -> TreeLimit:
    """The limits that a short probe would miss, or miss in 16 bits, read from the configuration."""
    config = _config(network)
    layers = set(getattr(config, "layer_types", None) or ())
    # These windows count places in a pass, where other branches lie between a token and its prompt.
    windows = [size - pass_size for size in _sizes(config, "window_size", "keep_window_size", "index_topk")]
    if not layers or layers & _WINDOWED_LAYERS:
        windows += _sizes(config, "attention_chunk_size")
        windows += [] if _tells_its_window(network) else _sizes(config, "sliding_window")
    narrow = "the model's attention window is too short for the prompt"
    limits = [TreeLimit(size if size >= _PROBE_LENGTH else 0, narrow) for size in windows]
    if length := rescales_at(network):
        limits.append(TreeLimit(length, "the model rescales positions for a prompt this long"))
    return min(limits, key=lambda limit: limit.tokens, default=TreeLimit(sys.maxsize, ""))


@torch.inference_mode()
def _tells_its_window(network: PreTrainedModel) -> bool:
    """Whether its layers pass their window on to the attention, which can then keep to it on a tree."""
    if not (has_tree_attention(network) and _sizes(_config(network), "sliding_window")):
        return False
    first = torch.zeros(1, dtype=torch.long)
    tree_pass = TreePass(Span(additive(torch.ones(1, 1, dtype=torch.bool), network), first, first))
    with suppress(Exception):  # as in the probe
        network(input_ids=first[None].to(network.device), use_cache=False, tree_pass=tree_pass)
    return tree_pass.has_met_a_window


@torch.inference_mode()
def writes_on_a_tree(network: PreTrainedModel, text: Tokens) -> bool:
    """Whether each token that it writes there is, within rounding, the one that a plain pass would choose."""
    if not has_tree_attention(network):
        return False
    jobs = [GenerationJob(text[:6] + text[start : start + 3], 4, 0) for start in (6, 9)]
    try:
        written = dict(TreeWriter(network, 8, (), Sampling(), most_tokens=64).write(jobs))
    except Exception:  # each architecture refuses in its own way
        return False
    for job, tokens in written.items():
        fed = torch.tensor([job.prompt + tuple(tokens[:-1])], device=network.device)
        logits = logits_at(network, fed, torch.arange(len(job.prompt) - 1, fed.shape[1]), use_cache=False)
        if (logits.amax(-1) - logits[range(len(tokens)), tokens]).mean() > ROUNDING[network.dtype]:
            return False
    return True


def bytes_per_token(network: PreTrainedModel) -> int:
    """Of keys and values, in all layers."""
    config = _config(network)
    heads = config.num_attention_heads
    width = (getattr(config, "head_dim", None) or config.hidden_size // heads) * (
        getattr(config, "num_key_value_heads", None) or heads
    )
    return int(2 * config.num_hidden_layers * width * network.dtype.itemsize)


def _config(network: PreTrainedModel) -> PreTrainedConfig:
    return network.config.get_text_config(decoder=True)


def _sizes(config: PreTrainedConfig, *names: str) -> list[int]:
    values = (getattr(config, name, None) for name in names)
    return [value for value in values if isinstance(value, int) and value > 0]


def _ruled_out(network: PreTrainedModel) -> TreeLimit | None:
    """A limit of nothing, where its layers or inputs rule a tree out."""
    layers = set(getattr(_config(network), "layer_types", None) or ())
    if layers - _WINDOWED_LAYERS - {"full_attention"} or getattr(network, "_is_stateful", False):
        return TreeLimit(0, "the model has recurrent or other layers that a tree mask does not reach")
    if "position_ids" not in inspect.signature(network.forward).parameters:
        return TreeLimit(0, "the model cannot be given its tokens' positions")
    return None
