"""An ordered triage scale that a plan defines, such as KTAS or Manchester."""

from typing import Annotated

from pydantic import Field

from twinchart.plan.section import Section


class Scale(Section):
    name: str
    levels: Annotated[list[str], Field(min_length=2)]
    """From most care to least."""
    prompt: str
    """Says what each level means. The request for an answer is added to it."""
    urgent: Annotated[int, Field(ge=0)] = 0
    """How many of the first levels mean that the patient cannot wait."""
