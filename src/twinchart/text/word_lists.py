"""The YAML files of words that ship beside the rules."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def word_list(package: str, name: str) -> Any:
    """With every value as a string, so that words such as `no` and `on` stay words."""
    source = files(package).joinpath(f"{name}.yaml").read_bytes()
    return yaml.load(source, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
