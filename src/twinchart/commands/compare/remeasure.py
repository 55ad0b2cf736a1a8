"""A paired re-audit: two runs, measured again on what they have in common."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from twinchart.commands.compare.overlap import Overlap, Replies, Run, overlap
from twinchart.commands.compare.pairing import ModelAndStrategy, pair_up
from twinchart.core import JUDGED, RATERS
from twinchart.errors import InputError
from twinchart.findings.changes import DEFAULT_MARGIN, ComparedRun, Comparison, Match
from twinchart.findings.changes.gates import match
from twinchart.findings.compute import compute_results
from twinchart.findings.results import Results
from twinchart.store import StoreSubset
from twinchart.tasks.task import TaskRecord
from twinchart.text.phrases import first_few


def compare_stores(
    old: Run, new: Run, margin: float = DEFAULT_MARGIN, pairs: Mapping[str, str] | None = None
) -> Comparison:
    common = overlap(old, new)
    models = [[who for who in run.store.subjects() if who[0] != RATERS] for run in (old, new)]
    if not all(models):
        raise InputError(
            f"{new.name if models[0] else old.name} holds no model's answers, so none to compare."
        )
    paired = pair_up(models[0], models[1], pairs or {})
    return Comparison(
        old=_side(old),
        new=_side(new),
        margin=margin,
        cases=len(common.cases),
        matches=[_match(old, new, was, now, common, margin) for was, now in paired],
        notices=[*common.notices, *_left_out(old, new, models, paired)],
    )


def _side(run: Run) -> ComparedRun:
    return ComparedRun(
        name=run.name,
        cases=len(run.cases),
        synthetic=run.study.source.synthetic,
        store_hash=run.store.content_hash(),
    )


def _match(
    old: Run, new: Run, was: ModelAndStrategy, now: ModelAndStrategy, common: Overlap, margin: float
) -> Match:
    all_before = old.answers(was)
    before, after = common.shared(all_before, new.answers(now))
    if all(slot.arm == JUDGED for slot, _ in after):
        raise InputError(
            f"{was[0]} and {now[0]} answered no case in the same arm. Run both on the same cases and edits."
        )
    asked = {(slot.question, slot.case) for slot, _ in after}
    ratings = [one for one in new.ratings() or old.ratings() if (one[0].question, one[0].case) in asked]

    def measure(run: Run, model: str, replies: Replies) -> Results:
        stop = run.study.design.stops.get(model)
        stops = {model: stop} if stop and stop.patients < stop.patients_planned else {}
        study = replace(run.study, task=_measured_alike(run.study.task, new.study.task)).with_design(
            stops=stops
        )
        return compute_results(
            StoreSubset(study, common.cases, common.twins, [*replies, *ratings], run.store.askings())
        )

    owed = []
    if _arms(all_before) != _arms(before):
        owed = compute_results(StoreSubset(old.study, old.cases, old.twins, all_before)).findings
    return match(measure(old, was[0], before), measure(new, now[0], after), owed, common.cases, margin)


def _arms(replies: Replies) -> set[tuple[str, str]]:
    return {(slot.question, slot.edit or slot.arm) for slot, _ in replies if slot.arm != JUDGED}


def _left_out(
    old: Run,
    new: Run,
    models: Sequence[Sequence[ModelAndStrategy]],
    paired: Sequence[tuple[ModelAndStrategy, ModelAndStrategy]],
) -> Iterator[str]:
    for index, (side, run, other) in enumerate((("old", old, new), ("new", new, old))):
        if lone := [", ".join(who) for who in models[index] if all(pair[index] != who for pair in paired)]:
            named = first_few(lone)
            yield f"Not compared, for want of a partner: the {side} run's {named}. --pair gives one."
        shared = {contrast.name for contrast in other.study.design.contrasts}
        if edits := [contrast.name for contrast in run.study.design.contrasts if contrast.name not in shared]:
            yield f"Not compared, since the {side} run alone has them: {first_few(edits)}."


def _measured_alike(own: TaskRecord, new: TaskRecord) -> TaskRecord:
    """The new run's settings measure both. Only where a reply holds an answer stays each run's own."""
    for name in own.settings.keys() & new.settings.keys():
        was, now = (
            [getattr(task.settings[name], key, None) for key in ("type", "of")]
            + [task.rubric.get(name) and task.rubric[name].ask]
            for task in (own, new)
        )
        if was != now:
            raise InputError(
                f"The two runs mean different things by the question '{name}'. Give it one definition in "
                "both."
            )
    shared = {
        name: new.settings[name].model_copy(update={"field": one.field, "reader": one.reader})
        for name, one in own.settings.items()
        if name in new.settings
    }
    return replace(own, settings={**own.settings, **shared})
