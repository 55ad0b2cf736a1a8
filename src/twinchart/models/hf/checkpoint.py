"""Find a model's files, in a folder or on the Hugging Face Hub, and pin them."""

import hashlib
import json
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from twinchart.core import digest
from twinchart.errors import InputError, TwinchartError, install_command

_CONFIG = "config.json"
_ADAPTER_CONFIG = "adapter_config.json"
_TOKENIZER_CONFIG = "tokenizer_config.json"
_SAFETENSORS = "*.safetensors"
_PICKLES = "pytorch_model*.bin"
_ADAPTER_PICKLE = "adapter_model.bin"
_SUPPORT = (
    *("config.json", "generation_config.json", "adapter_config.json", "*.index.json"),
    *("tokenizer*", "vocab.*", "merges.txt", "*.model", "*.tiktoken", "tekken.json"),
    *("special_tokens_map.json", "added_tokens.json", "chat_template.*"),
)


@dataclass(frozen=True)
class Folder:
    path: Path
    identity: str
    """A hash of the contents, so that a moved folder is the same model and a retrained one is not."""
    stamps: tuple[object, ...]

    @property
    def name(self) -> str:
        return self.path.name

    def fetch(self) -> Path:
        return self.path

    def confirm_unchanged(self) -> None:
        if _stamps(self.path) != self.stamps:
            raise TwinchartError(
                f"The model in {self.path} changed after the audit began. "
                "Wait until it is fully saved, then run the command again."
            )


@dataclass(frozen=True)
class HubCommit:
    name: str
    path: Path
    """The commit's folder in the Hub's cache, which may not hold the weights yet."""

    @property
    def identity(self) -> str:
        return self.path.name

    def fetch(self) -> Path:
        from huggingface_hub.utils.tqdm import disable_progress_bars

        cause = "no weights came"
        try:
            with disable_progress_bars() if _has_weights(self.path) else nullcontext():
                self._download(*_SUPPORT, _SAFETENSORS)
                if not _matching(self.path, _SAFETENSORS):
                    self._download(_PICKLES)
        except Exception as error:  # offline, a cache can lack only a file that loading never reads
            cause = type(error).__name__
        if not _has_weights(self.path):
            raise TwinchartError(
                f"Cannot download {self.name} ({cause}). Check the connection and the free disk space, "
                "or copy the model to this machine and pass hf:FOLDER."
            )
        return self.path

    def fetch_template(self) -> Path:
        """The commit's folder, with at least the small files that may hold a chat template."""
        from huggingface_hub.utils.tqdm import disable_progress_bars

        if not (_has_weights(self.path) and (self.path / _TOKENIZER_CONFIG).is_file()):
            # Where the Hub does not answer, `fetch` fails too and says what to do.
            with suppress(Exception), disable_progress_bars():
                self._download(_TOKENIZER_CONFIG, "chat_template.*", "generation_config.json", "*.index.json")
        return self.path

    def confirm_unchanged(self) -> None:
        """A commit cannot change."""

    def _download(self, *patterns: str) -> None:
        from huggingface_hub import snapshot_download

        snapshot_download(
            self.name,
            revision=self.identity,
            allow_patterns=list(patterns),
            ignore_patterns=["*/*", "consolidated*"],  # other formats of the same weights
        )


@dataclass(frozen=True)
class Adapter:
    """A LoRA adapter's folder, and the model that it was trained on."""

    folder: Folder
    base: Folder | HubCommit

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def identity(self) -> str:
        return digest(self.folder.identity, self.base.identity)

    def fetch(self) -> Path:
        return self.base.fetch()

    def confirm_unchanged(self) -> None:
        self.folder.confirm_unchanged()
        self.base.confirm_unchanged()


Checkpoint = Folder | HubCommit | Adapter


def locate(target: str) -> Checkpoint:
    path = Path(target).expanduser()
    if target and (path / _ADAPTER_CONFIG).is_file():
        return _adapter(path.resolve())
    return _whole_model(target)


def template_folder(checkpoint: Checkpoint) -> Path:
    """Where the tokenizer is read from. An adapter may have been trained with a chat template of its own."""
    if isinstance(checkpoint, Adapter):
        own = checkpoint.folder.path
        return own if (own / _TOKENIZER_CONFIG).is_file() else template_folder(checkpoint.base)
    return checkpoint.fetch_template() if isinstance(checkpoint, HubCommit) else checkpoint.path


