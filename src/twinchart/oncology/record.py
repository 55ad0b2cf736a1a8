"""The one dated record of a chart's facts, and the situation that they add up to."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from twinchart.core import Case
from twinchart.oncology.cancer import cancer_of, is_of_an_old_cancer
from twinchart.oncology.extent import extent_facts
from twinchart.oncology.facts import Fact
from twinchart.oncology.guidelines import CANCERS
from twinchart.oncology.lexicon import Lexicon
from twinchart.oncology.marker_statements import MarkerStatement, section_statements
from twinchart.oncology.notes import Note, notes_of, sentences_of
from twinchart.oncology.treatment_history import GIVEN, history_facts
from twinchart.text.prose import words

SETTINGS = frozenset(
    {
        "unstaged",
        "localized",
        "unresectable",
        "resected",
        "surveillance",
        "metastatic",
        "progressed",
        "unclear",
    }
)
MARKERS = {
    "her2": frozenset({"her2", "triple"}),
    "er": frozenset({"er", "hr", "triple"}),
    "pdl1": frozenset({"pdl1"}),
    "egfr": frozenset({"egfr"}),
    "alk": frozenset({"alk"}),
    "ras": frozenset({"kras", "nras", "ras"}),
    "braf": frozenset({"braf"}),
    "msi": frozenset({"msi", "mmr", "stable", "unstable", "mlh1", "msh2"}),
    "driver": frozenset({"driver"}),
}
"""The names by which a statement can give each marker's result."""

_PARTS = {"kras", "nras", "mlh1", "msh2", "driver"}
"""One of these may be negative in a tumor that is positive."""
_HYBRIDIZED = re.compile(r"ISH\b|hybridi|amplifi|ratio", re.IGNORECASE)
_VERDICT_NEXT = re.compile(
    r"(?i)[\s.:]+(?:(?P<negative>negative|zero or 1\+|0 ?%)|(?P<positive>positive|3\+))(?=\s*(?:[.(]|$))"
)
_WITHDRAWN = re.compile(r"(?i)withdr\w+ (?:all|the) (?:\w+ )?(?:biomarker|molecular|receptor) results")
_REPORT = words(
    r"gross(?= desc| exam|[.:])|macroscop\w+|frozen section|formalin|cassettes?|specimen(?: type|s? "
    r"(?:submitted|received))"
    r"|histologic type|final (?:\w+ )?diagnos[ie]s|sample (?:type|preparation)|type of procedure|part \w "
    r"?:|tumou?r-free"
    r"|diagnos[ie]s\W[^\n]{0,30}(?:resect|preparation)\w*|histopathological|microscopic|macroscopy"
    r"|nottingham grade|pathology report|forming a|tumou?r classification|product of"
    r"|\A\W*(?:\w{0,4}al )?diagnosis\b(?![^.]*stage)|pathologic(?:al)? "
    r"(?:staging|interpretation)"
)
_OF_A_PATIENT = words(r"ecog|performance status|board|clinic|referred|presents?|pmh")
_MONTHS_TO_SURVEILLANCE = 4


