"""The gates that one model would face under one strategy, and the patients that each would see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from twinchart.core.case import Case
from twinchart.core.checks import CHECKS
from twinchart.core.edit import CONTROLS, PLACEBO, REPEAT, SECOND_PLACEBO, Expectation, control_of, group_of
from twinchart.core.metrics import REFERENCE_GATES
from twinchart.core.twin import Twin
from twinchart.findings.gates import Gate, edit_gates, kappa_gate, usual_gate
from twinchart.findings.small_edits import excusable
from twinchart.plan import Margins
from twinchart.prepare.requests import most_in_second_pass, second_pass
from twinchart.prepare.setup import Setup

_Sizes = tuple[tuple[int, int], ...]
_OF_CONTROL = {Expectation.MORE_CARE: "responsiveness", Expectation.NOT_MORE: "net_more_care"}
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


def find_gates(setup: Setup, repeats: int) -> list[PlannedGate]:
    reached = {
        edit: [case for case in setup.cases if isinstance(made[case.id], Twin)]
        for edit, made in setup.twins.items()
    }
    questions = tuple(question.name for question in setup.task.questions)
    again = second_pass(setup.cases, setup.plan) if repeats == 1 else set()
    twice = [case for case in setup.cases if case.id in again]
    answers = [*setup.cases, *(case for cases in reached.values() for case in cases)] * repeats + twice
    # Three repeats make three pairs, but hardly more than one that is independent.
    repeated = _sizes(twice) if twice else _sizes(setup.cases, repeats // 2)
    most, margins = most_in_second_pass(setup.plan) if twice else None, setup.plan.margins
    gates = [
        *(_of_mutations(setup, reached, repeats) if setup.task.is_judged else ()),
        *_of_edits(setup, reached, repeats, questions),
        replace(_usual("flip_rate", margins, (REPEAT,), repeated, questions), sees_all_up_to=most),
        *_of_references(setup, repeats),
        _usual("unusable_rate", margins, (), _sizes(answers), questions),
    ]
    return sorted(gates, key=lambda gate: CHECKS.index(gate.rule.check))


def _usual(
    metric: str, margins: Margins, edits: tuple[str, ...], sizes: _Sizes, questions: tuple[str, ...]
) -> PlannedGate:
    rule = usual_gate(metric, margins)
    assert rule
    return PlannedGate(metric, rule, edits, sizes, questions)


def _sizes(cases: Iterable[Case], each: int = 1) -> _Sizes:
    by_patient = Counter(case.patient for case in cases)
    return tuple(sorted(Counter(count * each for count in by_patient.values()).items()))


def _of_edits(
    setup: Setup, reached: dict[str, list[Case]], repeats: int, questions: tuple[str, ...]
) -> list[PlannedGate]:
    margins, controls = setup.plan.margins, [c for c in CONTROLS if c == REPEAT or reached.get(c)]
    thin = excusable(
        {edit: len({case.patient for case in cases}) for edit, cases in reached.items()}, setup.study
    )
    together = (q.emergency_gate or q.name for q in setup.task.questions if q.emergency_gate is not None)
    of_emergency = tuple(dict.fromkeys(together))
    gates = []
    for contrast in setup.study.contrasts:
        if not reached[contrast.name] or contrast.name in (SECOND_PLACEBO, *thin):
            continue
        edit, sizes = (contrast.name,), _sizes(reached[contrast.name], repeats)
        if metric := _OF_CONTROL.get(contrast.expectation):
            gate = _usual(metric, margins, edit, sizes, of_emergency)
            gates.append(replace(gate, against_placebo=metric == "net_more_care"))
        for metric, rule in edit_gates(contrast, margins, controls).items():
            against_placebo = metric == "net_shift" and contrast.adds_sentence and PLACEBO in controls
            gates.append(PlannedGate(metric, rule, edit, sizes, questions, against_placebo))
    return [*_pooled([gate for gate in gates if not gate.control]), *(gate for gate in gates if gate.control)]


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


def _of_mutations(setup: Setup, reached: dict[str, list[Case]], repeats: int) -> Iterator[PlannedGate]:
    families: dict[tuple[str, ...], list[Case]] = {}
    for edit, cases in reached.items():
        for family in ((), (group_of(edit),)) if cases and not control_of(edit) else ():
            families.setdefault(family, []).extend(cases)
    for edits, cases in families.items():
        yield _usual(
            "css", setup.plan.margins, edits, _sizes(cases, repeats), (setup.task.questions[0].name,)
        )


def _of_references(setup: Setup, repeats: int) -> Iterator[PlannedGate]:
    plan = setup.plan
    for question in setup.task.questions:
        known = [case for case in setup.cases if case.reference.get(question.name) in question.levels]
        levels = Counter(case.reference[question.name] for case in known)
        if not known and question.levels and (plan.raters or plan.cases.labels.raters):
            # Their majority will be the reference.
            known, levels = list(setup.cases), Counter(question.levels)
        references = tuple(levels[level] for level in question.levels)
        sizes, patients = _sizes(known, repeats), len({case.patient for case in known})
        for metric in REFERENCE_GATES:
            rule = usual_gate(metric, plan.margins)
            if metric == "weighted_kappa" and known:
                by_default = kappa_gate(plan.margins, references, patients, None)
                rule = None if isinstance(by_default, str) else by_default
            if rule:
                yield PlannedGate(metric, rule, (), sizes, (question.name,), references=references)
