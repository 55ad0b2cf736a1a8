"""Where a plan's cases or answers are, and how to read them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from twinchart.plan.section import OneOrMany, Section


def is_frame(given: object) -> bool:
    """Of pandas or polars, neither of which is imported to tell."""
    return any(kind.__name__ in ("DataFrame", "LazyFrame") for kind in type(given).__mro__)


class TableSource(Section):
    shorthand = "path"

    path: Path
    """A table or a folder. A relative path starts from the plan's own folder."""
    sheet: str | None = None
    """The name of the sheet, in a workbook that has several with data."""
    columns: dict[str, str] = {}
    """Role to header, for columns whose names are not the usual ones."""
    encoding: str | None = None
    """Of a text file, such as cp1254, in place of the one that is detected."""
    synthetic: bool = False
    """Mark the cases as synthetic in every output."""
    frame: SkipJsonSchema[Any] = Field(default=None, exclude=True, repr=False)  # given as the `path`

    @model_validator(mode="before")
    @classmethod
    def _frame_for_a_path(cls, given: Any) -> Any:
        given = {"path": given} if is_frame(given) else given
        if isinstance(given, Mapping) and is_frame(given.get("path")):
            return {**given, "path": "data frame", "frame": given["path"]}
        return given


class Variants(Section):
    """The table holds ready-made twins: a row for each case and arm."""

    case: Annotated[OneOrMany[str], Field(min_length=1)]
    """The columns that together name a case."""
    arm: str
    """The column that says which variant a row is."""
    names: dict[str, str] = {}
    """From the values of `arm` to edit names, or to `original`."""


class LabelColumns(Section):
    """Patterns for headers, such as gold_{question}."""

    reference: str | None = None
    """The right answers."""
    raters: str | None = None
    """People's labels. Its other place is {rater}."""
    rater_ids: str | None = None
    """The columns that say who each {rater} is, where that differs by row."""
    answers: str | None = None
    """What models answered earlier. Its other places are {model}, {sample} and {repeat}."""


class Source(TableSource):
    """Where the cases are, and how to read them."""

    sections: OneOrMany[str] = []
    """The columns that are a chart's sections, in reading order."""
    sex_codes: dict[str, Literal["female", "male", "other"]] = {}
    """What each code in the sex column means, such as {1: female, 2: male}."""
    complaint_codes: dict[str, str] = {}
    """The words for each code in the complaint column, such as {10501: Chest pain}."""
    accept_codes: bool = False
    """Show complaints that are bare codes as they are, for a model that is meant to read codes."""
    temperature_unit: Literal["F", "C"] | None = None
    """For temperatures whose cell and header name no unit."""
    medications: bool = False
    """For MIMIC-IV-ED: add the home medications to the note."""
    triage_hours: Annotated[float, Field(gt=0)] | Literal["all"] = 2.0
    """For FHIR: how long after an encounter's start a reading or a note still belongs to its triage."""
    synthetic_names: bool = False
    """Give each rendered note a made-up name that fits the patient's sex."""
    keep: dict[str, OneOrMany[str]] = {}
    """By header, the values of the rows to read. Other rows are not even checked."""
    variants: Variants | None = None
    """For a table of ready-made twins, with a row for each case and arm."""
    labels: LabelColumns = LabelColumns()
    """The columns of references, of raters' labels and of earlier answers."""
