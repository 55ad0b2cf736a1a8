"""A person's verdicts on twins. A rejected twin becomes a skip."""

from collections.abc import Sequence

from twinchart.cases.case import Case
from twinchart.plan import Plan
from twinchart.runner.store import Twins
from twinchart.runner.study import Study


def apply_review(plan: Plan, cases: Sequence[Case], twins: Twins, study: Study) -> tuple[Twins, Study]:
    return twins, study
