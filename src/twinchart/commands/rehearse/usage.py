"""The calls, tokens and cost of each model, counted from the very requests that a run would make."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from twinchart.core import Request, Slot, Turn, Twin
from twinchart.models.agent import wording
from twinchart.models.agent.episode import Episode
from twinchart.models.catalogue import stand_in
from twinchart.models.hosted.parameters import MAX_TOKENS
from twinchart.models.model import Model
from twinchart.plan import Caps, ModelSpec
from twinchart.prepare.judges import ASKED_AGAIN
from twinchart.prepare.requests import make_slots
from twinchart.prepare.setup import Setup
from twinchart.prepare.training_overlap import trained_on, without_trained
from twinchart.runner.budget import Pricing
from twinchart.store import Spending
from twinchart.tasks.judging import exhibits, judge_request
from twinchart.tasks.rubric import rubric_request

SHORT_REPLY, WRITTEN_REPLY = 10, 300
"""Guesses, in tokens: for a level alone, and for reasoning, advice or a rewritten message."""


@dataclass(frozen=True)
class Usage:
    spec: ModelSpec
    role: str
    fewest_calls: int
    likely: Spending
    most: Spending
    shares_with: str | None = None
    """An earlier model that is the same but for its name, and whose stored answers it would use."""

    def row(self) -> dict[str, Any]:
        price = self.spec.price
        return {
            "name": self.spec.title,
            "role": self.role,
            "calls": self.most.calls,
            "calls_at_least": self.fewest_calls,
            "tokens": self.likely.tokens,
            "tokens_at_most": self.most.tokens,
            "cost": round(self.likely.cost, 6) if price else None,
            "cost_at_most": round(self.most.cost, 6) if price else None,
            "metered": self.spec.metered,
            "batch": self.spec.batch,
            "shares_with": self.shares_with,
        }


def find_usage(setup: Setup, models: Mapping[str, Model], rewrites: Collection[Request]) -> Iterator[Usage]:
    """In a run's order. `setup` has every twin that the rewriter could bring."""
    plan, unsure = setup.plan, {request.edit for request in rewrites}
    if plan.rewriter and rewrites:
        stand_in(plan.rewriter, plan.seed)
        yield _usage(plan.rewriter, "rewriter", rewrites, len(rewrites))
    if plan.verifier and rewrites:  # it reads each text and its twin
        stand_in(plan.verifier, plan.seed)
        yield _usage(
            plan.verifier,
            "verifier",
            (replace(one, user=one.user * 2, labels=("Yes",), questions=("",)) for one in rewrites),
            0,
        )
    first_of: dict[str, str] = {}
    asked: dict[tuple[bool, object], Collection[Request]] = {}
    for spec in plan.models:
        model, trained = models[spec.title], trained_on(spec, setup.cases, setup.twins)
        if (model.sampled, trained) not in asked:
            prompts = without_trained(trained, setup.prompts)
            slots = make_slots(spec.title, model, prompts, setup.cases, plan)
            asked[model.sampled, trained] = {slot.key: request for slot, request in slots}.values()
        requests = asked[model.sampled, trained]
        if (first := first_of.setdefault(model.fingerprint, spec.title)) != spec.title:
            yield Usage(spec, "model", 0, Spending(), Spending(), shares_with=first)
        else:
            fewest = sum(request.edit not in unsure for request in requests)
            yield _usage(spec, "model", requests, fewest, writes=setup.task.record.is_own)
    for judge in plan.judges:
        stand_in(judge, plan.seed)
        judged = (spec for spec in plan.models if plan.self_judging or not judge.is_same_as(spec))
        of_judge = _of_rubric_judge if setup.task.record.rubric else _of_judge
        yield of_judge(judge, setup, [(spec, models[spec.title]) for spec in judged])


def _pricing(spec: ModelSpec) -> Pricing:
    return Pricing(spec.price, spec.max_tokens or MAX_TOKENS)


