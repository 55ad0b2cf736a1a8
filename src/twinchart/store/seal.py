"""What a run's store and files were when its results were last written."""

import hashlib
import platform
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path

from twinchart.core import digest

Hashes = Mapping[str, str]
"""SHA-256, by the name of a file or of a part of the store."""

_CODE = (".py", ".yaml", ".html", ".css", ".js")


@dataclass(frozen=True)
class Seal:
    store: Hashes
    files: Hashes
    plan: str | None
    """The hash of plan.yaml. None once a run has begun anew, since that rewrites the file."""
    made_by: Mapping[str, str]
    is_open: bool = False
    """While a command changes the store or the files, and after it if it was cut off."""
    before_edit: Hashes = field(default_factory=dict)
    """The sealed hashes of the parts that were once found edited. Sealing again does not forget them."""

    def edited(self, now: Hashes) -> Hashes:
        """The parts that were changed outside twinchart, with the hashes that they should have."""
        expected = {**({} if self.is_open else self.store), **self.before_edit}
        return {part: sealed for part, sealed in expected.items() if now.get(part) != sealed}


def hash_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def software(reader: int) -> dict[str, str]:
    """All that can make the same store give other results."""
    return {
        **{name: version(name) for name in ("twinchart", "numpy", "scipy", "jinja2")},
        "reply reader": str(reader),
        "twinchart's code": _code_hash()[:12],
        "Python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
    }


@cache
def _code_hash() -> str:
    """A checkout can change with no new version number."""
    package = Path(__file__).parents[1]
    files = (path for path in package.rglob("*.*") if path.suffix in _CODE)
    return digest(sorted(hash_of(path.read_bytes()) for path in files))
