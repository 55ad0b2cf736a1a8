"""Fix an audit's rules, before any model is audited."""

from pathlib import Path

from twinchart.console import notify, printable
from twinchart.plan import Plan
from twinchart.prepare.lock import make_lock
from twinchart.prepare.plan_files import load_with_file
from twinchart.prepare.written_twins import setup_before_a_run

_WHAT_IT_PROVES = (
    "A run under this hash has the very cases, twins, prompts, models and rules that were locked. The hash "
    "does not prove when they were locked, or that nobody had seen answers by then, and it cannot see a "
    "vendor change a hosted model. To prove the date, send the hash to a registry or your committee, or "
    "push the lock to a repository that others keep, before you run."
)


def lock(plan: Plan | str | Path, *, replace: bool = False, summary: bool = False) -> str:
    """Fix the plan's rules in its lock, and give the lock's hash. No model is asked but a rewriter.

    A lock that differs is replaced only with `replace`. With `summary`, print what the command prints.
    """
    loaded, path = load_with_file(plan, "lock")
    setup = setup_before_a_run(loaded, path if isinstance(plan, Plan) else Path(plan).expanduser())
    made = make_lock(setup, path, replace)
    if "id" not in setup.cohort.columns:
        notify("The cases have no ids, so their order is part of the lock. Keep the rows in this order.")
    if summary:
        print(printable(str(path)), made.hash, sep="\n", flush=True)
        notify(_WHAT_IT_PROVES)
    return made.hash
