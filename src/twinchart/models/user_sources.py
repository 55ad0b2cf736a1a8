"""Which files are a user's own code: those that a module imports, short of installed libraries."""

import ast
import importlib.util
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path

Sources = dict[str, Path]
"""Each module's file, by the module's name."""

_STANDARD_LIBRARY = sysconfig.get_path("stdlib")


def named_sources(name: str) -> Sources:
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
        if path and (module == name or not _installed(path)):
            found[module] = path
            waiting += _imports(module, path)
    return found


def loaded_sources(modules: Iterable[str]) -> Sources:
    """Of these loaded modules, those under the working directory: libraries write code to caches too."""
    here = Path.cwd().resolve()  # on Windows, a mapped drive resolves to another path
    found: Sources = {}
    for module in modules:
        # Not getattr, at which a lazy module would load.
        path = Path(str(getattr(sys.modules[module], "__dict__", {}).get("__file__")))
        if module.partition(".")[0] == "twinchart" or path.suffix != ".py" or _installed(path):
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


def _installed(path: Path) -> bool:
    is_library = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return is_library or path.is_relative_to(_STANDARD_LIBRARY)
