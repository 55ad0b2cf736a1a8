"""From a checkpoint to a ready engine, and back to free memory."""

import gc
import weakref
from asyncio import CancelledError
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

import torch

from twinchart.errors import TwinchartError
from twinchart.models.hf.architecture import TreeLimit, make_probe, stated_tree_limit
from twinchart.models.hf.checkpoint import Checkpoint
from twinchart.models.hf.engine import Engine
from twinchart.models.hf.loading import choose_device, load_network, load_tokenizer, quiet
from twinchart.models.hf.packing import can_pack, pack
from twinchart.models.hf.prompts import Prompts
from twinchart.models.hf.settings import Settings

# Attention over a pass grows with its square, so a CPU takes the smallest that keeps its products efficient.
_CPU_PASS = 256
_GPU_PASS = 1024


@contextmanager
def open_engine(checkpoint: Checkpoint, settings: Settings, stop: Event) -> Iterator[Engine]:
    """Once `stop` is set, the engine's next forward pass raises CancelledError."""
    with quiet():
        try:
            engine = _load(checkpoint, settings, stop)
        except TwinchartError:
            raise
        except Exception as error:  # a checkpoint can be wrong in as many ways as transformers has errors
            raise TwinchartError(f"Cannot load the model {checkpoint.name}: {_explain(error)}") from error
        try:
            yield weakref.proxy(engine)  # so that a caller who keeps `ask` does not keep the weights
        finally:
            del engine
            gc.collect()
            if torch.accelerator.is_available():
                torch.accelerator.empty_cache()


def _load(checkpoint: Checkpoint, settings: Settings, stop: Event) -> Engine:
    device = choose_device(settings.device)
    folder = checkpoint.fetch()
    tokenizer = load_tokenizer(folder)
    prompts = Prompts(tokenizer)
    network = load_network(folder, settings.dtype, device)

    pass_size = _CPU_PASS if device.type == "cpu" else _GPU_PASS
    limit = stated_tree_limit(network, pass_size)
    probe = make_probe(network, tokenizer)
    if limit.tokens and not probe.passes(network):
        limit = TreeLimit(0, "the model gives other scores on a prefix tree than in a plain pass")
    if limit.tokens and can_pack(network):
        pack(network, pass_size)
        if not probe.passes(network):  # it uses a layer's weights directly
            del network
            network = load_network(folder, settings.dtype, device)
    checkpoint.confirm_unchanged()

    def give_up_if_stopped(*_: object) -> None:
        if stop.is_set():
            raise CancelledError

    network.register_forward_pre_hook(give_up_if_stopped)
    served_by = f"{checkpoint.name}@{checkpoint.identity[:12]}"
    return Engine(network, tokenizer, prompts, settings, limit, pass_size, served_by)


def _explain(error: Exception) -> str:
    if "trust_remote_code" in str(error):
        return (
            "it needs to run code of its own, which twinchart never does. Choose a model that transformers "
            "supports, or wrap this one in a python: model."
        )
    if isinstance(error, MemoryError | torch.OutOfMemoryError) or "allocate memory" in str(error):
        return "it does not fit in memory. Set the model's `dtype` to bfloat16, or choose a smaller one."
    cause = str(error).partition("\n")[0].rstrip(". ") or type(error).__name__
    return (
        f"{cause}. It must be a complete causal language model with its tokenizer: download or save it "
        "again, or upgrade transformers for a new architecture."
    )