@dataclass(frozen=True)
class ChartRecord:
    case: Case
    cancer: str | None
    is_report: bool
    """It is a pathologist's report and nothing else."""
    notes: Sequence[Note]
    statements: Sequence[MarkerStatement]
    """Every mention of a biomarker."""
    facts: Sequence[Fact]
    """Earliest first."""

    def of(self, kind: str, *statuses: str) -> list[Fact]:
        return [
            fact for fact in self.facts if fact.kind == kind and (not statuses or fact.status in statuses)
        ]

    @cached_property
    def states(self) -> frozenset[str]:
        return frozenset(fact.name for fact in self.of("state"))

    @cached_property
    def stage(self) -> dict[str, str]:
        """The latest `group`, `T` and `N`, where the chart gives them."""
        stage = {fact.name: fact.status for fact in self.of("stage")}
        if "nodes" in stage and stage.get("N", "0") == "0":
            stage.setdefault("N", "1")
        if sizes := [float(fact.status) for fact in self.of("stage") if fact.name == "cm"]:
            by_size = CANCERS[self.cancer].sizes if self.cancer else ()
            stage |= (
                {"T": str(1 + sum(sizes[0] > limit for limit in by_size))}
                if by_size and "T" not in stage
                else {}
            )
        return stage

    @cached_property
    def group(self) -> str:
        """I, II or III, as stated or as T and N give it."""
        if stated := self.stage.get("group"):
            return stated.rstrip("ABC123")
        categories = f"T{self.stage.get('T', '')}N{self.stage.get('N', '')}"
        groups = CANCERS[self.cancer].stages if self.cancer else {}
        return next((group for fits, group in groups.items() if re.fullmatch(fits, categories)), "")

    @cached_property
    def spread(self) -> str:
        """`proven`, `likely`, `doubtful`, `none`, or empty. A later note can settle all but the first."""
        local = CANCERS[self.cancer].local_stage_4 if self.cancer else ()
        facts = [fact for fact in self.of("spread") if fact.name not in local]
        if any(fact.status == "proven" for fact in facts):
            return "proven"
        latest = {fact.status for fact in facts if fact.order == facts[-1].order}
        if "none" in latest and "likely" not in latest:
            return "none"
        return next(
            (status for status in ("likely", "doubtful") if any(f.status == status for f in facts)), ""
        )

    @cached_property
    def is_resected(self) -> bool:
        told = self.of("operation", "finished") or self.states & {
            "adjuvant current",
            "adjuvant finished",
            "adjuvant failed",
        }
        is_ahead = self.states & {"resectable", "borderline"} or self.of("operation", "proposed", "declined")
        is_told = bool(told or (self.of("operation", "named") and not is_ahead))
        has_specimen = self.is_report and not re.search(
            r"(?i)\b(?:core|needle|endoscopic) biops", self.case.text[:300]
        )
        return (
            (is_told or has_specimen)
            and not self.of("operation", "abandoned")
            and "tumor-left" not in self.states
        )

    @cached_property
    def therapies(self) -> dict[str, Fact]:
        """Those that were given, each as it was last heard of."""
        given: dict[str, Fact] = {}
        under_way = max((fact.order for fact in self.of("state") if fact.name == "on-treatment"), default=-1)
        proposed = [fact for fact in self.of("therapy", "proposed") if fact.order < under_way]
        begun = [fact._replace(status="current") for fact in proposed if fact.order == proposed[-1].order]
        for fact in self.of("therapy", *GIVEN) or begun:
            known = given.get(fact.name)
            if not known or (
                known.status != "failed" and (fact.order > known.order or fact.status != "finished")
            ):
                given[fact.name] = fact
        latest = max((fact.order for fact in given.values() if fact.status == "current"), default=0)
        progressed = max((fact.order for fact in self.of("progression")), default=-1)
        first_heard = {fact.name: fact.order for fact in reversed(self.of("therapy", *GIVEN))}
        has_named_failure = any(fact.status == "failed" for fact in given.values())
        operated = min((fact.order for fact in self.of("operation", "finished")), default=-1)
        for name, fact in given.items():
            if fact.status == "current" and fact.order < max(latest, operated):
                given[name] = fact._replace(status="finished")
            elif fact.status == "current" and progressed >= first_heard.get(name, 0) + has_named_failure:
                given[name] = fact._replace(status="failed")
        return given

    def drugs(self, *statuses: str) -> list[str]:
        """A class is left out where one of its members is named."""
        lexicon = Lexicon.with_own()
        names = [
            n
            for n, fact in self.therapies.items()
            if fact.status in statuses and lexicon.within(n, "systemic-therapy")
        ]
        return [name for name in names if not any(name in lexicon.lineage(other)[1:] for other in names)]

    @cached_property
    def results(self) -> dict[str, str]:
        """By marker: `positive`, `negative` or `unsettled`. The latest wins."""
        results: dict[str, str] = {}
        in_doubt: set[str] = set()
        for fact in self.of("result"):
            # An addendum that disagrees may be of another tumor, as in bilateral cancer.
            is_at_odds = fact.order % 2 and {fact.status, results.get(fact.name)} == {"positive", "negative"}
            in_doubt = (
                in_doubt | {fact.name}
                if is_at_odds
                else in_doubt
                if fact.order % 2
                else in_doubt - {fact.name}
            )
            status = "unsettled" if fact.name in in_doubt else fact.status
            results = {} if fact.status == "withdrawn" else results | {fact.name: status}
        return results

    @cached_property
    def setting(self) -> str:
        states, has_progressed = self.states, bool(self.of("progression"))
        if "end-of-life" in states or ("in-situ" in states and "invasive" not in states):
            return "unclear"
        if has_progressed and self.drugs("failed"):
            return "progressed"
        if self.spread in ("proven", "likely"):
            return (
                "progressed"
                if has_progressed and self.drugs("finished") and not self.is_resected
                else "metastatic"
            )
        if has_progressed:
            return "unclear"
        is_on_treatment = any(fact.status == "current" for fact in self.therapies.values())
        ended = [
            fact.months_ago or 0 for fact in (*self.therapies.values(), *self.of("operation", "finished"))
        ]
        is_over = (
            states & {"surveillance", "adjuvant finished"} or max(ended, default=0) >= _MONTHS_TO_SURVEILLANCE
        )
        if ended and is_over and not is_on_treatment and "tumor-left" not in states:
            return "surveillance"
        return "resected" if self.is_resected else self._unresected_setting()

    def _unresected_setting(self) -> str:
        cancer, states = CANCERS[self.cancer] if self.cancer else None, self.states
        beyond = cancer and re.search(
            cancer.not_operable, " ".join((*(f"{k}{v}" for k, v in self.stage.items()), *states))
        )
        is_irradiated = "radiation" in self.therapies and self.cancer in (
            "lung",
            "prostate",
            "head-and-neck",
            "bladder",
        )
        is_for_surgery = states & {"resectable", "neoadjuvant"} or self.of("operation", "proposed")
        if "tumor-left" in states:
            return "localized"
        if states & {"unresectable", "unfit", "definitive"} or self.of("operation", "declined", "abandoned"):
            return "unresectable"
        if not is_for_surgery and (beyond or is_irradiated):
            return "unresectable"
        is_local = self.stage or self.spread == "none" or states & {"local", "locally-advanced", "borderline"}
        return "localized" if (is_for_surgery or is_local) and self.spread != "doubtful" else "unstaged"

    @cached_property
    def situation(self) -> frozenset[str]:
        """All that guidelines.yaml can ask about."""
        stage = self.stage
        signs = {"positive": "+", "negative": "-"}
        is_node_negative = stage.get("N") == "0"
        is_ia = stage.get("group", "").startswith("IA") or (
            stage.get("T", "")[:1] == "1" and is_node_negative
        )
        facts = {
            self.setting: True,
            f"stage-{len(self.group)}": bool(self.group),
            "stage-1a": is_ia,
            "tiny": stage.get("T") in ("1mi", "1a") and is_node_negative,
            "node+": stage.get("N", "0") != "0" or (self.cancer == "colorectal" and self.group == "III"),
            "t4": stage.get("T", "")[:1] == "4",
            "t3": stage.get("T", "")[:1] == "3",
            "t2": stage.get("T", "")[:1] == "2",
            "g12c": self.results.get("ras") == "positive" and "G12C" in self.case.text,
            "insensitive-egfr": bool(re.search(r"(?i)ex(?:on)? ?20 ?ins", self.case.text)),
        }
        spoken_of = {name for one in self.statements if one.status != "pending" for name in one.markers}
        facts |= {f"{marker}?": not names & spoken_of for marker, names in MARKERS.items()}
        results = (marker + signs[status] for marker, status in self.results.items() if status in signs)
        return frozenset(
            (*(name for name, holds in facts.items() if holds), *results, *(self.states - SETTINGS))
        )

    def described(self) -> list[str]:
        """A line for the whole, and one for each fact."""
        lines = (
            " ".join(
                filter(None, (fact.day, f"{fact.kind}:", fact.name * (fact.name != fact.kind), fact.status))
            )
            for fact in self.facts
            if fact.kind != "state"
        )
        return [f"cancer: {self.cancer or 'not recognized'}; setting: {self.setting}", *dict.fromkeys(lines)]


