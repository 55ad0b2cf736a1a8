"""The files that are kept beside a plan: its review and its lock."""

from pathlib import Path
from typing import Literal, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict

from twinchart.errors import InputError
from twinchart.runner.folder import write_whole


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1] = 1


_Kind = TypeVar("_Kind", bound=Record)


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


def write_record(path: Path, record: Record, heading: str) -> None:
    content = yaml.safe_dump(record.model_dump(), sort_keys=False, allow_unicode=True)
    write_whole(path, f"# {heading}\n{content}", shareable=True)
