"""A run that may stop early: which patients each model is asked about, and which of them are analysed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from twinchart.console import notify
from twinchart.core import RATERS, Case, Finding, Reply, Request, Slot, Twins
from twinchart.errors import InputError
from twinchart.findings.compute import measure_models, planned_gates
from twinchart.findings.patient_order import shuffled
from twinchart.findings.stopping_rule import StoppingRule, one_sided_tests
from twinchart.models.model import Model
from twinchart.plan import ModelSpec, Plan
from twinchart.runner.asking import Rounds, ask_in_rounds
from twinchart.runner.old_answers import AuditedModel
from twinchart.stats.sequential import FIRST_LOOK, size_to_pass
from twinchart.store import Design, Stop, Store, StoreSubset, Study

_SMALLEST_ROUND = 20
_GROWTH = 0.1
"""The most that a round can ask beyond the stop, as a share of the patients before it."""
_GROWTH_IN_BATCHES = 1.0
"""A batch can take a day."""


def check_can_stop(plan: Plan, design: Design) -> None:
    remedy = "or run without --stop-early and `stop_early`"
    if design.by_file:
        raise InputError(
            f"Cannot stop early: the answers of {', '.join(design.by_file)} come by file, after the run. "
            f"Give those a plan of their own, {remedy}."
        )
    if not plan.models:
        raise InputError(f"Cannot stop early: the plan asks no model. Name one, {remedy}.")


class EarlyStopping:
    """The store's slots are cut at each model's stop. Replies beyond it stay stored, for a later run."""

    def __init__(
        self, study: Study, cases: Sequence[Case], twins: Twins, slots: Sequence[Slot], store: Store
    ) -> None:
        self._study, self._cases, self._twins, self._slots, self._store = study, cases, twins, slots, store
        self._patients = shuffled((case.patient for case in cases), study.design.seed)
        turns = {patient: turn for turn, patient in enumerate(self._patients)}
        self._turn = {case.id: turns[case.patient] for case in cases}
        self._gates = self._planned_gates()
        self._stops: dict[str, Stop] = {}

    def run(self, askers: Mapping[str, AuditedModel], models: Mapping[str, Model]) -> None:
        requests = {title: asker.requests for title, asker in askers.items()}
        planned, tests = len(self._patients), one_sided_tests(self._gates)
        if planned <= FIRST_LOOK:
            notify(
                f"No model stops before patient {FIRST_LOOK}, so here stopping early only widens intervals."
            )
        elif warning := next(_out_of_reach(self._gates, self._study.design.require), None):
            notify(warning)
        self._stops = {
            title: Stop(min(FIRST_LOOK, planned), planned, 0, len(requests[title]), "end", tests)
            for title in models
        }
        self._record(requests)
        try:
            for title, asker in askers.items():
                with asker.dated():
                    rounds = self._rounds(asker.spec, asker.requests)
                    ask_in_rounds(asker.spec, models[title], rounds, self._store, asker.plan)
        finally:
            self._record(requests)

    def _planned_gates(self) -> list[Finding]:
        """Those of a model that has answered nothing, so that no answer changes the thresholds."""
        some = next(slot for slot in self._slots if slot.model in self._study.provenance.fingerprints)
        own = (slot for slot in self._slots if (slot.model, slot.strategy) == (some.model, some.strategy))
        return [
            one.finding for one in planned_gates(self._study, self._cases, self._twins, own, self._ratings)
        ]

    def _rounds(self, spec: ModelSpec, requests: Mapping[str, Request]) -> Rounds:
        title, answered = spec.title, self._store.answered()
        edges = list(_edges(len(self._patients), _GROWTH_IN_BATCHES if spec.batch else _GROWTH))
        unasked = [(key, request) for key, request in requests.items() if key not in answered]
        taken = 0
        for start, end in pairwise(edges):
            if pending := {key: one for key, one in unasked if start <= self._turn[one.case] < end}:
                if taken and self._is_settled(title, taken):
                    return
                yield pending
            taken = end
        self._is_settled(title, taken)

    def _is_settled(self, title: str, taken: int) -> bool:
        """Apply the rule after each of the first patients, and keep where that leaves the model."""
        own = (slot for slot in self._slots if slot.model == title and self._turn[slot.case] < taken)
        replies = [(slot, self._store.reply(slot.key)) for slot in own]
        excerpt = StoreSubset(self._study, self._cases, self._twins, [*replies, *self._ratings])
        stop = replace(self._stops[title], patients=taken)
        rule = StoppingRule.of(self._patients[:taken], sorted(self._patients), self._study.design, stop.tests)
        strategies = [rule.standing(measured, self._gates) for measured in measure_models(excerpt)]
        if all(failed[-1] or passed[-1] for failed, passed in strategies):
            last = max(int((failed | passed).argmax()) for failed, passed in strategies)
            any_failed = any(failed[last] for failed, _ in strategies)
            stop = replace(stop, patients=last + 1, because="fail" if any_failed else "pass")
        self._stops[title] = stop
        state = "not settled after" if stop.because == "end" else "settled at"
        notify(f"{title}: {state} {stop.patients:,} of {stop.patients_planned:,} patients.")
        return stop.because != "end"

    @cached_property
    def _ratings(self) -> list[tuple[Slot, Reply]]:
        """People's labels are the reference where the cases bring none."""
        return [(slot, self._store.reply(slot.key)) for slot in self._slots if slot.model == RATERS]

    def _record(self, requests: Mapping[str, Mapping[str, Request]]) -> None:
        asked = self._store.answered() | self._store.errors()
        stops = {t: replace(stop, calls=len(requests[t].keys() & asked)) for t, stop in self._stops.items()}
        slots = (
            s for s in self._slots if s.model not in stops or self._turn[s.case] < stops[s.model].patients
        )
        self._store.begin(self._study.with_design(stops=stops), self._cases, self._twins, slots)


def _out_of_reach(gates: Sequence[Finding], require: Sequence[str]) -> Iterator[str]:
    for gate in (gate for gate in gates if gate.check in require and gate.metric != "weighted_kappa"):
        assert gate.margin is not None
        has_floor_only = gate.side == "above"
        if gate.patients < (needed := size_to_pass(1 - gate.margin if has_floor_only else gate.margin)):
            yield (
                f"The gate on {' '.join(filter(None, (gate.edit, gate.metric)))} has {gate.patients:,} "
                f"patients. Under the stopping rule even a flawless model needs {needed:,} to pass it, so "
                "only a fail can end this run early."
            )


def _edges(patients: int, growth: float) -> Iterator[int]:
    """Where rounds begin and end."""
    yield 0
    edge = FIRST_LOOK
    while edge < patients:
        yield edge
        edge += max(_SMALLEST_ROUND, int(edge * growth))
    yield patients
