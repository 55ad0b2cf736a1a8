"""The YAML files that ship beside the rules, and the regexes that they list."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

_REFERENCE = re.compile(r"(?<!\?P)<([a-z_]+)>")


@cache
def word_list(package: str, name: str, *, typed: bool = False) -> Any:
    """Unless `typed`, every value is a string, so that words such as `no` and `on` stay words."""
    loader = "SafeLoader" if typed else "BaseLoader"
    source = files(package).joinpath(f"{name}.yaml").read_bytes()
    return yaml.load(source, Loader=getattr(yaml, f"C{loader}", getattr(yaml, loader)))


def any_of(alternatives: str | list[str], named: Mapping[str, Any]) -> str:
    """One regex for a list of them, or for several with ` | ` between. `<name>` stands for `named[name]`."""
    joined = alternatives.replace(" | ", "|") if isinstance(alternatives, str) else "|".join(alternatives)
    return _REFERENCE.sub(lambda found: any_of(named[found[1]], named), f"(?:{joined})")
