"""The gates as a JUnit file, for a CI system to show."""

from collections.abc import Sequence

from twinchart.findings.finding import Diagnosis, Finding


def render_junit(diagnoses: Sequence[Diagnosis], findings: Sequence[Finding]) -> str:
    return ""
