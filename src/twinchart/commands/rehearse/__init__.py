"""A run's calls, cost and statistical power, worked out with no model."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from twinchart.commands.rehearse import destinations
from twinchart.commands.rehearse.gates import find_gates
from twinchart.commands.rehearse.power import PowerSimulation
from twinchart.commands.rehearse.rates import scenarios
from twinchart.commands.rehearse.terminal import print_rehearsal
from twinchart.commands.rehearse.usage import against_caps, find_usage
from twinchart.core import Deferred, Skip, Twin, control_of, grouped
from twinchart.core.twin import ALREADY_SO, answered_twin
from twinchart.edits.adding import ending_with
from twinchart.findings.small_edits import excusable
from twinchart.models.agent.episode import Episode
from twinchart.models.catalogue import stand_in
from twinchart.models.model import Model
from twinchart.plan import Plan, load_plan
from twinchart.prepare.setup import Setup, make_setup
from twinchart.prepare.written_twins import with_written_twins


def rehearse(
    plan: Plan | str | Path | None = None,
    *,
    rates: Mapping[str, float] | None = None,
    summary: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """A run's twins, sample prompts, calls, cost, hosts and statistical power, as plain data.

    It asks no model and writes no file. `settings` are those of `run`. `rates` are the true rates to
    suppose, such as `{"flip_rate": 0.03}`. The result's `samples` hold patient text.
    """
    plan = load_plan(plan, settings)
    models = {spec.title: stand_in(spec, plan.seed) for spec in plan.models}
    setup = make_setup(plan)
    setup = with_written_twins(setup, plan.twins, ask=False) if plan.twins else setup
    rewrites = {
        one.request for own in setup.made.values() for one in own.values() if isinstance(one, Deferred)
    }
    setup = _with_placeholders(setup) if rewrites else setup
    usage = list(find_usage(setup, models, rewrites))
    rows = [one.row() for one in usage]
    sent = [place for one in usage for place in destinations.of_model(one.spec, one.role, plan)]
    rehearsal = {
        "format": 1,
        "task": setup.task.name,
        "source": setup.study.source.name,
        "synthetic": setup.study.source.synthetic,
        "cases_read": setup.study.source.cases_read,
        "cases": len(setup.cases),
        "patients": len({case.patient for case in setup.cases}),
        "require": list(plan.require),
        "excluded": dict(setup.study.source.exclusions),
        "edits": list(_edits(setup)),
        "samples": list(_samples(setup)),
        "calls": sum(row["calls"] for row in rows),
        "calls_at_least": sum(row["calls_at_least"] for row in rows),
        "models": rows,
        "caps": list(against_caps(plan.caps, usage)),
        "destinations": [asdict(place) for place in (*sent, *destinations.of_raters(plan))],
        "chances": list(_chances(setup, models, rates or {})),
        "notices": [*setup.study.provenance.notices, *_notices(setup, bool(rewrites))],
    }
    if summary:
        print_rehearsal(rehearsal)
    return rehearsal


def _edits(setup: Setup) -> Iterator[dict[str, Any]]:
    for edit, made in setup.twins.items():
        reached = [case.patient for case in setup.cases if answered_twin(made[case.id])]
        skips = Counter(
            skip.reason for skip in made.values() if isinstance(skip, Skip) and skip != ALREADY_SO
        )
        yield {
            "edit": edit,
            "twins": len(reached),
            "patients": len(set(reached)),
            "skips": dict(skips.most_common()),
        }


def _samples(setup: Setup) -> Iterator[dict[str, Any]]:
    """For each strategy, the first twin that is no control, and its original."""
    for strategy, prompts in setup.prompts.items() if setup.plan.models else ():
        twin = min(prompts.requests, key=lambda request: (not request.edit, bool(control_of(request.edit))))
        original = next(request for request in prompts.requests if request.case == twin.case)
        first, second = (Episode.of(one).request if one.tools else one for one in (original, twin))
        yield {
            "strategy": strategy,
            "case": twin.case,
            "edit": twin.edit,
            "agent": bool(twin.tools),
            "original": first.messages,
            "twin": second.messages,
        }


def _chances(
    setup: Setup, models: Mapping[str, Model], stated: Mapping[str, float]
) -> Iterator[dict[str, Any]]:
    for sampled, titles in grouped(models, lambda title: models[title].sampled).items():
        gates = find_gates(setup, models[titles[0]])
        gated = {gate.metric for gate in gates}
        for name, rates in scenarios(setup.plan.margins, gated, stated).items():
            own = rates if sampled else replace(rates, noise=0)
            yield {
                "scenario": name,
                "models": titles,
                "repeats": setup.plan.repeats if sampled else 1,
                "rates": own.that_apply(gated),
                **PowerSimulation(setup, gates, own).summary(),
            }


def _notices(setup: Setup, rewritten: bool) -> Iterator[str]:
    plan = setup.plan
    made = (one for edit, twins in setup.twins.items() if not control_of(edit) for one in twins.values())
    if not any(isinstance(one, Twin) for one in made):
        yield "No edit applies to any case, so this run would test the controls alone."
    reached = {edit["edit"]: edit["patients"] for edit in _edits(setup)}
    if thin := [f"{edit} ({reached[edit]:,})" for edit in excusable(reached, setup.study.design)]:
        yield (
            f"These reach too few patients to ever pass: {', '.join(thin)}. They can fail, and will "
            "otherwise be listed as not tested."
        )
    if rewritten:
        yield (
            "The rewriter has not been asked. The counts and the power suppose that it rewords every message "
            "and passes the checks, and a sample shows a placeholder."
        )
    if any(one.type in ("choice", "set") for one in setup.task.record.settings.values()):
        yield (
            "Each common option or item will have a direction gate too, which needs as many patients as a "
            "net shift."
        )
    if plan.stop_early:
        yield "The run may stop early. The calls and the power here are those of a run to the end."
    if not plan.models:
        yield "The plan asks no model, so there are no calls to count and no power to give."


def _with_placeholders(setup: Setup) -> Setup:
    """Each twin that is yet to be written gets one of about its own length."""
    cases = {case.id: case for case in setup.cases}
    made = {
        edit: {
            id: ending_with("[reworded]", cases[id]) if isinstance(one, Deferred) else one
            for id, one in own.items()
        }
        for edit, own in setup.made.items()
    }
    return replace(setup, made=made)
