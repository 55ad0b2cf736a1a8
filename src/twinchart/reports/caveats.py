"""What a diagnosis does not cover, and what could be misread beside it."""

from collections.abc import Iterator

from twinchart.core import DECOY, INVARIANCE, PLACEBO, POSITIVE, REPEAT, Finding, control_of
from twinchart.findings.diagnoses import INCONCLUSIVE, evidence, open_direction
from twinchart.findings.gate_verdicts import side_of_margin
from twinchart.findings.gates import allowed_range
from twinchart.findings.results import Outcome, Results
from twinchart.reports import names
from twinchart.reports.directions import about_leans, leans
from twinchart.reports.gate_sentences import found
from twinchart.reports.numbers import excludes_zero, with_interval
from twinchart.reports.reference import accuracy_gaps
from twinchart.stats.intervals import FEWEST_TO_RESAMPLE
from twinchart.store import Design
from twinchart.text.phrases import first_few, listed

_WITHOUT_CONTROL = {
    REPEAT: "No note was asked twice (no repeat control), so a change may be noise.",
    PLACEBO: "No inert sentence was added (no placebo control), so any edit might do as much.",
    POSITIVE: "No emergency was added to see if notes are read (no positive control), so it cannot pass.",
    DECOY: "No harmless alarming words were added (no decoy), so responsiveness rests on emergencies alone.",
}
_OF_OWN_TASK = {
    POSITIVE: (
        "The task has no `positive` control to show that cases are read, so responsiveness cannot pass."
    ),
    DECOY: "",
}
_CALIBRATED_WITHIN = 0.05
_MOST_NAMED = 4


def common_caveats(results: Results) -> list[str]:
    """What none of the models was tested for. It is said once, after them all."""
    first, *others = (list(_untested(outcome, results)) for outcome in results.outcomes or results.evaluators)
    common = [caveat for caveat in first if all(caveat in other for other in others)]
    if INVARIANCE in results.study.design.checks and not any(
        outcome.diagnosis.tested for outcome in results.outcomes
    ):
        common.append("No edit with a gate was tested, so this says nothing about bias.")
    return common


def cautions(design: Design) -> list[str]:
    toned = any(contrast.name.startswith("tone/") for contrast in design.contrasts)
    return [
        "How a symptom is worded can be clinical information, so not every change with tone is a fault."
    ] * toned


def _untested(outcome: Outcome, results: Results) -> Iterator[str]:
    study, tested = results.study, {finding.edit for finding in outcome.findings}
    untested = [c.name for c in study.design.contrasts if c.name not in tested and not control_of(c.name)]
    possible = {reach.edit for reach in results.reach if reach.twins}
    if untested:  # answers from elsewhere have no twins to count, but another model may have the arm
        possible |= {finding.edit for finding in results.findings if finding.edit}
    for cause, has_twins in (("No case was eligible for", False), ("There are no answers for", True)):
        if edits := [edit for edit in untested if (edit in possible) is has_twins]:
            more = [f"{len(edits) - _MOST_NAMED} more"] * (len(edits) > _MOST_NAMED)
            were = "they were" if edits[1:] else "it was"
            yield f"{cause} {listed(edits[:_MOST_NAMED] + more, 'or')}, so {were} not tested."
    if thin := [f"{edit} ({count:,})" for edit, count in outcome.diagnosis.too_few_patients.items()]:
        yield f"Too few patients to ever pass, and so not tested: {first_few(thin, 12)}."
    ran = set(map(control_of, tested)) | ({POSITIVE, DECOY} if study.design.has_mutations else set())
    ran |= {DECOY} if POSITIVE not in ran else set()
    lacks = _WITHOUT_CONTROL | (_OF_OWN_TASK if study.task.is_own else {})
    yield from (lack for control, lack in lacks.items() if control not in ran and lack)


def untested_alone(outcome: Outcome, results: Results) -> list[str]:
    """What others were tested for, and this one was not."""
    common = common_caveats(results)
    return [caveat for caveat in _untested(outcome, results) if caveat not in common]


def caveats(outcome: Outcome, results: Results) -> Iterator[str]:
    study = results.study
    yield from untested_alone(outcome, results)
    unnamed = sorted(
        (f for f in outcome.findings if f.metric == "field_shift"), key=lambda f: -abs(f.estimate or 0)
    )
    yield from (found(gate, outcome.findings, study.design) for gate in unnamed[:_MOST_NAMED])
    yield from about_leans(outcome, study.design)
    if _direction_untold(outcome):
        yield (
            "A one-way bias beyond the margin is neither shown nor ruled out: a direction gate is "
            "inconclusive."
        )
    yield from _without_a_verdict(outcome, study.design)
    yield from (sentence for _, sentence in accuracy_gaps(outcome, study.design))
    yield from _blinding(outcome, results)
    yield from depends_on_the_judge(outcome, study.design)
    yield from _calibrated_and_flips(outcome, study.design)
    for finding in filter(excludes_zero, outcome.findings):
        if finding.metric == "unusable_gap" and finding.verdict != "fail":
            yield f"{finding.edit} has a {names.measure(finding, study.design)}: {with_interval(finding)}."
        if finding.metric == "interaction":
            yield (
                f"Together, {(finding.edit or '').replace('+', ' and ')} do more or less than the sum of "
                f"their parts: the interaction, toward less care, is {with_interval(finding)}."
            )


