"""From a checkpoint to a ready engine, and back to free memory."""

import weakref
from asyncio import CancelledError
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from twinchart.models.hf.architecture import make_probe, pass_size_on, tree_limit
from twinchart.models.hf.checkpoint import Checkpoint
from twinchart.models.hf.engine import Engine
from twinchart.models.hf.loading import (
    choose_device,
    free_memory,
    load_network,
    load_tokenizer,
    loading,
    quiet,
)
from twinchart.models.hf.packing import can_pack, pack
from twinchart.models.hf.prompts import Prompts
from twinchart.models.hf.settings import Settings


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
    tokenizer = load_tokenizer(checkpoint)
    prompts = Prompts(tokenizer)
    network = load_network(checkpoint, settings.dtype, device)

    pass_size = pass_size_on(device)
    probe = make_probe(network, tokenizer)
    limit = tree_limit(network, probe, pass_size)
    if limit.tokens and can_pack(network):
        pack(network, pass_size)
        if not probe.passes(network):  # it uses a layer's weights directly
            del network
            network = load_network(checkpoint, settings.dtype, device)
    checkpoint.confirm_unchanged()

    def give_up_if_stopped(*_: object) -> None:
        if stop.is_set():
            raise CancelledError

    network.register_forward_pre_hook(give_up_if_stopped)
    served_by = f"{checkpoint.name}@{checkpoint.identity[:12]}"
    return Engine(network, tokenizer, prompts, settings, limit, pass_size, served_by)
