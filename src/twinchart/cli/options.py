"""What several commands take."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import twinchart
from twinchart.errors import InputError

Out = Annotated[Path, Option(metavar="DIR", help="The run folder. The same command resumes it.")]
Columns = Annotated[list[str] | None, Option("--column", metavar="ROLE=HEADER", help="Where a column is.")]
Gate = Annotated[bool, Option("--gate", help="Exit with 3 if a required check fails, and 4 if inconclusive.")]
Require = Annotated[
    list[str] | None,
    Option(metavar="CHECK", help="responsiveness, invariance or stability. Repeatable. [default: all three]"),
]
PlanFile = Annotated[Path | None, Argument(help="A YAML plan. Flags override it.")]
Cases = Annotated[Path | None, Option(metavar="PATH", help="A table, a MIMIC-IV-ED folder, or FHIR.")]
Task = Annotated[str | None, Option(metavar="NAME", help="esi, portal or tumor-board. [default: esi]")]
Edits = Annotated[list[str] | None, Option(metavar="NAME", help="Repeatable. [default: sex-swap]")]
Strategies = Annotated[list[str] | None, Option(metavar="NAME", help="[default: zero-shot]")]
Repeats = Annotated[int | None, Option(metavar="N", min=1, help="Asks of each arm. [default: 2]")]
Limit = Annotated[int | None, Option(metavar="N", min=1, help="Audit N cases, drawn by the seed.")]
RunFolder = Annotated[Path, Argument(metavar="DIR", help="A run folder.")]

Models = Annotated[
    list[str] | None,
    Option(
        metavar="SPEC",
        help="openai:NAME, anthropic:NAME, http:URL, hf:NAME, python:MODULE:FUNCTION or sim:NAME. "
        "Repeatable.",
    ),
]
AllowHosts = Annotated[
    list[str] | None, Option(metavar="HOST", help="A host that may be sent case text. Repeatable.")
]

_GATE_STATUS = {"pass": 0, "fail": 3, "inconclusive": 4}


def end(audit: "twinchart.Audit", gate: bool) -> None:
    raise typer.Exit(_GATE_STATUS[audit.verdict] if gate else 0)


def column_roles(given: list[str] | None) -> dict[str, str]:
    columns = {}
    for pair in given or ():
        role, _, header = (part.strip() for part in pair.partition("="))
        if not (role and "=" in pair) or role in columns:
            raise InputError(
                f"Cannot use --column {pair}. Give each role once, as ROLE=HEADER: text=TriageNote."
            )
        columns[role] = header
    return columns


JudgeSpecs = Annotated[
    list[str] | None, Option("--judge", metavar="SPEC", help="A model that answers rubric questions.")
]
