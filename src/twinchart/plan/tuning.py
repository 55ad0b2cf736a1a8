"""How `tune` trains."""

from twinchart.plan.section import Section


class Tuning(Section):
    twins: bool = False
