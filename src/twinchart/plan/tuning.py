"""How `tune` trains."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from twinchart.plan.section import Count, OneOrMany, Section, Share


class Tuning(Section):
    twins: bool = False
    """Also train the model to hold still across twins, and to move for an emergency."""
    twins_per_case: Count = 2
    twin_weight: Annotated[float, Field(gt=0)] = 2.0
    held_out: OneOrMany[str] | None = None
    """Edits or groups to test on and never train on. By default, a quarter of each group."""
    epochs: Count | None = None
    """By default, enough for 300 steps, and at most 3."""
    batch_size: Count = 8
    """Cases in a step."""
    learning_rate: Annotated[float, Field(gt=0, lt=1)] = 6e-4
    rank: Annotated[int, Field(ge=1, le=512)] = 16
    balance: Annotated[float, Field(ge=0, le=1)] = 0.5
    """0 shows every case equally often, and 1 every level."""
    validation: Share = 0.1
    test: Share = 0.15
    """The shares of patients that are not trained on."""
    qlora: bool | None = None
    """Hold the base model in 4 bits. By default, on a CUDA GPU."""
    precision: Literal["float32", "bfloat16"] | None = None
    """Of the matrix products. By default, bfloat16 where the hardware has it."""

    @model_validator(mode="after")
    def _some_to_train_on(self) -> Self:
        if self.validation + self.test > 0.8:
            raise ValueError("`validation` and `test` leave too few patients to train on. Lower them.")
        return self
