"""The files that are kept beside a plan: its review and its lock."""

from pathlib import Path
from typing import Literal, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict

from twinchart.errors import InputError
from twinchart.plan import Plan, beside, load_plan
from twinchart.store import write_whole


class PlanFile(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1] = 1


_Kind = TypeVar("_Kind", bound=PlanFile)


def read_record(path: Path, kind: type[_Kind], remedy: str) -> _Kind:
    name = kind.__name__.lower()
    try:
        content = yaml.safe_load(path.read_bytes())
        if isinstance(content, dict) and isinstance(content.get("format"), int) and content["format"] > 1:
            raise InputError(f"The {name} {path} is from a newer twinchart. Upgrade twinchart to open it.")
        return kind.model_validate(content)
    except OSError as error:
        raise InputError(
            f"Cannot read the {name} {path}: {error.strerror}. Put it back, or correct `{name}` in the plan."
        ) from None
    except (yaml.YAMLError, ValueError):
        raise InputError(f"{path} is damaged, or is not a twinchart {name}. {remedy}") from None


def write_record(path: Path, record: PlanFile, heading: str) -> None:
    content = yaml.safe_dump(record.model_dump(), sort_keys=False, allow_unicode=True)
    write_whole(path, f"# {heading}\n{content}", shareable=True)


def load_with_file(plan: Plan | str | Path, record: str) -> tuple[Plan, Path]:
    """The plan, and where it keeps its review or its lock."""
    source = plan if isinstance(plan, Plan) else Path(plan).expanduser()
    loaded = load_plan(source, {})
    if path := getattr(loaded, record):
        return loaded, path
    if isinstance(source, Plan):
        raise InputError(f"This plan has no file to keep its {record} beside. Give it a path in `{record}`.")
    if record in loaded.model_fields_set:
        raise InputError(f"The plan's `{record}` is empty, so no run would use one. Remove that line.")
    return loaded, beside(source, record)
