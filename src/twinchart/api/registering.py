"""Review an audit's twins and fix its rules, before any model is asked."""

from pathlib import Path

from twinchart.console import notify, printable
from twinchart.design.draft import Draft, make_draft
from twinchart.design.lock import make_lock
from twinchart.errors import InputError
from twinchart.exchange.review_sheet import export_sample
from twinchart.exchange.verdicts import record_verdicts
from twinchart.plan import Plan, beside, load_plan

_SAMPLE = 50
_WHAT_IT_PROVES = (
    "A run under this hash has the very cases, twins, prompts, models and rules that were locked. The hash "
    "does not prove when they were locked, or that nobody had seen answers by then, and it cannot see a "
    "vendor change a hosted model. To prove the date, send the hash to a registry or your committee, or "
    "push the lock to a repository that others keep, before you run."
)


def review(
    plan: Plan | str | Path, *sheets: str | Path, sample: int | None = None, out: str | Path | None = None
) -> Path:
    """Write a sheet of `sample` twins to accept or reject, and give its path. No model is asked.

    With `sheets`, record the verdicts in those filled sheets instead, and give the path of the plan's review.
    """
    if sheets and (sample is not None or out):
        raise InputError("--sample and --out are for a new sheet. Leave them out to read filled sheets back.")
    if sample is not None and sample < 1:
        raise InputError("The sample must be 1 or more.")
    loaded, path = _load(plan, "review")
    draft = _draft(loaded if path.exists() else loaded.model_copy(update={"review": None}))
    if not sheets:
        folder = path.parent if isinstance(plan, Plan) else Path(plan).expanduser().parent
        return export_sample(draft, sample or _SAMPLE, folder, Path(out).expanduser() if out else None)
    record_verdicts(draft, [Path(sheet).expanduser() for sheet in sheets], path)
    if loaded.lock and loaded.lock.exists():
        notify("The plan is locked, and a new verdict departs from its lock. Lock it anew with --replace.")
    return path


def lock(plan: Plan | str | Path, *, replace: bool = False, summary: bool = False) -> str:
    """Fix the plan's rules in its lock, and give the lock's hash. No model is asked.

    A lock that differs is replaced only with `replace`. With `summary`, print what the command prints.
    """
    loaded, path = _load(plan, "lock")
    draft = _draft(loaded)
    made = make_lock(draft, path, replace)
    if "id" not in draft.cohort.columns:
        notify("The cases have no ids, so their order is part of the lock. Keep the rows in this order.")
    if summary:
        print(printable(str(path)), made.hash, sep="\n", flush=True)
        notify(_WHAT_IT_PROVES)
    return made.hash


def _load(plan: Plan | str | Path, record: str) -> tuple[Plan, Path]:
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


def _draft(plan: Plan) -> Draft:
    draft = make_draft(plan)
    for notice in draft.study.notices:
        notify(notice)
    return draft
