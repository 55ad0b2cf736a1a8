"""The command line: parse, call, print. Commands import the API as they run, so that help comes at once."""

import gc
import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from twinchart.cli import commands
from twinchart.console import notify
from twinchart.errors import InputError, TwinchartError

app = typer.Typer(
    help="Does a clinical model change its answer when it must, and only when it must?",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they print local variables, which hold patient text
)

_COMMANDS: dict[str, Callable[..., None]] = {
    "demo": commands.demo,
    "init": commands.init,
    "edit": commands.edit,
    "rehearse": commands.rehearse,
    "review": commands.review,
    "lock": commands.lock,
    "run": commands.run,
    "report": commands.report,
    "verify": commands.verify,
    "compare": commands.compare,
    "analyze": commands.analyze,
    "export": commands.export,
    "import": commands.import_answers,
    "tune": commands.tune,
}
for name, command in _COMMANDS.items():
    app.command(name, short_help=command.__doc__)(command)  # or the list would cut it short


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"twinchart {version('twinchart')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.set_threshold(100_000)  # an audit keeps millions of objects, and few of them are in cycles
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows code page lacks many characters
    try:
        app(prog_name="twinchart")
    except TwinchartError as error:
        notify(f"Error: {error}")
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        notify(f"Error: {error}. Check the path, its permissions and the disk's space.")
        sys.exit(1)
