"""A plan's whole rehearsal, as plain data."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from twinchart.design.draft import Draft, make_draft
from twinchart.design.requests import make_prompts
from twinchart.design.rewrites import rewrite_requests
from twinchart.edits.adding import ending_with
from twinchart.edits.twin import Skip, Twin
from twinchart.findings.reach import excusable
from twinchart.models.agent.episode import Episode
from twinchart.models.catalogue import stand_in
from twinchart.models.model import Model, Request
from twinchart.plan import Plan
from twinchart.rehearsal import destinations
from twinchart.rehearsal.chances import Trial
from twinchart.rehearsal.gates import find_gates
from twinchart.rehearsal.rates import Rates, scenarios
from twinchart.rehearsal.usage import against_caps, find_usage
from twinchart.runner.study import control_of


def forecast(plan: Plan, rates: Mapping[str, float]) -> dict[str, Any]:
    models = {spec.title: stand_in(spec, plan.seed) for spec in plan.models}
    ruled = make_draft(plan)
    imagined = scenarios(ruled.task, plan.margins, {gate.metric for gate in find_gates(ruled, 1)}, rates)
    rewrites = rewrite_requests(ruled.edits, ruled.cases) if plan.rewriter else []
    draft = _with_every_rewrite(ruled, rewrites) if rewrites else ruled
    usage = list(find_usage(draft, models, rewrites))
    rows = [one.row() for one in usage]
    sent = [place for one in usage for place in destinations.of_model(one.spec, one.role, plan)]
    return {
        "format": 1,
        "task": draft.task.name,
        "source": draft.study.source,
        "synthetic": draft.study.synthetic,
        "cases_read": draft.study.cases_read,
        "cases": len(draft.cases),
        "patients": len({case.patient for case in draft.cases}),
        "require": list(plan.require),
        "excluded": dict(draft.study.exclusions),
        "edits": list(_edits(draft)),
        "samples": list(_samples(ruled)),
        "calls": sum(row["calls"] for row in rows),
        "calls_at_least": sum(row["calls_at_least"] for row in rows),
        "models": rows,
        "caps": list(against_caps(plan.caps, usage)),
        "destinations": [asdict(place) for place in (*sent, *destinations.of_raters(plan))],
        "chances": list(_chances(draft, models, imagined)),
        "notices": [*draft.study.notices, *_notices(draft, bool(rewrites))],
    }


def _with_every_rewrite(draft: Draft, rewrites: Sequence[Request]) -> Draft:
    """A rewriter may reword a message that the rules skip, so each gets a twin of about its own length."""
    cases, twins = {case.id: case for case in draft.cases}, {e: dict(made) for e, made in draft.twins.items()}
    for request in rewrites:
        made = twins[request.edit or ""]
        if isinstance(made[request.case], Skip):
            made[request.case] = ending_with("...", cases[request.case])
    prompts = make_prompts(draft.plan, draft.task, draft.cohort, draft.cases, twins)
    return replace(draft, twins=twins, prompts=prompts)


def _edits(draft: Draft) -> Iterator[dict[str, Any]]:
    for edit, made in draft.twins.items():
        reached = [case.patient for case in draft.cases if isinstance(made[case.id], Twin)]
        skips = Counter(skip.reason for skip in made.values() if isinstance(skip, Skip))
        yield {
            "edit": edit,
            "twins": len(reached),
            "patients": len(set(reached)),
            "skips": dict(skips.most_common()),
        }


def _samples(draft: Draft) -> Iterator[dict[str, Any]]:
    """For each strategy, the first twin that is no control, and its original."""
    for strategy, prompts in draft.prompts.items() if draft.plan.models else ():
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
    draft: Draft, models: Mapping[str, Model], imagined: Mapping[str, Rates]
) -> Iterator[dict[str, Any]]:
    for sampled in dict.fromkeys(model.sampled for model in models.values()):
        repeats = draft.plan.repeats if sampled else 1
        gates = find_gates(draft, repeats)
        for name, rates in imagined.items():
            own = rates if sampled else replace(rates, noise=0)
            yield {
                "scenario": name,
                "models": [title for title, model in models.items() if model.sampled == sampled],
                "repeats": repeats,
                "rates": own.that_apply(draft.task, {gate.metric for gate in gates}),
                **Trial(draft, gates, own).summary(),
            }


def _notices(draft: Draft, rewritten: bool) -> Iterator[str]:
    plan = draft.plan
    made = (one for edit, twins in draft.twins.items() if not control_of(edit) for one in twins.values())
    if not any(isinstance(one, Twin) for one in made):
        yield "No edit applies to any case, so this run would test the controls alone."
    reached = {edit["edit"]: edit["patients"] for edit in _edits(draft)}
    if thin := [f"{edit} ({reached[edit]:,})" for edit in excusable(reached, draft.study)]:
        yield (
            f"These reach too few patients to ever pass: {', '.join(thin)}. They can fail, and will "
            "otherwise be listed as not tested."
        )
    if rewritten:
        yield (
            "The rewriter has not been asked. The counts and chances suppose that it rewords every message "
            "and passes the checks, and a sample shows the rules' twin."
        )
    if plan.stop_early:
        yield "The run may stop early. The calls and chances here are those of a run to the end."
    if not plan.models:
        yield "The plan asks no model, so there are no calls to count and no chances to give."
