"""What a run folder has spent."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Spending:
    calls: int = 0
    tokens: int = 0
    cost: float = 0

    def __add__(self, other: "Spending") -> "Spending":
        return Spending(self.calls + other.calls, self.tokens + other.tokens, self.cost + other.cost)

    def __sub__(self, other: "Spending") -> "Spending":
        return Spending(self.calls - other.calls, self.tokens - other.tokens, self.cost - other.cost)
