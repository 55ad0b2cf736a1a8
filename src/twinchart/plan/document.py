"""A plan's YAML, refused where it is too large or says one thing twice."""

from pathlib import Path
from typing import Any

import yaml

from twinchart.errors import InputError

PLAN_BYTES = 1_000_000
DEEPEST = 50
EXPANDED_CHARACTERS = 2_000_000


class _Loader(yaml.SafeLoader):
    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._depth = 0
        self._measures: dict[int, tuple[int, int]] = {}
        """By finished node, its size and its depth with every alias written out."""

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        line = self.get_mark().line + 1
        self._depth += 1
        node = super().compose_node(parent, index) if self._depth <= DEEPEST else None
        self._depth -= 1
        size, depth = self._measure(node) if node else (0, 0)
        if node is None or self._depth + depth > DEEPEST:
            raise InputError(f"near line {line}, it nests deeper than the limit of {DEEPEST} levels")
        if size > EXPANDED_CHARACTERS:
            raise InputError(
                f"near line {line}, aliases expand it past the limit of {EXPANDED_CHARACTERS:,} characters"
            )
        return node

    def _measure(self, node: yaml.Node) -> tuple[int, int]:
        if isinstance(node, yaml.ScalarNode):
            return len(node.value) + 1, 1
        if node.end_mark is None:  # an alias within what it names
            return 0, DEEPEST
        if id(node) not in self._measures:
            is_mapping = isinstance(node, yaml.MappingNode)
            parts = [part for pair in node.value for part in pair] if is_mapping else node.value
            sizes, depths = zip((0, 0), *map(self._measure, parts), strict=True)
            self._measures[id(node)] = 1 + sum(sizes), 1 + max(depths)
        return self._measures[id(node)]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """YAML keeps the last of two equal keys, which would silently drop a model or a margin."""
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is set twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_document(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(PLAN_BYTES + 1)
        if len(content) > PLAN_BYTES:
            raise InputError(f"it is over the limit of {PLAN_BYTES / 1e6:g} MB")
        return yaml.load(content, _Loader)
    except InputError as error:
        raise InputError(
            f"Cannot use {path} as a plan: {error}. A plan holds settings alone: pass cases with --cases."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read the plan {path}: {error.strerror}. Check its path.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{path}, line {line}: {error.problem}. Correct the YAML there: indent with spaces, "
            "retype any pasted no-break space, and put a Windows path in single quotes."
        ) from None
    except yaml.YAMLError:
        raise InputError(f"The plan {path} is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        raise InputError(
            f"{path} has a date or number that cannot be: {error}. Correct it, or quote it."
        ) from None
