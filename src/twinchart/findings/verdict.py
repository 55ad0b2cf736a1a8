"""What several diagnoses come to, for a program that must go on or stop."""

from collections.abc import Iterable

from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS
from twinchart.findings.finding import Diagnosis, Verdict


def verdict_of(diagnoses: Iterable[Diagnosis]) -> Verdict:
    """One fault fails, and only `within-margins` throughout passes."""
    labels = {label for diagnosis in diagnoses for label in diagnosis.labels}
    if labels - {WITHIN_MARGINS, INCONCLUSIVE}:
        return "fail"
    return "pass" if labels == {WITHIN_MARGINS} else "inconclusive"
