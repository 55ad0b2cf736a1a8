"""Answers that are a judge's yes or no about a reply."""

from twinchart.answers.levels import YesNoAnswer
from twinchart.plan.questions import RubricQuestion


class RubricAnswer(YesNoAnswer):
    """It reads the judge's reply."""

    is_of_free_text = True

    def __init__(self, settings: RubricQuestion) -> None:
        super().__init__(settings)
        self.description = f"a judge's yes or no, where {self.levels[0]} is more care"
