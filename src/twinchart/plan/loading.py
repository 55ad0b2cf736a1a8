"""From a YAML file, flags or keyword arguments to a validated plan."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from twinchart.errors import InputError
from twinchart.plan.analysis import Analysis
from twinchart.plan.document import read_document
from twinchart.plan.questions import OWN_TYPES
from twinchart.plan.schema import Plan

_Schema = TypeVar("_Schema", Plan, Analysis)


def load_plan(base: Plan | str | Path | None, settings: Mapping[str, Any]) -> Plan:
    """The plan in `base` with `settings` laid over it. `columns` adds to those of the cases."""
    return _validate(Plan, "cases", plan_settings(base), settings)


def plan_settings(base: Plan | str | Path | None) -> dict[str, Any]:
    if base is None:
        return {}
    if isinstance(base, Plan):
        twins = beside(kept_with, "twins") if (kept_with := base.lock or base.review) else None
        settings = base.model_dump(exclude_unset=True)
        if base.cases.frame is not None:
            settings["cases"]["path"] = base.cases.frame
        return ({"twins": twins} if twins and twins.exists() else {}) | settings
    path = Path(base)
    settings = _read(path, "cases")
    for key in ("lock", "review", "twins"):
        if isinstance(settings.get(key), str):
            settings[key] = (path.parent / _at_home(settings[key])).absolute()
        elif key not in settings and beside(path, key).exists():
            settings[key] = beside(path, key)
    return settings


def beside(plan: Path, what: str) -> Path:
    """Where a plan's lock, review or written twins are kept: plan.lock beside plan.yaml."""
    return plan.with_suffix(f".{what}").absolute()


def load_analysis(answers: Any, settings: Mapping[str, Any]) -> Analysis:
    """`answers` is their table or frame, or a plan that names it."""
    base = _read(Path(answers), "answers") if _is_plan(answers) else {"answers": answers}
    return _validate(Analysis, "answers", base, settings)


def load_plan_or_cases(cases: Any, columns: Mapping[str, str] | None, task: str | None = None) -> Plan:
    """For making twins alone: a plan, which need name no model, or the cases themselves."""
    settings = {"columns": columns, "task": task, "models": "sim:sound"}
    return load_plan(cases, settings) if _is_plan(cases) else load_plan(None, {"cases": cases, **settings})


def _is_plan(given: object) -> bool:
    return isinstance(given, str | Path) and Path(given).suffix.lower() in (".yaml", ".yml")


def _validate(
    schema: type[_Schema], table: str, base: Mapping[str, Any], settings: Mapping[str, Any]
) -> _Schema:
    """`table` is the key of the section that names the input."""
    given = {key: value for key, value in settings.items() if value is not None}
    source = {**_as_section(base.get(table)), **_as_section(given.pop(table, None))}
    columns, own = given.pop("columns", None), source.get("columns") or {}
    if columns and isinstance(own, Mapping):
        source["columns"] = {**own, **columns}
    if isinstance(source.get("path"), str | Path):
        source["path"] = _at_home(source["path"]).absolute()
    try:
        plan = schema.model_validate({**base, **given, **({table: source} if source else {})})
    except ValidationError as error:
        raise InputError(_explain(error.errors()[0])) from None
    try:
        plan.model_dump_json()
    except ValueError:
        raise InputError(
            "A name, path or text in the plan or the flags is not valid Unicode, so it could not be stored. "
            "Type it again, or rename the file."
        ) from None
    return plan


def _at_home(path: str | Path) -> Path:
    """Unlike Path.expanduser, this leaves an unknown ~user alone, to be reported as a missing file."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _as_section(cases: Any) -> dict[str, Any]:
    if isinstance(cases, Mapping):
        return dict(cases)
    return {} if cases is None else {"path": cases}


def _read(path: Path, table: str) -> dict[str, Any]:
    settings = read_document(path)
    if not isinstance(settings, dict):
        raise InputError(f"{path} is not a plan, which is a YAML file of settings. Pass cases with --cases.")
    source = settings[table] = _as_section(settings.get(table))
    if isinstance(source.get("path"), str):
        source["path"] = path.parent / _at_home(source["path"])
    if not source:
        del settings[table]
    models = settings.get("models")
    for model in [
        *(models if isinstance(models, list) else [models]),
        settings.get("rewriter"),
        settings.get("verifier"),
    ]:
        if isinstance(model, dict) and isinstance(model.get("ca_file"), str):
            model["ca_file"] = (path.parent / _at_home(model["ca_file"])).absolute()
    return settings


def _explain(error: ErrorDetails) -> str:
    where = ".".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"])
    if where == "format":
        return "This plan is from a newer twinchart. Upgrade twinchart to open it."
    if where.startswith(("intersections", "contrasts")):
        example = "[[sex-swap, context/black]]" if where[0] == "i" else "[[context/black, context/white]]"
        return f"In the plan, at `{where}`: give lists of two edits, such as {example}. Three can be crossed."
    if where.startswith("questions.") and len(error["loc"]) > 2 and error["loc"][2] in OWN_TYPES:
        where = ".".join(map(str, (*error["loc"][:2], *error["loc"][3:4])))
    if error["type"] in ("missing", "too_short"):
        flag = {"cases": "--cases PATH", "cases.path": "--cases PATH"}.get(where)
        return f"The audit needs `{where}`. Set it in the plan" + (f", or pass {flag}." if flag else ".")
    if error["type"].startswith("union_tag") or re.fullmatch(r"questions\..*\[key\]", where):
        return (
            f"In the plan, at `{where.removesuffix('.[key]')}`: give each question a short name in lower "
            f"case, and a `type` out of {', '.join(OWN_TYPES)}."
        )
    problem = error["msg"].removeprefix("Value error, ").rstrip(".")
    if where.startswith("margins.") and error["type"] != "value_error":
        problem += ". A margin is a share: write 5% as 0.05"
    return f"In the plan, at `{where}`: {problem}." if where else f"{problem}."
