"""Import a user's module, with a hash of it and of the user's own modules that it imports."""

import ast
import hashlib
import importlib
import importlib.util
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from twinchart.core import digest
from twinchart.errors import InputError

Sources = dict[str, Path]
"""Each module's file, by the module's name."""
_last_import: dict[str, tuple[Sources, str]] = {}
"""By module, its files and their hash when this process last imported it."""


_STANDARD_LIBRARY = sysconfig.get_path("stdlib")


def import_afresh(name: str) -> tuple[ModuleType, str]:
    """The module as its files stand now, and a hash of it and of the user's own modules that it imports."""
    if str(Path.cwd()) not in sys.path[:1]:
        sys.path.insert(0, str(Path.cwd()))
    importlib.invalidate_caches()
    last_sources, last_hash = _last_import.get(name, ({}, ""))
    sources = {module: path for module, path in last_sources.items() if path.exists()} | _named_sources(name)
    if name in sys.modules and (sources, _hash(sources)) == (last_sources, last_hash):
        return sys.modules[name], last_hash  # importing it again could load its weights again

    _forget(sources)
    before = set(sys.modules)
    module = _import(name)
    # Importing can extend the path, or load modules by name, and no reading of the source shows those.
    sources = _loaded_sources(sys.modules.keys() - before) | _named_sources(name)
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


def _named_sources(name: str) -> Sources:
    """The module, and all that `import` statements lead to from it. Nothing is run."""
    found: Sources = {}
    waiting, seen = [name], set()
    while waiting:
        module = waiting.pop()
        if module in seen or module.partition(".")[0] in ("", "twinchart"):
            continue
        seen.add(module)
        waiting.append(module.rpartition(".")[0])
        path = _locate(module)
        if path and (module == name or not is_installed(path)):
            found[module] = path
            waiting += _imports(module, path)
    return found


def _loaded_sources(modules: Iterable[str]) -> Sources:
    """Of these loaded modules, those under the working directory: libraries write code to caches too."""
    here = Path.cwd().resolve()  # on Windows, a mapped drive resolves to another path
    found: Sources = {}
    for module in modules:
        # Not getattr, at which a lazy module would load.
        path = Path(str(getattr(sys.modules[module], "__dict__", {}).get("__file__")))
        if module.partition(".")[0] == "twinchart" or path.suffix != ".py" or is_installed(path):
            continue
        if path.is_file() and path.resolve().is_relative_to(here):
            found[module] = path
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


def is_installed(path: Path) -> bool:
    is_library = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return is_library or path.is_relative_to(_STANDARD_LIBRARY)