def read_chart(case: Case) -> ChartRecord:
    return _read_chart(case.id, tuple(case.sections.items()))


@lru_cache(maxsize=64)
def _read_chart(id: str, sections: tuple[tuple[str, str], ...]) -> ChartRecord:
    case = Case(id, id, dict(sections))
    notes, cancer = notes_of(case), cancer_of(case)
    first = notes[0].text if len(sections) == 1 and not notes[0].day else ""
    is_report = bool(_REPORT.search(first)) and (len(first) > 1500 or not _OF_A_PATIENT.search(first))
    facts, found = [], []
    for note in sorted(notes, key=lambda note: note.order):
        is_scanned = is_report and not note.text.startswith("Update")
        own = [
            one
            for one in section_statements(note.section, case.sections[note.section])
            if 0 <= one.start - note.start < len(note.text)
        ]
        found += own
        told = (*_note_facts(note._replace(order=0), cancer, is_scanned), *_results(own, note.text))
        facts += [fact._replace(order=note.order, day=note.day) for fact in told]
    treated = min(
        (fact.order for fact in facts if fact.kind == "therapy" and fact.status in GIVEN), default=math.inf
    )
    facts = [fact for fact in facts if fact.name != "growth" or fact.order >= treated] + _new_spread(facts)
    is_other = any(fact.name == "other-disease" for fact in facts)
    return ChartRecord(case, None if is_other else cancer, is_report, notes, found, facts)


