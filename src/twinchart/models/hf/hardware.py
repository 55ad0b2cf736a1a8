"""The precision that suits this machine, and whether a model fits in its memory."""

import os
from importlib.metadata import version

from twinchart.errors import InputError
from twinchart.models.hf.checkpoint import Checkpoint, stated_in, weight_bytes

_BYTES = {"float32": 4, "bfloat16": 2, "float16": 2}
_WITH_WORKING_SPACE = 1.15


def default_dtype(checkpoint: Checkpoint, device: str | None) -> str:
    """The checkpoint's own on a GPU, or where float32 would not fit.

    It goes by all the memory, which stays the same.
    """
    own = _own_dtype(checkpoint)
    if own == "float32" or _has_gpu(device):
        return own
    import psutil

    return "float32" if bytes_needed(checkpoint, "float32") <= psutil.virtual_memory().total else own


def bytes_needed(checkpoint: Checkpoint, dtype: str) -> float:
    widening = 1 if quantization(checkpoint) else _BYTES[dtype] / _BYTES[_own_dtype(checkpoint)]
    return weight_bytes(checkpoint) * widening * _WITH_WORKING_SPACE


def quantization(checkpoint: Checkpoint) -> str:
    """The method, such as bitsandbytes. Empty for a checkpoint in plain numbers."""
    return str(
        (stated_in(checkpoint, "config.json").get("quantization_config") or {}).get("quant_method", "")
    )


def check_fit(checkpoint: Checkpoint, dtype: str, free: int, where: str) -> None:
    if (needed := bytes_needed(checkpoint, dtype)) <= free:
        return
    halved = dtype == "float32" and bytes_needed(checkpoint, "bfloat16") <= free
    remedy = "Set its `dtype` to bfloat16" if halved else "Use a 4-bit checkpoint of it, or more memory"
    raise InputError(
        f"The model {checkpoint.name} needs about {needed / 1e9:.0f} GB in {dtype}, and {where} has "
        f"{free / 1e9:.0f} GB free. "
        f"{remedy}, or serve it with vLLM or llama.cpp and audit it as an `openai:` model."
    )


def _own_dtype(checkpoint: Checkpoint) -> str:
    config = stated_in(checkpoint, "config.json")
    stated = (
        part.get(key)
        for part in (config, config.get("text_config") or {})
        for key in ("dtype", "torch_dtype")
    )
    return next((dtype for dtype in stated if dtype in _BYTES), "float32")


def _has_gpu(device: str | None) -> bool:
    if device or version("torch").endswith("+cpu"):  # which spares importing it
        return (device or "cpu") != "cpu"
    spin_briefly()
    import torch

    return torch.accelerator.is_available()


def spin_briefly() -> None:
    """Shorten the time that torch's threads spin while they wait. It is read as torch is imported.

    With Linux's default of milliseconds, a pass is several times slower when another program holds a core.
    """
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", "5000")
