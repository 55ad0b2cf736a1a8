"""Load a checkpoint's network and tokenizer, quietly, and never its code."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase
from transformers.utils.logging import set_tqdm_hook

from twinchart.errors import InputError

_LOCAL_DATA_ONLY: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


def choose_device(name: str | None) -> torch.device:
    """The named device, or else a GPU where there is one."""
    if name is None:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        torch.zeros(1, device=name).item()
    except Exception:  # torch has a different error for each kind of missing device
        raise InputError(
            f"This machine's torch has no device '{name}'. Set the model's `device` to cpu, or remove it."
        ) from None
    return torch.device(name)


def load_tokenizer(folder: Path) -> PreTrainedTokenizerBase:
    tokenizer: PreTrainedTokenizerBase = AutoTokenizer.from_pretrained(folder, **_LOCAL_DATA_ONLY)
    # Without its files, transformers builds a tokenizer that knows only the special tokens.
    if set(tokenizer.encode("level", add_special_tokens=False)) <= set(tokenizer.all_special_ids):
        raise ValueError("it has no tokenizer files")
    return tokenizer


def load_network(folder: Path, dtype: str, device: torch.device) -> PreTrainedModel:
    loaded: Any = AutoModelForCausalLM.from_pretrained(
        folder, dtype=getattr(torch, dtype), output_loading_info=True, **_LOCAL_DATA_ONLY
    )
    network: PreTrainedModel = loaded[0]
    # transformers fills missing weights with random numbers, and only warns.
    if missing := sorted(loaded[1]["missing_keys"]):
        raise ValueError(f"its weights lack {len(missing)} tensors, such as {missing[0]}")
    torch.nn.Module.to(network, device)
    return network.requires_grad_(False)


@contextmanager
def quiet() -> Iterator[None]:
    """Hold back the libraries' bars and warnings. A real download still shows, on standard error."""
    with ExitStack() as restore:
        restore.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="torch|transformers|huggingface_hub")
        for logger in map(logging.getLogger, ("transformers", "huggingface_hub")):
            restore.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.ERROR)
        previous = set_tqdm_hook(lambda bar, args, options: bar(*args, **{**options, "disable": True}))
        restore.callback(set_tqdm_hook, previous)
        yield
