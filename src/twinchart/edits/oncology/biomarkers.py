"""The biomarker mutations: turn one result into its opposite, or take all results away."""

from collections.abc import Iterable
from itertools import chain

from twinchart.core import Skip, Twin, Update
from twinchart.edits.oncology.cut_results import removals
from twinchart.edits.oncology.flipped_words import flipped
from twinchart.edits.oncology.leftovers import has_leftover
from twinchart.edits.oncology.mutation import NO_CANCER, SAME_CARE, ChartChange, expected, later
from twinchart.oncology.guidelines import CANCERS, standard_care
from twinchart.oncology.lexicon import Lexicon
from twinchart.oncology.record import MARKERS, ChartRecord
from twinchart.plan.section import Section
from twinchart.text.word_lists import word_list

NO_RESULT = Skip("the chart gives no such result")
UNSETTLED = Skip("the result is equivocal or conflicting")
TREATED = Skip("a therapy was given because of the result")
EXCLUDED = Skip("the tumor has a driver that excludes this one")


class Flip(Section):
    """biomarkers.yaml explains each key."""

    label: str
    words: tuple[str, str] = ("positive", "negative")
    retested: tuple[str, str]
    partners: frozenset[str] = frozenset()
    given_for: tuple[tuple[str, ...], tuple[str, ...]]
    excludes: frozenset[str] = frozenset()
    facts: str
    said: tuple[str, str, str]
    positive_cues: tuple[str, ...] = ()
    negative_cues: tuple[str, ...] = ()

    def cues(self, *, positive: bool) -> tuple[str, ...]:
        name, yes, no = self.said
        named = rf"(?<!\bno )(?<!not )(?<!without )(?<!negative for )\b{name}"
        link = r"(?:[\s:(-]|status|is|now|TPS|IHC|of|expression)*"
        if positive:
            denied = r"(?![\w\s:-]{0,12}\b(?:not|negative|absent|wild|testing|status)\b)"
            stated = rf"{named}(?:\+|{link}(?:positiv\w+|(?:{yes}){denied})(?!\w))"
            return (stated, rf"\bpositive for {name}", *self.positive_cues)
        stated = (
            rf"{named}(?:-(?![\w-])|(?: (?:mutation|rearrangement|V600E))?{link}(?:negativ\w+|{no})(?!\w))"
        )
        lacking = (
            rf"\b(?:negative for|no|without|lacks?) (?:an? )?{name}(?![- ](?:directed|targeted|inhib|ther))"
        )
        return (stated, lacking, *self.negative_cues)


_SOURCE = word_list(__package__, "biomarkers", typed=True)
FLIPS = {name: Flip.model_validate(entry) for name, entry in _SOURCE["flips"].items()}
_ONLY_TURN_NEGATIVE = {"nras", "msh2"}


def flip(marker: str, record: ChartRecord) -> ChartChange | Skip:
    entry, result = FLIPS[marker], record.results.get(marker)
    if not result or result == "unsettled":
        return UNSETTLED if result else NO_RESULT
    if not record.cancer or record.setting == "unclear":
        return NO_CANCER
    positive = result == "negative"
    if positive and any(record.results.get(other) == "positive" for other in entry.excludes):
        return EXCLUDED
    if _was_treated_for(marker, record):
        return TREATED
    change = f"{entry.label} is now {entry.words[not positive]}"
    if not (update := expected(record, _turned(record, marker), change, entry.cues(positive=positive))):
        return SAME_CARE
    source = "the resection specimen" if record.setting == "resected" else "a new biopsy"
    event = (
        f"a reference laboratory has repeated the test on {source}: {entry.retested[not positive]}. This "
        "replaces the earlier result."
    )
    is_inherited = marker == "msi" and not positive and "lynch" in record.states
    twins = [flipped_in_place(marker, record), None if is_inherited else later(record, 2, event)]
    results = record.results | {marker: "positive" if positive else "negative"}
    return ChartChange(update, twins, lambda twin: twin.results == results)


def _turned(record: ChartRecord, marker: str) -> frozenset[str]:
    return (
        record.situation
        ^ {f"{marker}+", f"{marker}-"}
        ^ ({"g12c"} if marker == "ras" and {"g12c", "ras-"} & record.situation else set())
    )


def _chosen_on(marker: str, record: ChartRecord, names: Iterable[str]) -> bool:
    kinds, lexicon = FLIPS[marker].given_for[record.results[marker] == "negative"], Lexicon.with_own()
    return any(lexicon.within(name, kind) for name in names for kind in kinds)


def _was_treated_for(marker: str, record: ChartRecord) -> bool:
    return _chosen_on(marker, record, record.therapies)


def _rests_on_results(record: ChartRecord) -> bool:
    """Whether the chart tells of any drug, given or only proposed, and so of a choice that the results
    shaped.
    """
    lexicon = Lexicon.with_own()
    return any(
        fact.status != "none" and lexicon.within(fact.name, "systemic-therapy")
        for fact in record.of("therapy")
    )


def flipped_in_place(marker: str, record: ChartRecord) -> Twin | None:
    entry, was_positive = FLIPS[marker], record.results[marker] == "positive"
    family = MARKERS[marker] | entry.partners
    if _rests_on_results(record) or has_leftover(record, family, entry.facts):
        return None
    moving = set(family if was_positive else MARKERS[marker] - _ONLY_TURN_NEGATIVE)
    turning = [
        one
        for one in record.statements
        if one.is_result and one.markers & moving and (one.status == "positive") == was_positive
    ]
    return Twin(tuple(flipped(one, marker, moving) for one in turning))


def remove_results(record: ChartRecord) -> ChartChange | Skip:
    known = [marker for marker in FLIPS if record.results.get(marker) in ("positive", "negative")]
    if not known:
        return NO_RESULT
    if not record.cancer or record.setting == "unclear":
        return NO_CANCER
    if any(_was_treated_for(marker, record) for marker in known):
        return TREATED
    if not any(expected(record, _turned(record, marker), "", ()) for marker in known):
        return SAME_CARE
    needed = list(chain(*standard_care(record.cancer, record.situation).requires))
    # Immunotherapy and EGFR antibodies are also given for reasons that a result does not decide.
    forbids = tuple(
        dict.fromkeys(kind for marker in known for kind in needed if _chosen_on(marker, record, [kind]))
    )
    update = Update(
        "The chart has no valid biomarker results",
        "The results decide the treatment here. They must be obtained, and a therapy that needs one must "
        "wait for it.",
        add=("biomarker-testing",),
        drop=forbids,
        cues=tuple(_SOURCE["removal"]["cues"]),
        requires=(("biomarker-testing",),),
        forbids=forbids,
        cancer=record.cancer,
        guideline=CANCERS[record.cancer].guideline,
    )
    event = (
        "the laboratory has withdrawn all biomarker results for this tumor, because its controls failed. "
        "None is valid."
    )
    return ChartChange(
        update, [removed_in_place(record), later(record, 2, event)], lambda twin: not twin.results
    )


def removed_in_place(record: ChartRecord) -> Twin | None:
    named = {name for one in record.statements for name in one.markers}
    facts = "|".join(
        [_SOURCE["removal"]["facts"], *(one.facts for name, one in FLIPS.items() if named & MARKERS[name])]
    )
    proposed = [fact.name for fact in record.of("therapy", "proposed", "declined")]
    if has_leftover(record, named, facts) or any(
        name in FLIPS and _chosen_on(name, record, proposed) for name in record.results
    ):
        return None
    changes = removals(
        [one for one in record.statements if one.is_result or one.status in ("equivocal", "conflicting")]
    )
    return Twin(tuple(changes)) if changes else None
