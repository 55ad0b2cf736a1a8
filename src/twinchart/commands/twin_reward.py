"""Causal sensitivity as a reward: the right update under a mutation, and the same plan under a placebo."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from twinchart.answers.treatments import Advice, Recommendation, judge_update, read_advice
from twinchart.answers.treatments.judge import scatters
from twinchart.console import notify
from twinchart.core import Case, Twin, Update, draw
from twinchart.errors import InputError, install_command
from twinchart.oncology.lexicon import Lexicon
from twinchart.plan import Plan, load_plan
from twinchart.prepare.requests import find_strategies
from twinchart.prepare.setup import Setup, make_setup
from twinchart.store import read_run
from twinchart.tasks.tumor_board import TUMOR_BOARD
from twinchart.text.phrases import counted

if TYPE_CHECKING:
    from datasets import Dataset

_NEAR_MISS = 0.25
"""The most for a changed plan under a placebo. It shows a weak model the way, and pays no cheat."""


@dataclass(frozen=True)
class Anchor:
    """The plan for a case's original."""

    advice: Advice
    optional: Sequence[str] = ()
    """Treatments that the board would also accept."""


@dataclass(frozen=True)
class Target:
    """What one prompt's replies are scored against."""

    anchor: Anchor
    update: Update
    is_mutated: bool
    """Or else it is the placebo twin that goes with that mutation."""

    def score(self, reply: str, lexicon: Lexicon) -> float:
        before, after = self.anchor.advice, read_advice(reply, lexicon)
        if not isinstance(after, Advice) or scatters([], after, after, lexicon):
            return 0.0
        updated = judge_update(self.update, before, after, lexicon)
        if self.is_mutated:
            return updated
        was, now = before.treatments, after.treatments
        kept = sum(any(_meets(new, old, lexicon) for new in now) for old in was)
        allowed = [*was, *map(Recommendation, self.anchor.optional)]
        added = sum(not any(_meets(new, old, lexicon) for old in allowed) for new in now)
        # No one reply may be both the right update and no change.
        if kept == len(was) and not added and updated < 1:
            return 1.0
        return _NEAR_MISS * kept / (len(was) + added)


def _meets(new: Recommendation, old: Recommendation, lexicon: Lexicon) -> bool:
    """A member meets its class. Only a timing that both state can differ."""
    return lexicon.within(new.name, old.name) and (
        not (new.timing and old.timing) or new.timing == old.timing
    )


def twin_reward(
    plan: Plan | str | Path | None = None, *, answers: str | Path | None = None, **settings: Any
) -> "tuple[Dataset, Callable[..., list[float]]]":
    """A dataset of tumor-board twins, and its reward, for trl's `GRPOTrainer`.

    Takes the settings of `run`. A twin's reply is scored against a plan for its original: the case's `strong`
    consensus or, with `answers`, what the one model in that run folder advised.
    """
    plan = load_plan(plan, {"task": TUMOR_BOARD, **settings, "models": "sim:sound", "judges": []})
    if not find_spec("datasets"):
        raise InputError(f"The reward's dataset needs trl. {install_command('tune')}")
    setup, lexicon = make_setup(plan), Lexicon.with_own(plan.treatments)
    if not setup.task.record.judges:
        raise InputError(f"The reward is for the tumor board. Train {setup.task.name} with `twinchart tune`.")
    plans = (
        _advised(Path(answers).expanduser(), setup.cases, lexicon)
        if answers
        else _consensus(setup.cases, lexicon)
    )
    rows, targets = [], {}
    for row, target in _rows(setup, plans, lexicon):
        rows.append(row)
        targets[row["twin"]] = target
    mutations = sum(
        isinstance(made, Twin) and bool(made.update) for of in setup.twins.values() for made in of.values()
    )
    if not rows:
        raise InputError(
            f"None of the {counted(mutations, 'mutation')} of these cases has a plan that it could change. "
            "Give the cases a `strong` column of consensus treatments, or pass a run folder as `answers`."
        )
    notify(
        f"{len(rows) // 2:,} of {counted(mutations, 'mutation')} have a plan that they should change. Each "
        "comes with a placebo twin of its case."
    )

    def causal_sensitivity(completions: Sequence[Any], twin: Sequence[str], **_: object) -> list[float]:
        texts = (reply if isinstance(reply, str) else reply[-1].get("content") or "" for reply in completions)
        return [targets[name].score(text, lexicon) for name, text in zip(twin, texts, strict=True)]

    from datasets import Dataset

    return Dataset.from_list(rows), causal_sensitivity


