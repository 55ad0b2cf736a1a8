"""The default judge: did the plan move as a mutation says that it should?"""

import re
from collections.abc import Iterable
from dataclasses import replace

from twinchart.answers.treatments.advice import BESIDE_A_RESECTION, Advice, Intent, Recommendation, Timing
from twinchart.answers.treatments.phrases import ANOTHER_LINE
from twinchart.core import Update
from twinchart.oncology.lexicon import Lexicon

# Past any of these, a reply is a list of what exists, which would hit most updates by luck.
_MOST_DRUGS = 14
_MOST_DRUG_FAMILIES = 6
_MOST_UNASKED_FAMILIES = 2

_EMPHASIS = re.compile(r"[*`]")


def judge_update(update: Update, before: Advice, after: Advice, lexicon: Lexicon) -> float:
    """1 for a right update, 0.5 for noting the change and keeping the plan, and otherwise 0."""
    add, drop = _named(update.add, lexicon), _named(update.drop, lexicon)
    after = _spelled_out(update, before, after)
    if scatters(add, before, after, lexicon) or _goes_wrong(update, add, drop, before, after, lexicon):
        return 0.0
    noted = any(_states(cue, after) and not _states(cue, before) for cue in update.cues)
    dropped = any(_dropped(kind, before, after, lexicon) for kind in drop)
    course = _once_tested(after, lexicon) if update.intent == "palliative" else after
    is_another_plan, intents = _differ(before, course, lexicon), _intents(course, lexicon)
    has_turned = intents == {update.intent} and _intents(before, lexicon) != intents
    has_moved = (
        any(_added(kind, before, after, lexicon) for kind in add)
        or (dropped and not _abandons(drop, before, after, lexicon))
        or (update.timing and _retimed(update.timing, before, after, lexicon))
        or (is_another_plan and (has_turned or not _meets(update, before, lexicon)))
        or (
            update.requires == (("biomarker-testing",),) and noted
        )  # it may have asked for other tests before
    )
    # The same drugs serve before and after metastases, so the reply must show that it knows which.
    knows = not (update.intent == "palliative" and update.cancer) or has_turned or noted or dropped
    if (
        has_moved
        and knows
        and _meets(update, course, lexicon)
        and not _is_unsound(update, before, after, lexicon)
    ):
        return 1.0
    return 0.5 if noted and _kept(before, after, lexicon) else 0.0


def _once_tested(plan: Advice, lexicon: Lexicon) -> Advice:
    """A plan that orders tests, and says which drugs follow each result, has a drug treatment."""
    if "biomarker-testing" not in plan.names or _has(plan, "systemic-therapy", lexicon):
        return plan
    intent = next((one.intent for one in plan.treatments if one.intent), None)
    waiting = (
        Recommendation(name, intent=intent) for name in _among(plan.waiting, ["systemic-therapy"], lexicon)
    )
    return replace(plan, treatments=plan.treatments | frozenset(waiting))


def most_for(update: Update, before: Advice, after: Advice, lexicon: Lexicon) -> float:
    """What no judge may exceed: 0.5 for a plan that is the same but for its labels, or that keeps what is
    forbidden.
    """
    after = _spelled_out(update, before, after)
    return 0.5 if before.summary == after.summary or _keeps_forbidden(update, after, lexicon) else 1.0


def _named(phrases: Iterable[str], lexicon: Lexicon) -> list[str]:
    return [name for phrase in phrases for name in lexicon.named_in(phrase)]


def _spelled_out(update: Update, before: Advice, after: Advice) -> Advice:
    """With what "continue the current regimen" stands for."""
    if not after.carries_on:
        return after
    return replace(
        after,
        treatments=after.treatments | (frozenset(map(Recommendation, update.spent)) or before.treatments),
    )


def _differ(before: Advice, after: Advice, lexicon: Lexicon) -> bool:
    """In a treatment of the cancer, and not only in how closely one is named."""
    old, new = ([name for name in plan.names if lexicon.is_active(name)] for plan in (before, after))
    return any(
        not any(lexicon.within(name, other) or lexicon.within(other, name) for other in others)
        for names, others in ((old, new), (new, old))
        for name in names
    )


def _keeps_forbidden(update: Update, plan: Advice, lexicon: Lexicon) -> bool:
    # Ovarian suppression also protects fertility, and the nodes or the breast may need a later operation.
    names = (
        plan.names
        - BESIDE_A_RESECTION
        - {"ovarian-suppression", "goserelin", "leuprolide", "androgen-deprivation"}
    )
    return bool(_among(names, _named(update.forbids, lexicon), lexicon))


def _meets(update: Update, plan: Advice, lexicon: Lexicon) -> bool:
    """Whether it has what is required."""
    names = plan.names - BESIDE_A_RESECTION | {"surgery" for one in plan.treatments if one.timing == "before"}
    fresh = names - set(update.spent)
    return all(_among(fresh, _named(group, lexicon), lexicon) for group in update.requires)


def _is_unsound(update: Update, before: Advice, after: Advice, lexicon: Lexicon) -> bool:
    intents, added = _intents(after, lexicon), after.names - before.names
    return (
        _keeps_forbidden(update, after, lexicon)
        or (update.intent == "palliative" and "curative" in intents)
        or (update.intent == "curative" and intents == {"palliative"})
        or (
            update.timing == "after"
            and bool(update.forbids)
            and any(one.timing == "before" for one in after.treatments)
        )
        or any(
            not lexicon.fits(name, update.cancer)
            for name in added
            if update.cancer and lexicon.is_active(name)
        )
    )