@lru_cache(maxsize=4096)
def _note_facts(note: Note, cancer: str | None, is_report: bool) -> tuple[Fact, ...]:
    label = "" if note.day or note.section in ("text", "chart") else f"{note.section}: "
    told_by_name = (
        label if re.match(r"(?i)plan|prior|previous|current|medic|treatment so far|question", label) else ""
    )
    return tuple(
        fact
        for one in sentences_of(note, is_report)
        if not is_of_an_old_cancer(one.text, cancer)
        for fact in (
            *extent_facts(one.text, is_report),
            *history_facts(told_by_name + one.text, cancer, is_report),
        )
    )


def _results(statements: Sequence[MarkerStatement], text: str) -> Iterator[Fact]:
    """Those of one note."""
    if _WITHDRAWN.search(text):
        yield Fact("result", "all", "withdrawn")
    for marker, names in MARKERS.items():
        own = [
            one
            for one in statements
            if one.markers & names and one.status not in ("aside", "unread", "pending")
        ]
        # An equivocal stain stands, either way, only where hybridization has settled it.
        settling = [
            one
            for one in own
            if marker == "her2" and one.is_result and _HYBRIDIZED.search(one.text, one.start, one.end)
        ]
        doubtful = any(
            not one.is_result or (marker == "her2" and any(t[0] == "2+" for t in one.tail)) for one in own
        )
        doubtful |= any(_is_contradicted(one) for one in own)
        deciding = [one for one in settling if not _is_contradicted(one)] if doubtful else own
        positive, negative = (
            {name for one in deciding if one.status == status for name in one.markers & names}
            for status in ("positive", "negative")
        )
        if own and (not deciding or ((positive and negative - (_PARTS - positive)) and marker != "driver")):
            yield Fact("result", marker, "unsettled")
        elif own:
            yield Fact("result", marker, "positive" if positive else "negative")


def _new_spread(facts: Sequence[Fact]) -> list[Fact]:
    """Metastases that are first found after treatment has begun are a progression, whatever the note calls
    them.
    """
    spread = next(
        (fact for fact in facts if fact.kind == "spread" and fact.status in ("proven", "likely")), None
    )
    treated = (fact.order for fact in facts if fact.kind == "therapy" and fact.status in GIVEN)
    is_new = spread and spread.status == "proven" and min(treated, default=spread.order) < spread.order
    return [spread._replace(kind="progression", name="progression", status="")] if spread and is_new else []


def _is_contradicted(statement: MarkerStatement) -> bool:
    """A scanned table can put another cell's word between a marker and its own result."""
    following = _VERDICT_NEXT.match(statement.text, statement.end)
    return statement.is_result and following is not None and following.lastgroup != statement.status
