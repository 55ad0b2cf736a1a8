"""Have a person accept or reject a sample of the twins."""

from pathlib import Path

from twinchart.commands.review.sheet import export_sample
from twinchart.commands.review.verdicts import record_verdicts
from twinchart.console import notify
from twinchart.errors import InputError
from twinchart.plan import Plan
from twinchart.prepare.plan_files import load_with_file
from twinchart.prepare.written_twins import setup_before_a_run

_SAMPLE = 50


def review(
    plan: Plan | str | Path, *sheets: str | Path, sample: int | None = None, out: str | Path | None = None
) -> Path:
    """Write a sheet of `sample` twins to accept or reject, and give its path.

    With `sheets`, record the verdicts in those filled sheets instead, and give the path of the plan's review.
    """
    if sheets and (sample is not None or out):
        raise InputError("--sample and --out are for a new sheet. Leave them out to read filled sheets back.")
    if sample is not None and sample < 1:
        raise InputError("The sample must be 1 or more.")
    loaded, path = load_with_file(plan, "review")
    kept_with = (loaded.lock or path) if isinstance(plan, Plan) else Path(plan).expanduser()
    setup = setup_before_a_run(
        loaded if path.exists() else loaded.model_copy(update={"review": None}), kept_with
    )
    if not sheets:
        folder = (path if isinstance(plan, Plan) else kept_with).parent
        return export_sample(setup, sample or _SAMPLE, folder, Path(out).expanduser() if out else None)
    record_verdicts(setup, [Path(sheet).expanduser() for sheet in sheets], path)
    if loaded.lock and loaded.lock.exists():
        notify("The plan is locked, and a new verdict departs from its lock. Lock it anew with --replace.")
    return path
