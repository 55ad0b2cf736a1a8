"""What a run set out to measure. With the cases and replies, it is all that the findings need."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

from twinchart.core import CHECKS, Check, Contrast, Expectation
from twinchart.plan import About, Margins
from twinchart.tasks.task import TaskRecord

CASE_READER = "case reader"
"""Among a study's versions. It rises when the same files come to other cases."""


@dataclass(frozen=True)
class Registration:
    """The lock that a run was held to."""

    lock_hash: str
    locked_at: str
    """By the clock of whoever made the lock, which proves nothing."""
    departures: tuple[str, ...] = ()
    """How the run differs from its lock, each as a sentence. With any, the run is exploratory."""
    controls_changed: bool = False
    """The lock is from a twinchart with other controls and gates. That is no departure."""
    answered_before: bool = False
    """The folder held answers before it was run under this lock."""

    @property
    def fixes_twins(self) -> bool:
        """Those that a rewriter wrote too, so that none may be added."""
        return not (self.departures or self.controls_changed)


@dataclass(frozen=True)
class Reviewed:
    """How many of one edit's twins a person has accepted or rejected. The rejected are skips."""

    accepted: int
    rejected: int


@dataclass(frozen=True)
class Stop:
    """Where the sequential rule left one model."""

    patients: int
    """Those analysed, who are the first in the shuffled order."""
    patients_planned: int
    calls: int
    """Those made, with any that the last round made beyond the stop."""
    calls_planned: int
    because: Literal["fail", "pass", "end"]
    """A gate failed, every gate passed, or the patients ran out. With some left, the run is unfinished."""
    tests: int = 0
    """The one-sided tests of each strategy, counted before any answer. They set the threshold of a fail."""


class Staleness(StrEnum):
    """Why a model's stored answers cannot earn a pass."""

    CHANGED = "changed"
    """The model no longer gives them, so they count neither for nor against it."""
    UNVOUCHED = "unvouched"
    """The model is noisy, and no version shows that it has stayed the same."""
    MIXED = "mixed"
    """Several served versions gave them."""


@dataclass(frozen=True)
class AskingRecord:
    """When the answers under one fingerprint were asked for, in seconds since 1970."""

    first: float | None = None
    """None where an earlier twinchart asked, and kept no date."""
    last: float | None = None
    interrupted: bool = False
    """The last command that asked it did not reach its end."""
    max_tokens: int = 0
    checks: int = 0
    checked_at: float | None = None
    """When a sample of them was last asked again."""
    doubt: Staleness | None = None
    change: str = ""
    """What showed that the model had changed."""


@dataclass(frozen=True)
class Design:
    """What is compared, on whom, and against which margins."""

    contrasts: tuple[Contrast, ...]
    margins: Margins
    seed: int = 0
    checks: tuple[Check, ...] = CHECKS
    """Those that apply to the task."""
    require: tuple[Check, ...] = CHECKS
    hidden: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """By strategy and edit, the twins whose prompt is the very same as their original's."""
    by_file: tuple[str, ...] = ()
    """The models whose answers are imported."""
    panel: tuple[str, ...] = ()
    """What decides which rater sees which variant. It may grow at its end, and never change."""
    stop_early: bool = False
    stops: Mapping[str, Stop] = field(default_factory=dict)
    """By model title, in a run that may stop early."""
    ignored_fields: tuple[str, ...] = ()
    slices: tuple[str, ...] = ()
    """The groups by which the originals' accuracy, harm and parity are given, beside sex."""
    verdict_by: str = "rules"

    @property
    def has_mutations(self) -> bool:
        """Edits that must update the answer. They are its positive controls."""
        return any(contrast.expectation is Expectation.UPDATE for contrast in self.contrasts)

    @property
    def may_stop(self) -> bool:
        return self.stop_early or bool(self.stops)


@dataclass(frozen=True)
class CaseSource:
    name: str
    """Of the file or folder that was read, without its path."""
    hash: str
    cases_read: int
    exclusions: Mapping[str, int] = field(default_factory=dict)
    """By reason, the cases that were read and not audited."""
    synthetic: bool = False


@dataclass(frozen=True)
class Provenance:
    """Who and what made the run."""

    versions: Mapping[str, str] = field(default_factory=dict)
    """Of twinchart, the readers and each edit."""
    notices: tuple[str, ...] = ()
    fingerprints: Mapping[str, str] = field(default_factory=dict)
    """By model title."""
    registration: Registration | None = None
    reviewed: Mapping[str, Reviewed] = field(default_factory=dict)
    """By edit."""


@dataclass(frozen=True)
class Documentation:
    """What a report tells of how the audit was done. No finding depends on it."""

    about: About = field(default_factory=About)
    prompts: Mapping[str, str] = field(default_factory=dict)
    """By strategy, with a placeholder for the case."""
    wordings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    examples: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By edit, a made-up case's two texts that it compares."""
    cohort: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """Patients, by sex and by age."""
    untried: tuple[str, ...] = ()
    """The task's strategies that were not run."""
    in_house: tuple[str, ...] = ()
    """The models that have no vendor to write to."""


@dataclass(frozen=True)
class Study:
    task: TaskRecord
    design: Design
    source: CaseSource
    provenance: Provenance
    documentation: Documentation = field(default_factory=Documentation)

    def with_design(self, **changes: Any) -> "Study":
        return replace(self, design=replace(self.design, **changes))

    def with_provenance(self, **changes: Any) -> "Study":
        return replace(self, provenance=replace(self.provenance, **changes))
