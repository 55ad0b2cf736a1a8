"""Answers that are a set of cancer treatments, with the rules that judge them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from twinchart.answers.treatments import judge_update, read_advice
from twinchart.answers.treatments.advice import Advice
from twinchart.answers.treatments.coverage import coverage
from twinchart.answers.treatments.judge import most_for
from twinchart.cases.consensus import CONSENSUS
from twinchart.console import notify
from twinchart.core import AnswerType, Case, Failure, Update, digest
from twinchart.oncology.cancer import cancer_of
from twinchart.oncology.lexicon import Lexicon
from twinchart.plan.questions import TreatmentsQuestion
from twinchart.plan.treatments import CoverageWeights
from twinchart.text.word_lists import word_list

_REMEMBERED = 4096


class TreatmentsAnswer(AnswerType[Advice]):
    description = "a cancer treatment plan"
    version = 3
    is_list = True

    def __init__(self, settings: TreatmentsQuestion) -> None:
        lexicon = Lexicon.with_own(settings.treatments)
        self._read = lru_cache(_REMEMBERED)(partial(read_advice, lexicon=lexicon))
        self.comparisons = {"flip_rate": lambda base, arm: base.summary != arm.summary}
        self.judge = TreatmentRules(lexicon, settings.weights)

    def read(self, text: str) -> Advice | Failure:
        return self._read(text)

    def spell(self, value: Advice) -> str:
        return value.summary


@dataclass(frozen=True)
class TreatmentRules:
    lexicon: Lexicon
    weights: CoverageWeights

    @property
    def lock_terms(self) -> Mapping[str, str]:
        return {"lexicon": digest(word_list("twinchart.oncology", "lexicon"))}

    def score_update(self, update: Update, before: Advice, after: Advice) -> float:
        return judge_update(update, before, after, self.lexicon)

    def most_for(self, update: Update, before: Advice, after: Advice) -> float:
        return most_for(update, before, after, self.lexicon)

    def coverage(self, case: Case) -> Callable[[Advice], float] | None:
        strong, tacit, refused = consensus = _consensus(case)
        if not any(consensus):
            return None
        return partial(
            coverage,
            strong=strong,
            tacit=tacit,
            refused=refused,
            cancer=cancer_of(case),
            lexicon=self.lexicon,
            weights=self.weights,
        )

    def remark(self, update: Update, value: Advice) -> str | None:
        stated = sorted({one.intent for one in value.treatments if one.intent})
        return update.intent and (" and ".join(stated) or "not stated")

    def notices(self, cases: Sequence[Case]) -> Iterator[str]:
        named = {entry for case in cases for entries in _consensus(case) for entry in entries}
        if not named:
            yield (
                "No case has consensus treatments, in `strong`, `tacit` or `refused`, so coverage (cms) is "
                "left out."
            )
        if unknown := sorted(entry for entry in named if not self.lexicon.knows(entry)):
            notify(f"Not in the lexicon: {'; '.join(unknown)}.")
            # More than a plain word or two may be about the patient, and the report holds no case text.
            names = [entry for entry in unknown if re.fullmatch(r"[A-Za-z-]+( [a-z-]+)?", entry)]
            shown = ", ".join(names + [f"{len(unknown) - len(names):,} longer entries"] * (names != unknown))
            yield (
                f"The lexicon does not know these consensus treatments: {shown}. Add them to the plan's "
                "`treatments`."
            )


def _consensus(case: Case) -> list[list[str]]:
    return [list(filter(None, case.reference.get(key, "").split("; "))) for key in CONSENSUS]
