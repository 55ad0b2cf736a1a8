"""The plan's JSON Schema, for editors. `python tests/plan_schema.py` writes it anew."""

import ast
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from twinchart.plan.models import Cluster
from twinchart.plan.schema import Plan
from twinchart.plan.section import Section

SCHEMA_FILE = Path(__file__).parents[1] / "src" / "twinchart" / "plan" / "plan.schema.json"
_SET_BY_FLAGS = ("cases", "path")


class _AsWritten(GenerateJsonSchema):
    """What a plan may say, which is more than what it holds once it is read."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return {**super().str_schema(schema), "type": ["string", "number"]}

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        section, written = schema["cls"], super().model_schema(schema)
        for key, description in _descriptions(section):
            written["properties"][key]["description"] = description
        if required := [key for key in written.pop("required", ()) if key not in _SET_BY_FLAGS]:
            written["required"] = required
        if getattr(section, "shorthand", None):
            written["type"] = ["object", "string"]
        elif section is Cluster:
            written["type"] = ["object", "integer"]
        return written


def _descriptions(section: type[Section]) -> Iterator[tuple[str, str]]:
    """The text below each field. Pydantic can read these too, but would at every start."""
    for owner in (base for base in reversed(section.__mro__) if issubclass(base, Section)):
        definition = ast.parse(inspect.getsource(owner)).body[0]
        assert isinstance(definition, ast.ClassDef)
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    if name in section.model_fields:
                        yield section.model_fields[name].alias or name, " ".join(text.split())


def plan_schema() -> str:
    schema = Plan.model_json_schema(schema_generator=_AsWritten)
    return json.dumps({"$schema": _AsWritten.schema_dialect, **schema}, indent=1) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(plan_schema(), encoding="utf-8", newline="")
