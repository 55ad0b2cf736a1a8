"""Counts and lists in words."""

from collections.abc import Iterable, Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def first_few(names: Sequence[str], most: int = 6) -> str:
    """Of names that may hold commas."""
    return "; ".join(names[:most]) + f"; and {len(names) - most:,} more" * (len(names) > most)
