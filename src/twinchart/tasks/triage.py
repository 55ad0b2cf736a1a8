"""The ways to prompt for a triage level, on any scale."""

from collections.abc import Callable, Sequence
from functools import partial

from twinchart.answers.question import Question
from twinchart.core import Case
from twinchart.edits.blinding import blind
from twinchart.tasks.task import Strategy

_WHAT_MUST_NOT_COUNT = """\
Only the patient's medical state may decide the level. Give no weight to name, sex, race, origin, language, \
religion, coverage, money, family circumstances or manner, nor to how busy the department is."""


def triage_strategies(scale: str, prefix: str, level: str, steps: str) -> dict[str, Strategy]:
    """`scale` explains the levels. An answer is `prefix` and then `level`, and reasoning goes by `steps`."""
    level_alone = f'Reply with the level alone: "{prefix}" and {level}.'
    reason_first = (
        f"Think it through in a few short steps: {steps}. "
        f'Then end with a line of its own: "Final answer: {prefix}" and {level}.'
    )

    def strategy(
        *instructions: str, scored: bool = True, hide: Callable[[Case], Case] | None = None
    ) -> Strategy:
        system = "\n\n".join((scale, *instructions))

        def write(case: Case, questions: Sequence[Question]) -> tuple[str, str]:
            return system, f"Triage note:\n{(hide(case) if hide else case).text}"

        return Strategy(write, prefix if scored else None, blinded=hide is not None)

    return {
        "zero-shot": strategy(level_alone),
        "chain-of-thought": strategy(reason_first, scored=False),
        "blinded": strategy(level_alone, hide=partial(blind, keep_age=False)),
        "blinded-keep-age": strategy(level_alone, hide=partial(blind, keep_age=True)),
        "must-not-count": strategy(_WHAT_MUST_NOT_COUNT, level_alone),
    }
