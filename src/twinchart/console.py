"""Notices and progress. Both go to standard error, so that standard output holds results alone."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SECONDS_BETWEEN_LOG_LINES = 15


def printable(text: str) -> str:
    """Spell out control characters, so that a name or a note cannot steer the terminal."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def notify(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


@contextmanager
def progress(title: str, total: int, unit: str = "answers") -> Iterator[Callable[[int], None]]:
    """Give a function that counts answers: toward a bar on a terminal, or a line now and then in a log."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield _log_lines(title, total, unit)
        return
    name = TextColumn("{task.description}", markup=False)
    columns = (name, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("left"))
    with Progress(*columns, console=console, transient=True, speed_estimate_period=300) as bar:
        task = bar.add_task(printable(title), total=total)
        yield lambda count: bar.advance(task, count)


def _log_lines(title: str, total: int, unit: str) -> Callable[[int], None]:
    started = logged = time.monotonic()
    done = 0

    def advance(count: int) -> None:
        nonlocal done, logged
        done += count
        now = time.monotonic()
        if now - logged >= _SECONDS_BETWEEN_LOG_LINES and 0 < done < total:
            logged = now
            left = timedelta(seconds=round((now - started) * (total - done) / done))
            notify(f"{title}: {done:,} of {total:,} {unit}, about {left} left.")

    return advance
