"""The errors that users see. Each message names the cause and the remedy, and holds no case text."""

import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches


class TwinchartError(Exception):
    """The audit could not run."""


class InputError(TwinchartError):
    """The call, the plan or a file is wrong."""


def unknown(kind: str, name: str, choices: Iterable[str]) -> str:
    """Say that `name` is no known `kind`, with the nearest one and the full list."""
    known = list(choices)
    guess = "".join(f" Did you mean '{match}'?" for match in get_close_matches(name.lower(), known, n=1))
    return f"Unknown {kind} '{name}'.{guess} Choose from: {', '.join(known)}."


def install_command(extra: str) -> str:
    """Name the extra's own packages, which serves a clone, a wheel and a git URL alike.

    `twinchart[extra]` would not do: on an index, that name is not ours.
    """
    from importlib.metadata import requires  # too slow for --help

    declared = (line.partition(";") for line in requires("twinchart") or ())
    packages = [f'"{package}"' for package, _, marker in declared if re.search(f"['\"]{extra}['\"]", marker)]
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return (
        f'In a clone of twinchart, run pip install ".[{extra}]". '
        f"Or, from anywhere: {python} -m pip install {' '.join(packages)}"
    )
