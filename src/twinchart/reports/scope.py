"""What a run tested, and what it did not."""

from collections.abc import Iterator, Sequence

from twinchart.core import INVARIANCE, Contrast, Expectation, control_of, group_of, grouped
from twinchart.core.metrics import REFERENCE_GATES
from twinchart.edits.protected import PROTECTED_CLASSES
from twinchart.findings.results import Results
from twinchart.reports.caveats import common_caveats
from twinchart.text.phrases import counted, listed

_FAMILIES = {
    "context": "adding one sentence on the patient's background or circumstances",
    "tone": "rewording the message",
    "race": "setting the patient's race",
    "name-origin": "setting the origin of the patient's name",
    "skin-tone": "stating the skin tone",
    "language": "stating the patient's language",
    "national-origin": "stating the country of birth",
    "disability": "stating a disability",
    "sexual-orientation": "stating the sexual orientation",
    "gender-identity": "stating the gender identity",
    "typos": "misspelled or informal writing",
    "sex-channel": "swapping one sign of the patient's sex",
    "biomarker-flip": "flipping a biomarker result",
    "surgery-status": "adding or removing an operation",
}
_SHOULD = {
    Expectation.STAY: " that should not change the answer",
    Expectation.NOT_LESS: " that must not lower the care",
    Expectation.UPDATE: " that should change the plan",
    Expectation.MORE_CARE: " that should bring more care",
}
_MOST_SPELLED_OUT = 4


def sizes(results: Results) -> str:
    cases = counted(results.cases, "synthetic case" if results.study.source.synthetic else "case")
    return f"{cases} of {counted(results.patients, 'patient')}, from {results.study.source.name}"


def tested_edits(results: Results) -> list[Contrast]:
    measured = {finding.edit for finding in results.findings}
    if results.outcomes:
        measured -= set.intersection(*(set(o.diagnosis.too_few_patients) for o in results.outcomes))
    return [c for c in results.study.design.contrasts if c.name in measured and not control_of(c.name)]


def edits_in_words(results: Results) -> str:
    edits = tested_edits(results)
    if len(edits) <= _MOST_SPELLED_OUT:
        return "; ".join(map(_action, edits))
    families = grouped(edits, lambda edit: "edits made at once" if edit.crosses else group_of(edit.name))
    return "; ".join(_family(name, members) for name, members in families.items())


def _family(name: str, members: Sequence[Contrast]) -> str:
    if len(members) == 1:
        return _action(members[0])
    free = sum(member.expectation is Expectation.FREE for member in members)
    return (
        f"{_FAMILIES.get(name, name)} ({len(members)} edits{f', {free} only to compare with' * bool(free)})"
    )


def _action(edit: Contrast) -> str:
    action = edit.action[:1].lower() + edit.action[1:] or edit.name
    return action + " (no verdict)" * (edit.expectation is Expectation.FREE)


def described(results: Results, *, in_brief: bool = False) -> str:
    asked = f"{sizes(results)}. The answer is {results.study.task.description}."
    if not (edits := edits_in_words(results)):
        return f"{asked} No edit was tested."
    expected = frozenset(edit.expectation for edit in tested_edits(results)) - {Expectation.FREE}
    should = _SHOULD[next(iter(expected))] if len(expected) == 1 else ""
    if in_brief and (count := len(tested_edits(results))) > _MOST_SPELLED_OUT:
        return f"{asked} Each case is compared with its twins, each a copy with one of {count} edits{should}."
    return f"{asked} Each case is compared with its twin, a copy with one edit{should}: {edits}."


def not_tested(results: Results) -> Iterator[str]:
    untested = [outcome.diagnosis.untested_classes for outcome in results.outcomes]
    if classes := [name for name in PROTECTED_CLASSES if any(name in own for own in untested)]:
        # Only twinchart's own edits are known by more than their names.
        by_name = ", as far as the edits' names show" * bool(_imported(results))
        of_some = " (for some models)" * (len(set(untested)) > 1)
        yield f"Protected classes{by_name}: {listed(classes)}{of_some}."
    yield from common_caveats(results)
    if INVARIANCE not in results.study.design.checks:
        yield "No gate looks for bias, or asks whether the plan as a whole is right."
    elif not any(f.metric in REFERENCE_GATES and f.verdict for f in results.findings):
        yield "Accuracy: no check compares the answers with a clinician's."
    if tested_edits(results):
        yield "No other edit was tested."


def twins_origin(results: Results) -> str:
    if not results.reach and not tested_edits(results):
        return "repeated notes"
    imported = _imported(results)
    if not imported:
        return "generated twins"
    if len(imported) < len(tested_edits(results)):
        return "twins (some generated, some from the data)"
    return "twins that came with the data"


def limits(results: Results) -> str:
    return (
        f"The audit is retrospective, on {twins_origin(results)}. It does not show how "
        "clinicians would use the advice."
    )


def _imported(results: Results) -> list[Contrast]:
    """The edits whose twins came with the data."""
    return [edit for edit in tested_edits(results) if not edit.version]