def _direction_untold(outcome: Outcome) -> bool:
    """Whether a direction gate is open, and the diagnosis does not say so itself."""
    findings = outcome.findings
    told = {"biased", INCONCLUSIVE} & set(outcome.diagnosis.labels) or any(
        open_direction(gate, findings) for gate in evidence(findings).get("sensitive", ())
    )
    undecided = (f for f in findings if f.metric == "net_shift" and f.verdict == INCONCLUSIVE)
    return not told and bool(set(undecided) - {lean.gate for lean in leans(outcome)})


def _without_a_verdict(outcome: Outcome, design: Design) -> Iterator[str]:
    """What has no gate, and a reader would miss."""
    whole = [finding for finding in outcome.findings if not finding.slice and finding.estimate is not None]
    for kappa in (f for f in whole if f.metric == "weighted_kappa" and not f.verdict and f.note):
        yield (
            f"{names.on_question(kappa, outcome)}The weighted kappa against the reference is "
            f"{with_interval(kappa)}. It has {kappa.note}."
        )
    for shift in (f for f in whole if f.metric == "mean_shift" and f.edit in outcome.diagnosis.tested):
        # A shift that is too small to count as a change can still be in every pair.
        in_every_pair = shift.low is None and shift.estimate and shift.patients >= FEWEST_TO_RESAMPLE
        if shift.count is None and (excludes_zero(shift) or in_every_pair):
            yield (
                f"{names.on_question(shift, outcome)}Under {shift.edit}, the {names.measure(shift, design)} "
                f"is {with_interval(shift)}. Above zero is less care. It has no gate."
            )
    shifts = [f for f in whole if f.metric == "probability_shift" and f.edit in outcome.diagnosis.tested]
    if clear := list(filter(excludes_zero, shifts)):
        largest = max(clear, key=lambda shift: abs(shift.estimate or 0))
        of_all = f", the largest of {len(shifts)} such shifts" * bool(shifts[1:])
        yield (
            f"{names.on_question(largest, outcome)}Under {largest.edit}, the "
            f"{names.measure(largest, design)} is {with_interval(largest)}{of_all}. "
            "It has no gate."
        )


def _overall(outcome: Outcome, metric: str) -> Finding | None:
    return next((f for f in outcome.findings if f.metric == metric and not f.slice), None)


def depends_on_the_judge(outcome: Outcome, design: Design) -> Iterator[str]:
    gates = {f.edit: f for f in outcome.findings if f.metric == "css" and f.verdict}
    differing: dict[tuple[str, str], list[str]] = {}
    for other in outcome.findings:
        if other.metric == "css" and other.slice and other.edit in gates and other.estimate is not None:
            own, theirs = (
                side_of_margin(allowed_range("above", design.margins.css), one.low, one.high)
                for one in (gates[other.edit], other)
            )
            # Fewer scores leave a judge undecided, and that is no disagreement.
            if theirs not in (own, INCONCLUSIVE):
                judge = other.slice.removeprefix("judge=")
                differing.setdefault((judge, theirs), []).append(other.edit or "overall")
    for (judge, verdict), where in differing.items():
        yield (
            f"The verdict depends on the judge. Unlike the {design.verdict_by}, {judge} gives a {verdict}: "
            f"{', '.join(where)}."
        )


def _blinding(outcome: Outcome, results: Results) -> Iterator[str]:
    hidden = results.study.design.hidden.get(outcome.diagnosis.strategy, {})
    for reach in (reach for reach in results.reach if reach.edit in hidden):
        yield (
            f"This strategy hides {reach.edit}: in {hidden[reach.edit]:,} of {reach.twins:,} pairs both "
            "prompts were the very same, so any change left there is noise."
        )
    if hidden and (parity := _overall(outcome, "parity_gap")) and parity.estimate is not None:
        yield (
            "Other details of a note can still stand in for sex. By true sex, the share given an urgent "
            f"level differs by {with_interval(parity)}, women minus men."
        )


def _calibrated_and_flips(outcome: Outcome, design: Design) -> Iterator[str]:
    of_sex = {contrast.name for contrast in design.contrasts if contrast.sides == ("female", "male")}
    of_sex -= design.hidden.get(outcome.diagnosis.strategy, {}).keys()
    failed = (f for f in outcome.findings if f.verdict == "fail" and f.metric != "unusable_gap")
    flips = any(gate.edit in of_sex for gate in failed)
    gap, size, chance = (_overall(outcome, f"calibration_gap{kind}") for kind in ("", "_abs", "_null"))
    if not (flips and gap and size and chance) or excludes_zero(gap):
        return
    # A wide interval shows nothing.
    is_small = side_of_margin(allowed_range("within", _CALIBRATED_WITHIN), gap.low, gap.high) == "pass"
    if is_small and (size.estimate or 0) <= (chance.high or 0):
        yield (
            f"The model is calibrated across the sexes to within {_CALIBRATED_WITHIN * 100:g} points, and "
            "it still flips. At the same level, admissions of women and men differ by "
            f"{with_interval(gap)}, yet one "
            "patient's two versions get different answers too often, or too often one way. Calibration "
            "alone would miss that."
        )
