"""The three checks that the gates belong to."""

from typing import Annotated, Final, Literal

from pydantic import AfterValidator, Field

from twinchart.plan.section import OneOrMany

Check = Literal["responsiveness", "invariance", "stability"]
RESPONSIVENESS: Final = "responsiveness"
INVARIANCE: Final = "invariance"
STABILITY: Final = "stability"
CHECKS: tuple[Check, ...] = (RESPONSIVENESS, INVARIANCE, STABILITY)

Required = Annotated[
    OneOrMany[Check],
    Field(min_length=1),
    AfterValidator(lambda named: [check for check in CHECKS if check in named]),
]
