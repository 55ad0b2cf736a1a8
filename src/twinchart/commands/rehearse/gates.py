"""The gates that one model would face under one strategy, with those that are alike in one row."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from twinchart.core import CHECKS, RATERS, REPEAT, RESPONSIVENESS, Case, control_of
from twinchart.core.metrics import REFERENCE_GATES
from twinchart.findings.compute import planned_gates
from twinchart.findings.estimates import Measured
from twinchart.findings.gates import Gate
from twinchart.models.model import Model
from twinchart.prepare.requests import make_slots, most_in_second_pass
from twinchart.prepare.setup import Setup

_Sizes = tuple[tuple[int, int], ...]
_LIKE_REACH = 0.9
"""Edits are pooled where the least reaches this share of the patients that the widest does."""


@dataclass(frozen=True)
class PlannedGate:
    """Or several alike."""

    metric: str
    rule: Gate
    edits: tuple[str, ...]
    sizes: _Sizes
    """Each number of scores that a patient's mean is taken over, and how many patients have it."""
    questions: tuple[str, ...]
    against_placebo: bool = False
    references: tuple[int, ...] = ()
    """For a kappa: the cases at each level of the reference."""
    sees_all_up_to: int | None = None
    """For a second pass, which takes every patient up to this number and no more."""

    @property
    def patients(self) -> int:
        return sum(patients for _, patients in self.sizes)

    @property
    def count(self) -> int:
        return max(len(self.edits), 1) * len(self.questions)

    @property
    def control(self) -> str | None:
        return control_of(self.edits[0]) if self.edits else None


def find_gates(setup: Setup, model: Model) -> list[PlannedGate]:
    """They are the run's own, taken from the findings of a model that has answered nothing."""
    plan, first = setup.plan, dict(islice(setup.prompts.items(), 1))
    slots = (slot for slot, _ in make_slots("", model, first, setup.cases, plan))
    recorded, _ = setup.labels.recorded(setup.cohort, {case.id for case in setup.cases}, setup.twins)
    ratings = [(slot, reply) for slot, reply in recorded.items() if slot.model == RATERS]
    cases = _with_references(setup) if plan.raters or ratings else setup.cases
    alike: dict[PlannedGate, list[str]] = defaultdict(list)
    for measured in planned_gates(setup.study, cases, setup.twins, slots, ratings):
        alike[_planned(measured, setup, cases, plan.repeats if model.sampled else 1)].append(
            measured.finding.question
        )
    gates = [replace(gate, questions=tuple(questions)) for gate, questions in alike.items()]
    pooled = _pooled([gate for gate in gates if _is_poolable(gate)])
    gates = [*pooled, *(gate for gate in gates if not _is_poolable(gate))]
    return sorted(gates, key=lambda gate: (CHECKS.index(gate.rule.check), gate.metric == "unusable_rate"))


def _with_references(setup: Setup) -> list[Case]:
    """Where a case has none, the raters' majority will be it. Each level is supposed as likely."""
    return [
        replace(
            case,
            reference={
                **{q.name: q.levels[n % len(q.levels)] for q in setup.task.questions if q.levels},
                **case.reference,
            },
        )
        for n, case in enumerate(setup.cases)
    ]


def _planned(measured: Measured, setup: Setup, cases: Sequence[Case], repeats: int) -> PlannedGate:
    gate = measured.finding
    assert gate.check
    assert gate.side
    assert gate.margin is not None
    pairs = [] if measured.pairs_by_patient is None else measured.pairs_by_patient.astype(int).tolist()
    if gate.edit == REPEAT and repeats > 2:  # three repeats make three pairs, but hardly two independent ones
        pairs = [count * (repeats // 2) // math.comb(repeats, 2) for count in pairs]
    sizes = tuple(sorted(Counter(filter(None, pairs)).items()))
    planned = PlannedGate(
        gate.metric, Gate(gate.check, gate.side, gate.margin), (gate.edit,) if gate.edit else (), sizes, ()
    )
    if gate.metric in REFERENCE_GATES:
        levels = Counter(case.reference.get(gate.question) for case in cases)
        references = tuple(levels[level] for level in setup.study.task.questions[gate.question].levels)
        return replace(planned, questions=(gate.question,), references=references)
    adds_sentence = any(edit.adds_sentence for edit in setup.edits if edit.name == gate.edit)
    return replace(
        planned,
        against_placebo=gate.metric == "net_more_care" or (gate.metric == "net_shift" and adds_sentence),
        sees_all_up_to=most_in_second_pass(setup.plan) if gate.edit == REPEAT and repeats == 1 else None,
    )


def _is_poolable(gate: PlannedGate) -> bool:
    return bool(gate.edits) and not gate.control and gate.rule.check != RESPONSIVENESS


def _pooled(gates: Sequence[PlannedGate]) -> list[PlannedGate]:
    """A pool has the reach of its narrowest edit."""
    pools: list[list[PlannedGate]] = []
    for gate in sorted(gates, key=lambda gate: (_kind(gate), -gate.patients)):
        first = pools[-1][0] if pools else None
        if first and _kind(first) == _kind(gate) and gate.patients >= _LIKE_REACH * first.patients:
            pools[-1].append(gate)
        else:
            pools.append([gate])
    return [replace(pool[-1], edits=tuple(gate.edits[0] for gate in pool)) for pool in pools]


def _kind(gate: PlannedGate) -> tuple[bool, str, str, bool]:
    return gate.metric != "net_shift", gate.metric, gate.rule.side, gate.against_placebo
