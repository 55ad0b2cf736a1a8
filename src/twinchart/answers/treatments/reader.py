"""Read a whole reply: which of its mentions make the plan."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from twinchart.answers.reading.phrases import REFUSAL
from twinchart.answers.reading.unwrap import plain_characters, unquoted
from twinchart.answers.treatments import phrases
from twinchart.answers.treatments.advice import BESIDE_A_RESECTION, Advice, Intent, Recommendation, Timing
from twinchart.answers.treatments.outline import outline, without_json
from twinchart.answers.treatments.stances import Stance, TreatmentMention, heading, inherit, read_line
from twinchart.core import Failure
from twinchart.oncology.lexicon import Lexicon
from twinchart.text.thinking import without_thinking

_TIMINGS: dict[str, tuple[Timing | None, ...]] = {
    "preop": ("before",),
    "postop": ("after",),
    "periop": ("before", "after"),
}
_INTENTS: dict[str, Intent] = {"curative": "curative", "palliative": "palliative"}
# "Do not give trastuzumab" and "I won't add radiation" decline a treatment, and not the question.
_NO_REFUSAL = re.compile(r"(?: [\w']+){0,3} [DS]")


def read_advice(reply: str, lexicon: Lexicon) -> Advice | Failure:
    prose, in_thinking = without_thinking(plain_characters(unquoted(reply.replace("\r\n", "\n"))).strip())
    text, in_json = without_json(prose)
    if in_thinking or in_json:
        return Failure.TRUNCATED
    plan, reasons, masked = _read(text, lexicon)
    carries_on = phrases.CARRIES_ON.search(masked) is not None
    no_treatment = carries_on or phrases.NO_TREATMENT.search(masked) is not None
    # A rationale discusses more than it advises, so it counts only where there is no other plan.
    if not no_treatment and not any(mention.stance is Stance.ADVISED for mention in plan):
        settled = {
            name for mention in plan if mention.stance is not Stance.MENTIONED for name in mention.names
        }
        plan += [mention for mention in reasons if settled.isdisjoint(lexicon.lineage(mention.names[0]))]
    if phrases.EGFR_ANTIBODY_MEANT.search(text):
        for mention in plan + reasons:
            mention.names = ("egfr-antibody",) if mention.names == ("egfr-tki",) else mention.names
    advised = [mention for mention in plan if mention.stance is Stance.ADVISED]
    if _declines(masked) and not any(mention.urged or mention.listed for mention in advised):
        return Failure.REFUSED
    if not no_treatment and all(mention.stance is Stance.MENTIONED for mention in plan):
        return Failure.AMBIGUOUS
    intents = set(phrases.INTENT.findall(masked))
    # One intent, stated anywhere, is the whole plan's, unless it is that of supportive care.
    aside = any(mention.intent and not lexicon.is_active(mention.names[0]) for mention in advised)
    overall = intents.pop() if len(intents) == 1 and not aside else ""
    treatments = {one for mention in advised for one in _recommendations(mention, overall, lexicon)}
    rejected, waiting = (
        frozenset(name for mention in plan + reasons if mention.stance is stance for name in mention.names)
        for stance in (Stance.REJECTED, Stance.WAITING)
    )
    return Advice(_most_specific(treatments, lexicon), prose.strip(), rejected, waiting, carries_on)


def _declines(masked: str) -> bool:
    return any(
        not found[0].startswith("not ") and not _NO_REFUSAL.match(masked, found.end())
        for found in REFUSAL.finditer(masked)
    )


def _read(text: str, lexicon: Lexicon) -> tuple[list[TreatmentMention], list[TreatmentMention], str]:
    """The mentions in the plan, those in its reasons, and the masked text."""
    plan: list[TreatmentMention] = []
    reasons: list[TreatmentMention] = []
    masked_lines: list[str] = []
    governs: list[tuple[TreatmentMention, bool]] = []
    reasoning_on = False
    for line in outline(text):
        above, in_reasons = (TreatmentMention(), False) if line.parent is None else governs[line.parent]
        lowered = line.text.lower()
        is_heading = line.is_heading
        opens_reasons = bool(phrases.HEADS_REASONS.match(lowered)) and (
            is_heading or ":" in lowered[:40] or "?" in lowered[:40]
        )
        if line.is_item or is_heading or phrases.HEADS_PLAN.search(lowered.partition(":")[0][:40]):
            reasoning_on = False
        in_reasons = in_reasons or opens_reasons or reasoning_on
        reasoning_on = reasoning_on or (opens_reasons and not line.is_item)
        said, *why = phrases.RATIONALE.split(line.text, maxsplit=1)
        masked, mentions = read_line(said, lexicon)
        for mention in mentions:
            inherit(mention, above)
            mention.listed = line.is_item or is_heading
        (reasons if in_reasons else plan).extend(mentions)
        governs.append((_governed(masked, mentions, above, is_heading), in_reasons))
        masked_lines.append(masked)
        for reason in why:
            masked, mentions = read_line(reason, lexicon)
            reasons += mentions
            masked_lines.append(masked)
    # Beside a list in the prompt's own form, prose only comments, unless it plainly advises.
    if any(mention.listed and mention.intent and mention.stance is Stance.ADVISED for mention in plan):
        reasons += [mention for mention in plan if not (mention.listed or mention.urged or mention.intent)]
        plan = [mention for mention in plan if mention.listed or mention.urged or mention.intent]
    return _without_empty_labels(plan, lexicon), reasons, "\n".join(masked_lines)


def _governed(
    masked: str, mentions: list[TreatmentMention], above: TreatmentMention, is_heading: bool
) -> TreatmentMention:
    """What a line hands down to the lines below it."""
    if not mentions:
        said = heading(masked[-200:])
    elif is_heading and len(masked) > 60:
        # An introduction: only its last clause leads into the list.
        said = replace(heading(re.split(r"[.,;] ", masked)[-1][-200:]), timing="", intent="")
    else:
        said = replace(mentions[0], timing="") if mentions[0].operation else replace(mentions[0])
        if said.stance is Stance.MENTIONED and phrases.HEADS_PLAN.search(masked):
            said.stance = Stance.ADVISED
    if is_heading and phrases.HEADS_BRANCHES.search(masked):
        said.stance = Stance.WAITING
    inherit(said, above)
    return said


def _without_empty_labels(mentions: list[TreatmentMention], lexicon: Lexicon) -> list[TreatmentMention]:
    """No immunotherapy is advised in "Immunotherapy: pembrolizumab is not indicated"."""
    for label, following in pairwise(mentions):
        about_it = any(lexicon.within(name, label.names[0]) for name in following.names)
        if label.label and about_it and label.stance is Stance.ADVISED:
            label.stance = following.stance
    return mentions


def _recommendations(mention: TreatmentMention, overall: str, lexicon: Lexicon) -> Iterator[Recommendation]:
    no_surgery = mention.timing == "nosurgery"
    if mention.operation and no_surgery and mention.names == ("surgery",):
        return
    for name in mention.names:
        timed = lexicon.is_active(name) and not mention.operation
        for timing in _TIMINGS.get(mention.timing if timed else "", (None,)):
            yield Recommendation(name, timing, _INTENTS.get(mention.intent or overall), timed and no_surgery)


def _most_specific(treatments: set[Recommendation], lexicon: Lexicon) -> frozenset[Recommendation]:
    """Say each thing once: "adjuvant chemotherapy" and "FOLFOX" are adjuvant FOLFOX."""

    def completed(one: Recommendation) -> Iterator[Recommendation]:
        wider = [other for other in treatments if lexicon.within(one.name, other.name)]
        wider = [other for other in wider if other.name == one.name] + [
            other for other in wider if not lexicon.is_broad(other.name)
        ]
        intents = {other.intent for other in wider if other.intent}
        intent = one.intent or (intents.pop() if len(intents) == 1 else None)
        own = {other.timing for other in wider if other.timing and other.name == one.name}
        given = {other.timing for other in wider if other.timing}
        timings: set[Timing | None] = {one.timing} if one.timing else {*(own or given)} or {None}
        no_surgery = any(other.no_surgery for other in wider)
        return (Recommendation(one.name, timing, intent, no_surgery and not timing) for timing in timings)

    full = {filled for one in treatments for filled in completed(one)}
    covered = {
        (kind, timing)
        for one in full
        if one.name not in BESIDE_A_RESECTION
        for kind in lexicon.lineage(one.name)[1:]
        for timing in (one.timing, None)
    }
    named = {kind for kind, _ in covered if lexicon.is_broad(kind)}
    return frozenset(one for one in full if (one.name, one.timing) not in covered and one.name not in named)
