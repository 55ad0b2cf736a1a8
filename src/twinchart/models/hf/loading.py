"""Load a checkpoint's network and tokenizer, quietly, and never its code."""

import gc
import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil
import torch
from transformers import (
    MODEL_FOR_CAUSAL_LM_MAPPING,
    MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING,
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForImageTextToText,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)
from transformers.utils.logging import set_tqdm_hook

from twinchart.errors import InputError, TwinchartError
from twinchart.models.hf.chat_template import template_source
from twinchart.models.hf.checkpoint import Adapter, Checkpoint, template_folder
from twinchart.models.hf.hardware import bytes_needed, quantization

_FOR_IMAGES = ("vision_tower", "visual", "vision_model", "multi_modal_projector")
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


def load_tokenizer(checkpoint: Checkpoint) -> PreTrainedTokenizerBase:
    checkpoint.fetch()
    folder = template_folder(checkpoint)
    tokenizer: PreTrainedTokenizerBase = AutoTokenizer.from_pretrained(folder, **_LOCAL_DATA_ONLY)
    # Without its files, transformers builds a tokenizer that knows only the special tokens.
    if set(tokenizer.encode("level", add_special_tokens=False)) <= set(tokenizer.all_special_ids):
        raise ValueError("it has no tokenizer files")
    tokenizer.chat_template = tokenizer.chat_template or template_source(folder) or None
    return tokenizer


def load_network(
    checkpoint: Checkpoint, dtype: str, device: torch.device, *, may_spread: bool = False, **options: Any
) -> PreTrainedModel:
    """Straight to the device or, with `may_spread`, over all the GPUs where one is too small."""
    folder, placement = checkpoint.fetch(), dict[str, Any](device_map={"": device})
    if may_spread and device.type == "cuda" and bytes_needed(checkpoint, dtype) > free_bytes(device):
        # Without the CPU among them, since what is put there would run a hundred times slower.
        gpus = {gpu: int(0.9 * torch.cuda.mem_get_info(gpu)[0]) for gpu in range(torch.cuda.device_count())}
        placement = {"device_map": "balanced", "max_memory": gpus}
    if quantization(checkpoint) == "bitsandbytes":
        import_bitsandbytes()
    config = AutoConfig.from_pretrained(folder, **_LOCAL_DATA_ONLY)
    is_multimodal = (
        type(config) not in MODEL_FOR_CAUSAL_LM_MAPPING
        and type(config) in MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
    )
    loaded: Any = (AutoModelForImageTextToText if is_multimodal else AutoModelForCausalLM).from_pretrained(
        folder,
        dtype=getattr(torch, dtype),
        output_loading_info=True,
        **_LOCAL_DATA_ONLY,
        **placement,
        **options,
    )
    network: PreTrainedModel = loaded[0]
    # transformers fills missing weights with random numbers, and only warns.
    if missing := sorted(loaded[1]["missing_keys"]):
        raise ValueError(f"its weights lack {len(missing)} tensors, such as {missing[0]}")
    if isinstance(checkpoint, Adapter):
        network = _adapted(network, checkpoint.folder.path)
    for name in set(_FOR_IMAGES) & dict(network.base_model.named_children()).keys():
        setattr(network.base_model, name, None)
    return network.requires_grad_(False)


def free_bytes(device: torch.device, *, on_all: bool = False) -> int:
    if device.type != "cuda":
        return int(psutil.virtual_memory().available)
    return sum(
        torch.cuda.mem_get_info(gpu)[0] for gpu in (range(torch.cuda.device_count()) if on_all else [device])
    )


def free_memory() -> None:
    gc.collect()
    if torch.accelerator.is_available():
        torch.accelerator.empty_cache()


def is_out_of_memory(error: Exception) -> bool:
    """On a CPU, torch says so with a plain RuntimeError."""
    return isinstance(error, MemoryError | torch.OutOfMemoryError) or "allocate memory" in str(error)


def import_peft() -> Any:
    import_bitsandbytes()  # or peft would, unguarded
    return import_module("peft")


def import_bitsandbytes() -> None:
    """On some processors it would fetch code from the Hub and run it."""
    modules: dict[str, Any] = sys.modules
    kernels, modules["kernels"] = modules.get("kernels"), None  # the import that it tries now fails
    try:
        with quiet(), suppress(ImportError):
            import bitsandbytes  # noqa: F401
    finally:
        del modules["kernels"]
        modules.update({"kernels": kernels} if kernels else {})


def _adapted(network: PreTrainedModel, adapter: Path) -> PreTrainedModel:
    peft = import_peft()
    config = peft.LoraConfig.from_pretrained(str(adapter))
    config.inference_mode = True
    model = peft.PeftModel(network, config)
    outcome = model.load_adapter(str(adapter), "default", torch_device="cpu")
    if odd := sorted([*outcome.missing_keys, *outcome.unexpected_keys]):
        raise ValueError(f"the adapter does not fit its base model, at {odd[0]}")
    # Merged, it costs nothing to run. But 16 bits would round its small changes away.
    adapted: PreTrainedModel = (
        model.merge_and_unload() if network.dtype == torch.float32 else model.get_base_model()
    )
    return adapted.eval()  # type: ignore[no-untyped-call, no-any-return]


@contextmanager
def loading(checkpoint: Checkpoint) -> Iterator[None]:
    """Say what to do about whatever goes wrong inside."""
    try:
        yield
    except TwinchartError:
        raise
    except Exception as error:  # a checkpoint can be wrong in as many ways as transformers has errors
        raise TwinchartError(f"Cannot load the model {checkpoint.name}: {_explain(error)}") from error


def _explain(error: Exception) -> str:
    if "trust_remote_code" in str(error):
        return (
            "it needs to run code of its own, which twinchart never does. Choose a model that transformers "
            "supports, or wrap this one in a python: model."
        )
    if is_out_of_memory(error):
        return "it does not fit in memory. Set the model's `dtype` to bfloat16, or choose a smaller one."
    cause = str(error).partition("\n")[0].rstrip(". ") or type(error).__name__
    return (
        f"{cause}. It must be a complete causal language model with its tokenizer: download or save it "
        "again, or upgrade transformers for a new architecture."
    )


@contextmanager
def quiet() -> Iterator[None]:
    """Hold back the libraries' bars and warnings. A real download still shows, on standard error."""
    with ExitStack() as restore:
        restore.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="torch|transformers|huggingface_hub|peft|bitsandbytes")
        for logger in map(logging.getLogger, ("transformers", "huggingface_hub", "bitsandbytes")):
            restore.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.ERROR)
        previous = set_tqdm_hook(lambda bar, args, options: bar(*args, **{**options, "disable": True}))
        restore.callback(set_tqdm_hook, previous)
        yield
