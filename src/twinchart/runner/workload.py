"""All that a run asks of its models."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from twinchart.cases.cohort import Cohort
from twinchart.core import Case, Reply, Request, Slot, Twins
from twinchart.models.model import Model
from twinchart.plan import Plan
from twinchart.store import Study


@dataclass(frozen=True)
class Workload:
    plan: Plan
    study: Study
    cohort: Cohort
    cases: Sequence[Case]
    twins: Twins
    models: Mapping[str, Model]
    judges: Mapping[str, Model]
    requests: Mapping[str, Mapping[str, Request]]
    """By model, then by key."""
    slots: Sequence[Slot]
    recorded: Mapping[Slot, Reply]
    """Those whose answers came with the cases."""