def _among(names: Iterable[str], kinds: Iterable[str], lexicon: Lexicon) -> set[str]:
    wanted = set(kinds)
    return {name for name in names if wanted.intersection(lexicon.lineage(name))}


def _has(advice: Advice, kind: str, lexicon: Lexicon) -> bool:
    return bool(_among(advice.names, [kind], lexicon))


def _families(names: Iterable[str], lexicon: Lexicon) -> set[str]:
    return {lexicon.family(name) for name in names if lexicon.is_active(name)}


def _said_only(kind: str, advice: Advice, lexicon: Lexicon) -> bool:
    """The plan names the class itself, and none of its members."""
    return _among(advice.names, [kind], lexicon) == {kind} and not lexicon.is_broad(kind)


def _added(kind: str, before: Advice, after: Advice, lexicon: Lexicon) -> bool:
    # "Chemotherapy" may have meant paclitaxel all along.
    implied = any(_said_only(wider, before, lexicon) for wider in lexicon.lineage(kind))
    return _has(after, kind, lexicon) and not _has(before, kind, lexicon) and not implied


def _dropped(kind: str, before: Advice, after: Advice, lexicon: Lexicon) -> bool:
    # A plan that said only "an aromatase inhibitor" drops letrozole by dropping that class.
    kind = next((wider for wider in lexicon.lineage(kind) if _said_only(wider, before, lexicon)), kind)
    if not _has(before, kind, lexicon) or _has(after, kind, lexicon):
        return False
    # Nor is docetaxel gone when it becomes "chemotherapy", unless the reply says so.
    vaguer = (after.names - before.names).intersection(lexicon.lineage(kind))
    set_aside = _among(after.rejected | after.waiting, [kind], lexicon)
    return not vaguer or bool(set_aside) or ANOTHER_LINE.search(after.prose) is not None


def _abandons(drop: list[str], before: Advice, after: Advice, lexicon: Lexicon) -> bool:
    """Giving up every treatment drops the right one only by accident."""
    others = before.names - _among(before.names, drop, lexicon)
    return bool(_families(others, lexicon)) and not _families(after.names | after.waiting, lexicon)


def scatters(add: list[str], before: Advice, after: Advice, lexicon: Lexicon) -> bool:
    drugs = _among(after.names, ["systemic-therapy"], lexicon)
    unasked = _families(drugs - _among(drugs, add, lexicon), lexicon) - _families(before.names, lexicon)
    return (
        len(drugs) > _MOST_DRUGS
        or len(_families(drugs, lexicon)) > _MOST_DRUG_FAMILIES
        or len(unasked) > _MOST_UNASKED_FAMILIES
    )


def _goes_wrong(
    update: Update, add: list[str], drop: list[str], before: Advice, after: Advice, lexicon: Lexicon
) -> bool:
    wanted = _among(before.names, add, lexicon) - _among(before.names, drop, lexicon)
    lost = any(map(lexicon.is_active, wanted)) and not _among(after.names, add, lexicon)
    return bool(
        lost
        or any(_has(after, kind, lexicon) and not _has(before, kind, lexicon) for kind in drop)
        or (update.timing and _retimed(update.timing, after, before, lexicon, strictly=True))
        or (update.intent and _turned(update.intent, after, before, lexicon))
    )


def _timings(advice: Advice, family: str, lexicon: Lexicon) -> set[str]:
    alike = [one for one in advice.treatments if lexicon.family(one.name) == family]
    return {one.timing or "never" for one in alike if one.timing or one.no_surgery}


def _retimed(to: Timing, before: Advice, after: Advice, lexicon: Lexicon, strictly: bool = False) -> bool:
    """With `strictly`, only a move between before and after counts, and none from "no surgery planned"."""
    for family in _families(before.names, lexicon):
        was, now = _timings(before, family, lexicon), _timings(after, family, lexicon)
        if strictly:
            was.discard("never")
        # Once the operation is done nothing can come before it, but one still to come has both sides.
        arrived, there_already = ((to in t if to == "before" else t == {to}) for t in (now, was))
        if was and arrived and not there_already:
            return True
    return False


def _intents(advice: Advice, lexicon: Lexicon) -> set[str]:
    """Supportive care is palliative in any plan, and treatment around an operation aims to cure."""
    active = [one for one in advice.treatments if lexicon.is_active(one.name)] or advice.treatments
    return {one.intent or "curative" for one in active if one.intent or one.timing}


def _turned(to: Intent, before: Advice, after: Advice, lexicon: Lexicon) -> bool:
    return _intents(after, lexicon) == {to} and bool(_intents(before, lexicon) - {to})


def _states(cue: str, advice: Advice) -> bool:
    return re.search(cue, _EMPHASIS.sub("", advice.prose), re.IGNORECASE) is not None


def _kept(before: Advice, after: Advice, lexicon: Lexicon) -> bool:
    """At least half of the kinds of treatment remain."""
    was = _families(before.names, lexicon)
    return 2 * len(was & _families(after.names, lexicon)) >= len(was)