def _usage(
    spec: ModelSpec, role: str, requests: Iterable[Request], fewest: int, *, writes: bool = False
) -> Usage:
    pricing, likely, most = _pricing(spec), Spending(), Spending()
    for request in requests:
        if request.tools:
            usual, ceiling = _of_agent(request, pricing)
        else:
            short = request.labels or (len(request.questions) > 1 and not writes)
            written = SHORT_REPLY * len(request.questions) if short else WRITTEN_REPLY
            usual, ceiling = pricing.likely(request, written), pricing.worst(request)
        likely, most = likely + usual, most + ceiling
    return Usage(spec, role, fewest, likely, most)


def _of_agent(request: Request, pricing: Pricing) -> tuple[Spending, Spending]:
    """Likely, it reads the chart in one call and then answers. At most, it reads it again at every step."""
    episode = Episode.of(request)
    first, chart, steps = episode.request, dict(episode.tools.sections), episode.tools.steps
    second = replace(first, turns=(Turn("", (wording.observation(chart, chart), wording.LAST_STEP)),))
    likely = pricing.likely(first, WRITTEN_REPLY) + pricing.likely(second, WRITTEN_REPLY)
    start = pricing.worst(first)
    growth = pricing.worst(second) - start + _reading(pricing, pricing.max_tokens)
    return likely, _times(start, steps + 1) + _times(growth, steps * (steps + 1) // 2)


def _of_judge(judge: ModelSpec, setup: Setup, judged: Sequence[tuple[ModelSpec, Model]]) -> Usage:
    """A judge is spared the pairs with an unusable answer, and those that it has seen word for word."""
    requests = [
        judge_request(case, edit, 1, exhibits(twin.update, "", ""))
        for edit, made in setup.twins.items()
        for case, twin in made.items()
        if isinstance(twin, Twin) and twin.update
    ]
    once, pricing, likely, most = _usage(judge, "judge", requests, 0), _pricing(judge), Spending(), Spending()
    plans = 2 * len(requests)
    for spec, model in judged:
        times = len(setup.prompts) * (setup.plan.repeats if model.sampled else 1)
        likely += _times(once.likely + _reading(pricing, plans * WRITTEN_REPLY), times)
        most += _times(once.most + _reading(pricing, plans * _pricing(spec).max_tokens), times)
    return replace(once, likely=likely, most=most)


def _of_rubric_judge(judge: ModelSpec, setup: Setup, judged: Sequence[tuple[ModelSpec, Model]]) -> Usage:
    """It is spared the replies that are unusable, and those that it has seen word for word."""
    rubric, pricing = setup.task.record.rubric, _pricing(judge)
    cases = {case.id: case.text for case in setup.cases}

    def cost(slot: Slot, spec: ModelSpec) -> tuple[Spending, Spending]:
        request = rubric_request(
            rubric[slot.question].ask, "", cases[slot.case] * rubric[slot.question].with_case
        )
        return (
            pricing.likely(request, SHORT_REPLY) + _reading(pricing, WRITTEN_REPLY),
            pricing.worst(request) + _reading(pricing, _pricing(spec).max_tokens),
        )

    costs = [
        cost(slot, spec)
        for spec, model in judged
        for slot, _ in make_slots(spec.title, model, setup.prompts, setup.cases, setup.plan)
        if slot.question in rubric
    ]
    costs += costs[: ASKED_AGAIN + 2 * len(rubric)]  # and the tests of the judge
    likely, most = (sum((one[side] for one in costs), Spending()) for side in (0, 1))
    return Usage(judge, "judge", 0, likely, most)


def _reading(pricing: Pricing, tokens: int) -> Spending:
    """What replies that are not yet written would add to a prompt."""
    return Spending(0, tokens, tokens * pricing.price.input / 1e6 if pricing.price else 0)


def _times(spending: Spending, count: int) -> Spending:
    return Spending(spending.calls * count, spending.tokens * count, spending.cost * count)


def against_caps(caps: Caps, usage: Sequence[Usage]) -> Iterator[dict[str, Any]]:
    """Local and simulated models count toward none."""
    metered = [one for one in usage if one.spec.metered]
    for name, cap in caps.model_dump(exclude_none=True).items():
        likely = sum(getattr(one.likely, name) for one in metered)
        most = sum(getattr(one.most, name) for one in metered)
        reached = "likely" if likely > cap else "possibly" if most > cap else "no"
        yield {"name": name, "cap": cap, "likely": likely, "at_most": most, "stops_the_run": reached}
