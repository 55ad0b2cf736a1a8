"""Twins that a model writes. They are stored, so that a review, a lock and a run all have the same ones."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from twinchart.console import notify
from twinchart.core import Deferred, Made
from twinchart.models.catalogue import fingerprints_of, prepare_models
from twinchart.plan import Plan
from twinchart.plan.loading import beside
from twinchart.prepare.edits import MadeTwins
from twinchart.prepare.setup import Setup, make_setup
from twinchart.runner.deferred import from_store, resolve
from twinchart.store import FILE_NAME, open_store


def with_written_twins(setup: Setup, folder: Path, *, ask: bool) -> Setup:
    """Those that `folder` holds and, with `ask`, the rest, which it then holds too."""
    return replace(setup, made=written(setup.made, setup.plan, folder, ask=ask)) if setup.rewrites else setup


def written(made: MadeTwins, plan: Plan, folder: Path, *, ask: bool) -> MadeTwins:
    waiting = {
        (edit, case): one
        for edit, own in made.items()
        for case, one in own.items()
        if isinstance(one, Deferred)
    }
    if not (waiting and plan.rewriter and (ask or (folder / FILE_NAME).exists())):
        return made
    if not folder.exists():
        folder.mkdir(parents=True)
        if folder == plan.twins:  # a plan's folder is often pushed, with its lock
            (folder / ".gitignore").write_text("*\n", encoding="utf-8")
            notify(f"The rewriter's twins are kept in {folder}, which holds patient text. A run needs it.")
    specs = plan.writers
    with open_store(folder) as store:
        known = fingerprints_of(specs, plan.seed)
        done: Mapping[tuple[str, str], Made] = {
            at: from_store(one, known, store) for at, one in waiting.items()
        }
        if ask and any(isinstance(one, Deferred) for one in done.values()):
            done = resolve(done, specs, prepare_models(specs, plan.seed, plan.allow_hosts), store, plan)
    return {
        edit: {case: done.get((edit, case), one) for case, one in own.items()} for edit, own in made.items()
    }


def setup_before_a_run(plan: Plan, kept_with: Path) -> Setup:
    """For a review or a lock. The twins go beside `kept_with`, unless the plan names their folder."""
    folder = plan.twins or beside(kept_with, "twins")
    setup = with_written_twins(make_setup(plan.model_copy(update={"twins": folder})), folder, ask=True)
    for notice in setup.study.provenance.notices:
        notify(notice)
    return setup