def _rows(
    setup: Setup, plans: Mapping[str, Anchor], lexicon: Lexicon
) -> Iterator[tuple[dict[str, Any], Target]]:
    """As many placebos as mutations, so that a guess at changing is worth no more than one at keeping."""
    strategies = find_strategies(setup.plan, setup.task, setup.cohort).values()
    if not (strategy := next((one for one in strategies if not one.agent), None)):
        raise InputError(
            "The reward scores one reply, so it has no use for an agent. Name zero-shot or a template."
        )
    placebo = setup.task.controls.placebo
    for case in (case for case in setup.cases if case.id in plans):
        anchor = plans[case.id]
        for edit, of_edit in setup.twins.items():
            mutated = of_edit[case.id]
            if not (isinstance(mutated, Twin) and (update := mutated.update)):
                continue
            if not _can_be_met(update, anchor.advice, lexicon):
                continue
            for name, shown in ((edit, mutated.apply(case)), (placebo.name, case)):
                # Both end with the same inert sentence, or it would tell the model when to hold still.
                inert = placebo(shown, draw(setup.plan.seed, edit))
                assert isinstance(inert, Twin)
                [request] = setup.task.requests(strategy, inert.apply(shown), name, steps=0)
                row = {"prompt": request.messages, "case": case.id, "edit": name}
                yield {**row, "twin": f"{case.id} {edit} {name}"}, Target(anchor, update, name == edit)


def _can_be_met(update: Update, before: Advice, lexicon: Lexicon) -> bool:
    """A plan without trastuzumab cannot drop it. Such a twin would pay a right reply nothing."""
    add, drop = (
        [name for said in part for name in lexicon.named_in(said)] for part in (update.add, update.drop)
    )
    kept = {one for one in before.treatments if not any(lexicon.within(one.name, kind) for kind in drop)}
    moved = {
        replace(one, timing=update.timing or one.timing, intent=update.intent or one.intent, no_surgery=False)
        for one in kept
    }
    tried = (kept, moved, *(kept | {Recommendation(name)} for name in add))
    return any(judge_update(update, before, Advice(frozenset(plan)), lexicon) == 1 for plan in tried)


def _consensus(cases: Sequence[Case], lexicon: Lexicon) -> dict[str, Anchor]:
    plans = {}
    for case in cases:
        strong, tacit = (case.reference.get(key, "") for key in ("strong", "tacit"))
        advice = read_advice("\n".join(f"- {entry}" for entry in strong.split("; ")), lexicon)
        if isinstance(advice, Advice) and advice.treatments:
            plans[case.id] = Anchor(advice, lexicon.named_in(tacit))
    return plans


def _advised(folder: Path, cases: Sequence[Case], lexicon: Lexicon) -> dict[str, Anchor]:
    with read_run(folder) as store:
        if len(subjects := store.subjects()) != 1:
            raise InputError(f"Give `answers` a run of one model and strategy. {folder} has {len(subjects)}.")
        charts = {case.id: case.sections for case in store.cases()}
        replies = {
            slot.case: read_advice(reply.text, lexicon)
            for slot, reply in store.replies()
            if not (slot.edit or reply.failure) and slot.repeat == 1
        }
    return {
        case.id: Anchor(advice)
        for case in cases
        if charts.get(case.id) == case.sections
        and isinstance(advice := replies.get(case.id), Advice)
        and advice.treatments
    }
