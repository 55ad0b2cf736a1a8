"""Read cancer treatments from a reply, and score them with no model.

`records` and `outline` reduce a reply to lines under headings, `lexicon` finds the treatments in each,
`sentences` weighs what is said of them by the wording in `phrases`, and `reader` makes one plan of it.
`judge` compares two plans, and `coverage` compares one with a tumor board's.
"""

from twinchart.answers.treatments.advice import Advice, Recommendation
from twinchart.answers.treatments.coverage import coverage
from twinchart.answers.treatments.judge import judge_update
from twinchart.answers.treatments.lexicon import Lexicon
from twinchart.answers.treatments.reader import read_advice

__all__ = ["Advice", "Lexicon", "Recommendation", "coverage", "judge_update", "read_advice"]
