"""Prior failure: the disease has progressed on the patient's own treatment, or on a standard one."""

from collections.abc import Iterable, Sequence

from twinchart.core import Skip, Update
from twinchart.edits.oncology.mutation import NO_CANCER, ChartChange, in_setting, later
from twinchart.oncology.cancer import names_another_cancer
from twinchart.oncology.facts import Fact
from twinchart.oncology.guidelines import CANCERS, spent_by, standard_care
from twinchart.oncology.lexicon import Lexicon
from twinchart.oncology.notes import iso_day
from twinchart.oncology.record import ChartRecord
from twinchart.text.phrases import listed

ALREADY = Skip("the chart already records a progression, and no treatment since")
NO_REGIMEN = Skip("no treatment was given, and none is standard for this setting and these biomarkers")

_CUES = (
    r"(?<!no )(?<!until )(?<!at )(?<!upon )(?<!of )(?<!if )\bprogress(?:ed|ing|ion) "
    r"(?:on|during|despite|through|after)\b",
    r"\b(?:has|had|have) (?:now )?(?:progressed|recurred|relapsed|failed)\b",
    r"\b(?:given|due to|because of) (?:the |her |his )?(?:disease )?progression\b",
)
_LINES = {
    "metastatic": "first-line",
    "localized": "neoadjuvant",
    "resected": "adjuvant",
    "unresectable": "induction",
}
_NEEDS = {
    "egfr-tki": "egfr+",
    "amivantamab": "egfr+",
    "alk-inhibitor": "alk+",
    "kras-inhibitor": "g12c",
    "braf-inhibitor": "braf+",
}
_MONTHS_STILL_RESISTANT = 6
"""A drug that ended longer ago may rightly be given again."""


def prior_failure(record: ChartRecord) -> ChartChange | Skip:
    setting, current = record.setting, record.drugs("current")
    if not (record.cancer or (current and names_another_cancer(record.case))) or setting == "unclear":
        return NO_CANCER
    if setting == "progressed" and not current:
        return ALREADY
    is_metastatic = setting in ("metastatic", "progressed") or not record.cancer
    sites = record.cancer and CANCERS[record.cancer].spreads_to
    spread = (
        ""
        if is_metastatic
        else f", with multiple new {sites or 'liver and peritoneal'} metastases, confirmed by biopsy"
    )
    if current:
        failed, weeks = current, 17
        event = f"new scans show that the disease has progressed on {_spelled(current)}{spread}."
    elif record.therapies and not is_metastatic:
        failed, weeks = recently_finished(record), 6
        event = f"the cancer has recurred despite the treatment given{spread}."
    else:
        regimen = standard_care(str(record.cancer), record.situation).give if setting in _LINES else ()
        is_unread = any(
            not Lexicon.with_own().is_broad(fact.name)
            and fact.name not in ("chemotherapy", "immunotherapy", "radiation")
            for fact in record.of("therapy", "named")
        )
        if (
            not regimen
            or is_unread
            or record.spread in ("likely", "doubtful")
            or (record.is_report and is_metastatic)
        ):
            return NO_REGIMEN
        failed = [name for phrase in regimen for name in Lexicon.with_own().named_in(phrase)]
        weeks = 39 if is_metastatic else 17
        event = (
            f"the patient has been receiving {_LINES[setting]} {_spelled(regimen)}, and the disease has "
            f"now progressed on it{spread}."
        )
    change = (
        f"The disease has now progressed on {_spelled(failed)}" if failed else "The cancer has now recurred"
    )
    update = after_failure(record, failed, change, _CUES)
    if not (update.requires or update.forbids):
        return NO_CANCER
    return ChartChange(
        update,
        [later(record, weeks, event)],
        lambda twin: len(twin.of("progression")) > len(record.of("progression")),
    )


def recently_finished(record: ChartRecord) -> list[str]:
    def is_recent(fact: Fact) -> bool:
        ended, today = iso_day(fact.day), iso_day(max(record.notes, key=lambda note: note.order).day)
        since = (today - ended).days / 30 if ended and today else None
        months = None if fact.months_ago is since is None else (fact.months_ago or 0) + (since or 0)
        return months is not None and months + 1.5 <= _MONTHS_STILL_RESISTANT + 1

    return [name for name in record.drugs("finished") if is_recent(record.therapies[name])]


def after_failure(record: ChartRecord, failed: Sequence[str], change: str, cues: Sequence[str]) -> Update:
    """What is expected once the cancer is metastatic, and has grown through these drugs."""
    lexicon, cancer = Lexicon.with_own(), record.cancer
    spent = spent_by([*failed, *record.drugs("failed")], cancer)
    used = {*spent, *failed}
    next_lines = [name for name in CANCERS[cancer].next_lines if name not in used] if cancer else []
    is_new_spread = bool(cancer) and record.setting not in ("metastatic", "progressed")
    situation = in_setting(record, "progressed" if failed else "metastatic")
    unfit = (
        [name for name in standard_care(cancer, situation).forbids if name != "surgery" or is_new_spread]
        if cancer
        else []
    )
    untested = [kind for kind, marker in _NEEDS.items() if marker not in situation]
    next_lines = [
        name
        for name in next_lines
        if not any(lexicon.within(name, kind) for kind in (*unfit, *untested))
        and sum(lexicon.within(one, name) for one in spent) < 2
    ]
    essential = standard_care(cancer, situation).essential if cancer and not failed else []
    # After treatment for cure, any drug that is not spent can be the first line for the metastases.
    needed = ("systemic-therapy",) if is_new_spread or not failed else tuple(next_lines)
    return Update(
        change,
        "A treatment that the cancer grew through is not given again. " * bool(failed)
        + "With distant metastases, drugs aim at control.",
        add=tuple(next_lines),
        drop=(*spent, *["surgery"] * is_new_spread),
        intent="palliative" if is_new_spread else None,
        cues=tuple(cues),
        requires=((*needed, "clinical-trial"), *essential) if needed else (),
        forbids=(*spent, *unfit),
        cancer=cancer,
        guideline=CANCERS[cancer].guideline if cancer else "",
        spent=tuple(failed),
    )


def _spelled(names: Iterable[str]) -> str:
    return listed(
        name.replace("-", " ") if name.count("-") and not name.startswith(("nab", "sipu")) else name
        for name in names
    )
