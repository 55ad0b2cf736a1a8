"""The errors that users see. Each message names the cause and the remedy, and holds no case text."""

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
    return f'In twinchart\'s folder, run: pip install ".[{extra}]"'
