"""Import a user's module, with a hash of the code that was imported."""

import hashlib
import importlib
import importlib.util
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from twinchart.core.hashing import digest
from twinchart.errors import InputError
from twinchart.models.user_sources import Sources, loaded_sources, named_sources

_last_import: dict[str, tuple[Sources, str]] = {}
"""By module, its files and their hash when this process last imported it."""


def import_afresh(name: str) -> tuple[ModuleType, str]:
    """The module as its files stand now, and a hash of it and of the user's own modules that it imports."""
    if str(Path.cwd()) not in sys.path[:1]:
        sys.path.insert(0, str(Path.cwd()))
    importlib.invalidate_caches()
    last_sources, last_hash = _last_import.get(name, ({}, ""))
    sources = {module: path for module, path in last_sources.items() if path.exists()} | named_sources(name)
    if name in sys.modules and (sources, _hash(sources)) == (last_sources, last_hash):
        return sys.modules[name], last_hash  # importing it again could load its weights again

    _forget(sources)
    before = set(sys.modules)
    module = _import(name)
    # Importing can extend the path, or load modules by name, and no reading of the source shows those.
    sources = loaded_sources(sys.modules.keys() - before) | named_sources(name)
    source_hash = _hash(sources)
    _last_import[name] = sources, source_hash
    return module, source_hash


def _forget(sources: Sources) -> None:
    for module, path in sources.items():
        sys.modules.pop(module, None)
        # Python trusts compiled code of the same size and second, so a quick edit would go unseen.
        with suppress(OSError):
            Path(importlib.util.cache_from_source(str(path))).unlink()


def _import(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"Cannot import '{name}' from {Path.cwd()}: {type(error).__name__}: {error}. "
            "Run from the folder that holds the module, and check that Python can import it there."
        ) from error


def _hash(sources: Sources) -> str:
    """Line endings do not count, since git changes them on Windows."""
    codes = {module: path.read_bytes().replace(b"\r\n", b"\n") for module, path in sources.items()}
    return digest({module: hashlib.sha256(code).hexdigest() for module, code in codes.items()})
