"""Import a user's module, with a hash of the code that was imported."""

import ast
import hashlib
import importlib
import importlib.util
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from twinchart.errors import InputError
from twinchart.hashing import digest

_STANDARD_LIBRARY = sysconfig.get_path("stdlib")
_imported_as: dict[str, tuple[str, dict[str, Path]]] = {}
"""The hash and the files under which each module was last imported in this process."""


def import_afresh(name: str) -> tuple[ModuleType, str]:
    """The module as its files stand now, and a hash of it and of the user's own modules that it imports."""
    if str(Path.cwd()) not in sys.path[:1]:
        sys.path.insert(0, str(Path.cwd()))
    importlib.invalidate_caches()
    known_hash, known = _imported_as.get(name, ("", {}))
    sources = {module: path for module, path in known.items() if path.exists()} | _own_sources(name)
    if known_hash != _hash(sources):
        known = {}
        for module, path in sources.items():
            sys.modules.pop(module, None)
            # Python trusts compiled code of the same size and second, so a quick edit would go unseen.
            with suppress(OSError):
                Path(importlib.util.cache_from_source(str(path))).unlink()
    before = set(sys.modules)
    try:
        imported = importlib.import_module(name)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"Cannot import '{name}' from {Path.cwd()}: {type(error).__name__}: {error}. "
            "Run from the folder that holds the module, and check that Python can import it there."
        ) from error
    # Importing can extend the path, or load modules by name, and no reading of the source shows those.
    loaded = {
        module: getattr(sys.modules[module], "__dict__", {}).get("__file__")
        for module in sys.modules.keys() - before
    }
    sources = (
        {m: Path(str(file)) for m, file in loaded.items() if _is_own(m, file)} | _own_sources(name) | known
    )
    _imported_as[name] = (_hash(sources), sources)
    return imported, _hash(sources)


def _hash(sources: Mapping[str, Path]) -> str:
    return digest({module: hashlib.sha256(path.read_bytes()).hexdigest() for module, path in sources.items()})


def _is_own(module: str, file: object) -> bool:
    """Only under the working directory: libraries also write code to caches and temporary folders."""
    if not (isinstance(file, str) and file.endswith(".py")) or module.partition(".")[0] == "twinchart":
        return False
    return (
        Path(file).is_file()
        and Path(file).resolve().is_relative_to(Path.cwd())
        and not _installed(Path(file))
    )


def _installed(path: Path) -> bool:
    return bool({"site-packages", "dist-packages"} & set(path.parts)) or path.is_relative_to(
        _STANDARD_LIBRARY
    )


def _own_sources(name: str) -> dict[str, Path]:
    """The files of a module and of all that it imports, short of installed libraries."""
    found: dict[str, Path] = {}
    waiting, seen = [name], set()
    while waiting:
        module = waiting.pop()
        if module in seen or module.partition(".")[0] in ("", "twinchart"):
            continue
        seen.add(module)
        waiting.append(module.rpartition(".")[0])
        path = _locate(module)
        if path and (module == name or not _installed(path)):
            found[module] = path
            waiting += _imports(module, path)
    return found


def _locate(module: str) -> Path | None:
    """Find a module's file without running it or its packages."""
    folders, origin = sys.path, None
    for part in module.split("."):
        spec = PathFinder.find_spec(part, folders)
        if spec is None:
            return None
        origin = spec.origin
        folders = [str(Path(folder, part)) for folder in folders if Path(folder, part).is_dir()]
    return Path(origin) if origin and origin.endswith(".py") else None


def _imports(module: str, path: Path) -> Iterator[str]:
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    with suppress(SyntaxError, ImportError):  # importing it will say what is wrong
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{base}.{alias.name}" for alias in node.names)
