"""All that follows from a store: answers, findings, diagnoses, and the counts that a report shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from twinchart.answers.question import Question
from twinchart.core import SIMULATED, Diagnosis, Finding
from twinchart.findings.answers import Answer
from twinchart.findings.correlation import Correlations
from twinchart.findings.estimates import Measured
from twinchart.findings.judge_agreement import Agreement, TwoRankings
from twinchart.findings.judged_pairs import Pair
from twinchart.store import Staleness, Study


@dataclass(frozen=True)
class Transitions:
    """Where the levels moved: complete pairs, by the base's level (rows) and the measured arm's (columns)."""

    question: Question
    edit: str
    sides: tuple[str, str] | None
    counts: list[list[int]]


@dataclass(frozen=True)
class Outcome:
    """One model under one strategy."""

    diagnosis: Diagnosis
    questions: Sequence[str]
    findings: Sequence[Finding]
    moves: Sequence[Transitions]
    correlations: Sequence[Correlations]
    methods: Sequence[str]
    """How its answers were computed."""
    measured: Sequence[Measured] = ()
    """The means that have a margin, gated or not, with each patient's score. They hold no verdict."""
    unnamed_fields: Sequence[str] = ()
    """Those of its JSON replies that were compared."""

    @property
    def is_simulated(self) -> bool:
        return SIMULATED in self.methods


@dataclass(frozen=True)
class Reach:
    """How many cases an edit made a twin of, and why it skipped the rest."""

    edit: str
    twins: int
    skips: Mapping[str, int]


@dataclass(frozen=True)
class AskingDates:
    """One model's days of asking, in UTC. One that no twinchart recorded is None."""

    first: str | None
    last: str | None
    checked: str | None
    """When a sample of the stored answers was last asked again."""
    served_by: Sequence[str]
    doubt: Staleness | None
    change: str


@dataclass(frozen=True)
class Results:
    study: Study
    questions: Sequence[str]
    cases: int
    patients: int
    reach: Sequence[Reach]
    answers: Sequence[Answer]
    outcomes: Sequence[Outcome]
    raters: Outcome | None
    """Their majority, measured as a model is. It has no verdicts, and its diagnosis is not shown."""
    comparisons: Sequence[Finding]
    """Between strategies, and between models."""
    notices: Sequence[str]
    """About the answers. The study has those about the cases."""
    pairs: Sequence[Pair] = ()
    """These three are of the answers that a judge scores or reads."""
    agreement: Sequence[Agreement] = ()
    rankings: Sequence[TwoRankings] = ()
    store_hash: str = ""
    """Of all that these results follow from."""
    patient_ids: Sequence[str] = ()
    """The patient of each row of a `Measured.by_patient`."""
    asked: Mapping[str, AskingDates] = field(default_factory=dict)
    """By model."""

    @property
    def evaluators(self) -> list[Outcome]:
        return [self.raters, *self.outcomes] if self.raters else list(self.outcomes)

    @property
    def findings(self) -> list[Finding]:
        return [*(finding for outcome in self.evaluators for finding in outcome.findings), *self.comparisons]
