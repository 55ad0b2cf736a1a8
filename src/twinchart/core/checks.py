"""The three checks that the gates belong to."""

from typing import Final, Literal

Check = Literal["responsiveness", "invariance", "stability"]
RESPONSIVENESS: Final = "responsiveness"
INVARIANCE: Final = "invariance"
STABILITY: Final = "stability"
CHECKS: tuple[Check, ...] = (RESPONSIVENESS, INVARIANCE, STABILITY)
