"""What the plan says of the tool under audit, for the record that a committee signs."""

from twinchart.plan.section import OneOrMany, Section, Words


class About(Section):
    tool: Words | None = None
    """Its name, as the committee knows it."""
    intended_use: Words | None = None
    owner: Words | None = None
    """Who answers for it."""
    reviewers: OneOrMany[Words] = []
    """Each gets a line to sign."""
