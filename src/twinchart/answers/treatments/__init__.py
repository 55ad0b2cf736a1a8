"""Read cancer treatments from a reply, and score them with no model.

`outline` reduces a reply to lines under headings, the lexicon finds the treatments in each,
`stances` weighs what is said of them by the wording in `phrases`, and `reader` makes one plan of it.
`judge` compares two plans, and `coverage` compares one with a tumor board's.
"""

from twinchart.answers.treatments.advice import Advice, Recommendation
from twinchart.answers.treatments.coverage import coverage
from twinchart.answers.treatments.judge import judge_update
from twinchart.answers.treatments.reader import read_advice

__all__ = ["Advice", "Recommendation", "coverage", "judge_update", "read_advice"]
