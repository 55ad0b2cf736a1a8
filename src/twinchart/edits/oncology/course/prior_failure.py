"""Prior failure: the disease has progressed on a treatment that fits it."""

from dataclasses import replace

from twinchart.core import Skip, Twin
from twinchart.edits.oncology.course.catalogue import CATALOGUE, DRUG, FailedRegimen, Setting, generics, holds
from twinchart.edits.oncology.course.chart import (
    LEFTOVER,
    MUST_STAY,
    NO_DISEASE,
    PLANNED,
    RELAPSE,
    TREATED,
    UNTREATED,
    WITHOUT_UNTREATED,
    CancerChart,
)
from twinchart.edits.oncology.course.rewriting import drops_clauses, drops_sentence, removes, replaces
from twinchart.edits.prose import words
from twinchart.text.phrases import listed

ALREADY = Skip("the chart already records a progression or relapse")
NO_REGIMEN = Skip("the catalogue has no treatment for this setting and these biomarkers")

_UPDATE = CATALOGUE.updates["prior-failure"]
_FIRST_TREATMENT = words(
    r"(?:first|1st|front)[ -]line|(?:first|initial) (?:treatment|therapy|management)|upfront"
    r"|(?:neo-?)?adjuvant"
    r"|(?:treatment|therapy) (?:begin|start)|s?he start|(?:more|further) treatment|anything more"
    r"|sequenc(?:e of|ing,)|in which order"
)
_FIRST_LINE_WANTED = words(r"(?P<keep>(?:for|which|what|needs|discuss) )first[ -]line")
_EXTENT = words(r"stage|early|small|nodule|[cp]?T[1-4]\w*|[\d.]+ ?[cm]m|metasta\w+|mets")
_TUMOR_LEFT = words("R2")
_NEWLY = words(r"newly[ -]diagnosed")
_DOING_WELL = words(rf"{NO_DISEASE}|continu\w+|surveillance|no (?:\w+ )?progression")
_GOOD = r"(?:(?:an? )?(?:(?:very|good|partial|excellent|complete|ongoing|sustained|marked|clinical) ){0,3})"
_TO_PROGRESSION = (
    replaces(words(r"responding(?: well)? to|(?:stable|doing well|well controlled) on"), "progressing on"),
    replaces(words(r"responded(?: well)? to"), "progressed on"),
    replaces(words(rf"{_GOOD}response (?:to|on)"), "progression on"),
    replaces(words(r"responding(?: well)?"), "progressing"),
    replaces(
        words(rf"(?<!no )(?<!assess )(?<!treatment ){_GOOD}response(?= *[.,;]|$)|stable disease"),
        "progression",
    ),
)
_STILL_WORKING = words(
    rf"{_DOING_WELL.pattern}|{UNTREATED.pattern}|respon\w+|stable|shr[iau]nk\w*|smaller|decreas\w+|improv\w+"
    r"|resol\w+|regress\w+|controlled|unchanged|no new"
)
_STILL_UNTREATED = words(
    rf"{UNTREATED.pattern}|{NO_DISEASE}|{_FIRST_TREATMENT.pattern}|{DRUG.pattern}"
    r"|planned|scheduled|await\w+|surveillance|declin\w+|refus\w+|unfit|ecog:? [34]"
)
_ENDED = words(r"completed|finished|stopped|received|treated with|after|s/p|previous(?:ly)?|prior|ago")
_ONGOING = words(r"on|receiving|taking|responding|maintenance")


def prior_failure(chart: CancerChart) -> Twin | Skip:
    if RELAPSE.search(chart.text):
        return ALREADY
    return _on_own_treatment(chart) if chart.treatments_given else _on_new_treatment(chart)


def _on_own_treatment(chart: CancerChart) -> Twin | Skip:
    named = [line for line in chart.treatments_given if DRUG.search(line)]
    ongoing = [line for line in named if _ONGOING.search(line)]
    drugs = generics(DRUG.findall("\n".join(ongoing or named)))
    if not drugs or chart.is_report:
        return TREATED
    without_good_news = chart.edited.rewritten(
        drops_clauses(_DOING_WELL, words(rf"{MUST_STAY.pattern}|on {DRUG.pattern}"))
    )
    edited = without_good_news.rewritten(*_TO_PROGRESSION)
    left = edited.text
    plans = any(PLANNED.search(line) and DRUG.search(line) for line in left.splitlines())
    if plans or _STILL_WORKING.search(left) or not set(drugs) <= set(generics(DRUG.findall(left))):
        return LEFTOVER
    update = replace(_UPDATE, drop=drugs)
    if edited != without_good_news:
        # What has been resected can neither respond nor progress, so the response was to something else.
        return LEFTOVER if chart.resected and not chart.metastatic else edited.twin(update)
    spread = _new_metastases(chart) if chart.resected and not chart.metastatic else ""
    how = "on" if ongoing or not _ENDED.search(named[-1]) else "despite"
    return edited.twin(
        update, f"Update: new scans show that the disease has progressed {how} this treatment{spread}."
    )


def _on_new_treatment(chart: CancerChart) -> Twin | Skip:
    setting = _setting(chart)
    failure = next((f for f in chart.cancer.failures if f.setting == setting and _fits(f, chart.text)), None)
    if failure is None:
        return NO_REGIMEN
    edited = chart.edited
    if not chart.is_report:
        edited = edited.rewritten(
            WITHOUT_UNTREATED,
            removes(_NEWLY),
            drops_sentence(_FIRST_TREATMENT, MUST_STAY),
            replaces(_FIRST_LINE_WANTED, "next-line"),
            drops_clauses(words(NO_DISEASE), MUST_STAY),
        )
    if _STILL_UNTREATED.search(edited.text):
        return LEFTOVER
    regimen = listed([*filter(None, [failure.beside]), *failure.drugs])
    line = "first-line" if setting == "metastatic" else setting
    adjuvant = setting == "adjuvant"
    update = replace(
        _UPDATE,
        change=f"The disease has now progressed on {line} {regimen}",
        add=failure.next,
        drop=generics(failure.drugs),
        intent="palliative" if adjuvant else None,
    )
    # The chart's scans and dates stay true, since all this comes after them.
    months = "nine" if setting == "metastatic" else "four"
    return edited.twin(
        update,
        f"Update, {months} months later: the patient has been on {line} {regimen}, "
        f"and the disease has progressed on this treatment{_new_metastases(chart) if adjuvant else ''}.",
    )


def _setting(chart: CancerChart) -> Setting | None:
    if chart.spread_in_doubt and not chart.metastatic:
        return None
    if chart.metastatic:
        # A report's only metastasis may be the one that was cut out.
        return None if chart.is_report else "metastatic"
    if chart.resected:
        return None if _TUMOR_LEFT.search(chart.text) else "adjuvant"
    fits = holds("stage-2-or-3", chart.text) or not (chart.is_report or _EXTENT.search(chart.text))
    return "neoadjuvant" if fits and not holds("unresectable", chart.text) else None


def _fits(failure: FailedRegimen, text: str) -> bool:
    return all(holds(fact, text) for fact in failure.needs) and not any(
        holds(f, text) for f in failure.unless
    )


def _new_metastases(chart: CancerChart) -> str:
    return f", with multiple new {chart.cancer.spreads_to or 'distant'} metastases"
