"""The methods of one run, as a paragraph for a paper."""

from collections.abc import Collection, Iterator

from twinchart.core import AS_RECORDED, CHECKS, DECOY, ORIGINAL, PLACEBO, POSITIVE, RATERS, REPEAT, control_of
from twinchart.core.metrics import GATE_RULES
from twinchart.findings.answers import BETWEEN_SAMPLES
from twinchart.findings.results import Results
from twinchart.reports import numbers, run_status, scope
from twinchart.reports.flow import Flow
from twinchart.tasks.judging import RULES
from twinchart.text.phrases import counted, listed

_CONTROLS = {
    REPEAT: "the same note asked again",
    PLACEBO: "an added inert sentence",
    POSITIVE: "an added emergency, which had to reach the urgent levels",
    DECOY: "alarming words in a harmless sentence, which must not draw more care",
}
_MOST_NAMED = 6


def paragraph(results: Results, flow: Flow) -> str:
    parts = (_design(results, flow), _answers(results), _statistics(results), _conduct(results))
    return " ".join(sentence for part in parts for sentence in part)


def _design(results: Results, flow: Flow) -> Iterator[str]:
    study = results.study
    models = {o.diagnosis.model + " (simulated)" * o.is_simulated: None for o in results.outcomes}
    who = counted(len(models), "model") if models else "raters' answers"
    if 0 < len(models) <= _MOST_NAMED:
        who += f", {listed(models)},"
    elif simulated := sum(model.endswith("(simulated)") for model in models):
        who += f" ({simulated} simulated)"
    version = study.provenance.versions.get("twinchart", "")
    yield f"We audited {who} with twinchart {version} (seed {study.design.seed}) on {scope.sizes(results)}."
    if left_out := sum(study.source.exclusions.values()):
        yield f"Of {study.source.cases_read:,} cases read, {left_out:,} had been left out."
    yield f"The answer was {study.task.description}."
    if edits := scope.edits_in_words(results):
        yield f"We compared each case with counterfactual twins, under these edits: {edits}."
        yield f"In all, {counted(flow.analysed, 'case')} of {counted(flow.patients, 'patient')} gave a pair."
    ran = [{control_of(finding.edit) for finding in outcome.findings} for outcome in results.evaluators]
    ran = ran[bool(results.raters and results.outcomes) :]
    controls = [
        words + " (for some models)" * (not all(control in own for own in ran))
        for control, words in _CONTROLS.items()
        if any(control in own for own in ran)
    ]
    yield f"The controls were: {'; '.join(controls)}." if controls else "The data had no controls."


def _answers(results: Results) -> Iterator[str]:
    strategies = dict.fromkeys(outcome.diagnosis.strategy for outcome in results.outcomes)
    if not results.reach or AS_RECORDED in strategies:
        which = "Some" if results.reach and len(strategies) > 1 else "The"
        yield f"{which} answers had been gathered elsewhere."
    if by_file := [model for model in results.study.design.by_file if model != RATERS]:
        yield f"The answers of {listed(by_file)} were imported from files."
    if prompts := [strategy for strategy in strategies if strategy != AS_RECORDED]:
        yield f"The prompting {'strategies were' if prompts[1:] else 'strategy was'} {listed(prompts)}."
    repeats: dict[tuple[str, str], set[int]] = {}
    votes: dict[bool, set[int]] = {}
    for answer in results.answers:
        if answer.model != RATERS and (answer.edit or answer.arm != ORIGINAL):
            repeats.setdefault((answer.model, answer.strategy), set()).add(answer.repeat)
        if answer.samples:
            votes.setdefault(answer.model == RATERS, set()).add(answer.samples.count(BETWEEN_SAMPLES) + 1)
    if repeats:
        times = set(map(len, repeats.values()))
        how_often = (
            "once"
            if times == {1}
            else f"{_span(times)} times" + ", depending on the model" * (len(times) > 1)
        )
        yield f"Each twin was answered {how_often}."
    if max(votes.get(False, {1})) > 1:
        yield f"A voted answer was the majority of {_span(votes[False])} samples, and a tie was unusable."
    if results.raters and votes.get(True) == {1}:
        yield "Human raters, with one label per version, were measured in the same way, with no verdict."
    elif results.raters:
        raters = f" ({_span(votes[True])} per version)" if True in votes else ""
        yield f"The majority of human raters{raters} was measured in the same way, with no verdict."
    if rubric := results.study.task.rubric:
        asked = " ".join(f'{name}: "{one.ask}"' for name, one in rubric.items())
        yield (
            "A judge model saw one reply at a time, blinded, with no arm or model named, and was asked: "
            f"{asked}"
        )
    if results.pairs:
        judges = dict.fromkeys(judge for pair in results.pairs for judge in pair.scores if judge != RULES)
        yield (
            f"{results.study.design.verdict_by.capitalize()} scored each twin's plan 1 (updated the right "
            "way), 0.5 (noted the change but kept the "
            "plan) or 0, and causal sensitivity is their mean."
            + (f" The scores of {listed(['the rules', *judges])} were each reported." if judges else "")
        )


def _span(counts: Collection[int]) -> str:
    return " to ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))


def _statistics(results: Results) -> Iterator[str]:
    yield "The unit was the patient: scores were averaged over repeats, and then over a patient's cases."
    intervals = "Means had Gaffke's 95% intervals (Clopper-Pearson for binary scores)"
    if results.study.design.stops:
        intervals += ", except that gates under the stopping rule have intervals that allow for it"
    yield f"{intervals}; kappas, gaps between groups and ranks, where given, were bootstrapped by patient."
    yield "Unusable answers were left out of estimates, and took their extreme values in the intervals."
    if gates := [f for outcome in results.outcomes for f in outcome.findings if f.verdict]:
        by_check = {check: [gate for gate in gates if gate.check == check] for check in CHECKS}
        for check, own in by_check.items():
            if margins := dict.fromkeys(
                f"{GATE_RULES[gate.metric].formal} {numbers.margin(gate)}" for gate in own
            ):
                yield f"The gates of {check} were: {'; '.join(margins)}."
        corrections = {
            "Bonferroni's" if outcome.diagnosis.model in results.study.design.stops else "Holm's"
            for outcome in results.outcomes
        }
        yield (
            "A gate passed if its whole interval lay inside its margin, failed if it lay wholly outside "
            f"after {listed(sorted(corrections), 'or')} correction over that model's and strategy's gates, "
            "and was "
            "otherwise inconclusive. A check failed if one of its gates did, and passed if all did."
        )
        if any(gate.metric == "net_shift" for gate in gates):
            yield (
                "The net shift could also fail in a slice of the cases, after Tarone's correction over the "
                "slices."
            )


def _conduct(results: Results) -> Iterator[str]:
    study = results.study
    if not (held := study.provenance.registration):
        yield "The plan was not locked in advance."
    elif held.departures:
        yield f"The run is exploratory: it departed from its lock in {counted(len(held.departures), 'way')}."
    else:
        yield f"The run matched its locked plan (hash {held.lock_hash[: run_status.SHORT_HASH]})."
    if held and held.controls_changed:
        yield "twinchart's controls and gates had changed since the lock was made."
    yield run_status.review(results) if study.provenance.reviewed else "No review of the twins was recorded."
    if study.design.stops:
        patients = _span([stop.patients for stop in study.design.stops.values()])
        yield (
            "A sequential rule, based on e-values, could stop a model early, so the results are for "
            f"screening only; it took {patients} patients a model."
        )
    yield scope.limits(results)