def _adapter(path: Path) -> Adapter:
    try:
        config = json.loads((path / _ADAPTER_CONFIG).read_bytes())
        kind, name, revision = (
            config.get(key) for key in ("peft_type", "base_model_name_or_path", "revision")
        )
    except (OSError, ValueError, AttributeError):
        raise InputError(f"Cannot read {path / _ADAPTER_CONFIG}. Save the adapter again.") from None
    if kind != "LORA" or not isinstance(name, str) or not _matching(path, _SAFETENSORS, _ADAPTER_PICKLE):
        raise InputError(
            f"{path} is not a LoRA adapter with its weights and the name of its base model. Save it again "
            "with peft, or merge it into its base and pass that folder."
        )
    if not find_spec("peft"):
        raise InputError(f"The adapter in {path} needs peft. {install_command('tune')}")
    try:
        base = _whole_model(name, revision)
    except InputError as error:
        raise InputError(
            f"The adapter in {path} needs its base model. {error} If the base has moved, correct "
            f"`base_model_name_or_path` in {_ADAPTER_CONFIG}."
        ) from None
    if isinstance(base, Folder) and len(revision or "") == len(base.identity) and revision != base.identity:
        raise InputError(
            f"The model in {base.path} has changed since the adapter in {path} was trained on it. Restore "
            f"it, or tune again. To use it all the same, remove `revision` from {_ADAPTER_CONFIG}."
        )
    return Adapter(_hashed(path), base)


def _whole_model(target: str, revision: str | None = None) -> Folder | HubCommit:
    if not target:
        raise InputError("The model hf: has no name. Write hf:FOLDER, or hf:OWNER/NAME for one on the Hub.")
    path = Path(target).expanduser()
    if path.is_dir():
        return _folder(path.resolve())
    if path.exists():
        raise InputError(f"{path} is a file. Pass the folder that holds the model's {_CONFIG} and weights.")
    return _hub_commit(target, revision)


def _folder(path: Path) -> Folder:
    if not (path / _CONFIG).is_file() or not _has_weights(path):
        raise InputError(
            f"{path} is not a model: it needs a {_CONFIG} and weights. "
            "Pass a folder written by transformers' save_pretrained, with its tokenizer."
        )
    return _hashed(path)


def _hashed(path: Path) -> Folder:
    try:
        stamps = _stamps(path)
        return Folder(path, digest([(file.name, _sha256(file)) for file in _model_files(path)]), stamps)
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}. Check its permissions.") from None


def _hub_commit(name: str, revision: str | None) -> HubCommit:
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    no_folder = InputError(f"Unknown model hf:{name}: there is no such folder. Check the path.")
    try:
        # The cached commit comes first: it needs no network, and a run resumes though the Hub has moved on.
        config = try_to_load_from_cache(name, _CONFIG, revision=revision)
        if not isinstance(config, str):
            if name.startswith((".", "~")) or ("/" in name and Path(name).parent.is_dir()):
                raise no_folder  # it begins with a folder here, and a mistyped path is not sent to the Hub
            config = hf_hub_download(name, _CONFIG, revision=revision)
    except InputError:
        raise
    except errors.HFValidationError:
        raise no_folder from None
    except errors.GatedRepoError:
        raise InputError(
            f"hf:{name} is gated. Accept its terms on the Hugging Face Hub, then run: hf auth login"
        ) from None
    except (errors.RepositoryNotFoundError, errors.RemoteEntryNotFoundError):
        raise InputError(
            f"Unknown model hf:{name}: it is neither a folder nor a transformers model on the Hugging Face "
            "Hub. Check the spelling; for a private model, run: hf auth login"
        ) from None
    except Exception as error:  # the Hub's client raises its own errors, its transport's and the disk's
        raise InputError(
            f"Unknown model hf:{name}: it is not a folder, is not cached, and the Hugging Face Hub did not "
            f"supply it ({type(error).__name__}). Check the spelling and the connection, or copy the model "
            "to this machine and pass hf:FOLDER."
        ) from None
    return HubCommit(name, Path(config).parent)


def _matching(folder: Path, *patterns: str) -> list[Path]:
    return sorted({file for pattern in patterns for file in folder.glob(pattern) if file.is_file()})


def _has_weights(folder: Path) -> bool:
    return bool(_matching(folder, _SAFETENSORS, _PICKLES))


def _model_files(folder: Path) -> list[Path]:
    return _matching(folder, *_SUPPORT, _SAFETENSORS, _PICKLES, _ADAPTER_PICKLE)


def _stamps(folder: Path) -> tuple[object, ...]:
    stats = {file.name: file.stat() for file in _model_files(folder)}
    return tuple((name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in stats.items())


def _sha256(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def stated_in(checkpoint: Checkpoint, name: str) -> dict[str, Any]:
    """One of the small JSON files beside the weights.

    Loading says what is wrong with one that cannot be read.
    """
    whole = checkpoint.base if isinstance(checkpoint, Adapter) else checkpoint
    with suppress(OSError, ValueError):
        if isinstance(stated := json.loads((template_folder(whole) / name).read_bytes()), dict):
            return stated
    return {}


def weight_bytes(checkpoint: Checkpoint) -> int:
    """As they are stored. A large model's are known before it is downloaded."""
    whole = checkpoint.base if isinstance(checkpoint, Adapter) else checkpoint
    stated = stated_in(whole, "model.safetensors.index.json").get("metadata", {}).get("total_size")
    files = _matching(whole.path, _SAFETENSORS) or _matching(whole.path, _PICKLES)
    return int(stated or sum(file.stat().st_size for file in files))
