"""The command line: parse, call, print."""

import io
import sys

from twinchart.cli.commands import app
from twinchart.console import notify
from twinchart.errors import InputError, TwinchartError


def main() -> None:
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
