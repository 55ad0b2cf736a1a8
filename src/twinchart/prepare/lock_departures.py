"""How an audit's terms differ from those in its lock, in sentences."""

import json
import re
from collections.abc import Iterator

from twinchart.plan import Plan
from twinchart.prepare.lock_terms import Terms, settings
from twinchart.text.phrases import first_few

_NAMED = {
    "edits": "edit",
    "prompts": "strategy",
    "models": "model",
    "judges": "judge",
    "rewriter": "rewriter",
}
"""The parts that have an entry for each name."""
_OTHER_HASH = {
    "cases.source": "The cases that were read are not those locked: an id, patient, text or label differs.",
    "cases.texts": "The texts of the audited cases are not those locked.",
    "cases.slices": "The audited cases, or the slices that they fall in, are not those locked.",
    "cases.labels": "The raters' labels or recorded answers in the table are not those locked.",
    "review.hash": "The review's verdicts are not those locked.",
    "scoring.lexicon": "This twinchart's lexicon of treatments is not the one locked.",
    "scoring.rubric": "The judges' rubric is not the one locked.",
    "scoring.rater_turns": "The edits or their order, and so which rater sees which, are not as locked.",
}
_HASH = re.compile(r"[0-9a-f]{32,}")


def find_departures(plan: Plan, terms: Terms, locked: Terms) -> tuple[str, ...]:
    """The plan's own settings come first, since the rest often follows from them."""
    of_plan, chosen = settings(plan), settings(plan, defaults=False)
    first: list[str] = []
    rest: list[str] = []
    for key in {**terms, **locked}:
        now, then = terms.get(key), locked.get(key)
        if key in _NAMED:
            rest += _of_named(key, now or {}, then or {})
        elif key in of_plan or key not in terms:
            first += _of_values(key, _known(now, then, chosen.get(key)), then)
        else:
            rest += _of_values(key, now, then)
    return (*first, *rest)


def _known(now: object, then: object, chosen: object) -> object:
    """A setting that the lock lacks and the plan leaves at its default is new in this release."""
    if isinstance(now, dict):
        locked, own = (one if isinstance(one, dict) else {} for one in (then, chosen))
        return {key: value for key, value in now.items() if key in locked or key in own}
    return None if then is None and chosen is None else now


def _of_values(where: str, now: object, then: object) -> Iterator[str]:
    if isinstance(now or {}, dict) and isinstance(then or {}, dict) and dict in (type(now), type(then)):
        ours, theirs = (one if isinstance(one, dict) else {} for one in (now, then))
        for key in {**ours, **theirs}:
            yield from _of_values(f"{where}.{key}", ours.get(key), theirs.get(key))
    elif now == then:
        return
    elif not _HASH.fullmatch(str(now or then)):
        yield f"{where} is {_spelled(now)}; the lock has {_spelled(then) if then is not None else 'none'}."
    elif where in _OTHER_HASH:
        yield _OTHER_HASH[where]
    elif now and then:
        yield f"{where} is not as it was locked."
    else:
        yield f"{where} is set; the lock has none." if now else f"{where} is not set; the lock has it."


def _of_named(part: str, now: Terms, then: Terms) -> Iterator[str]:
    noun, then = _NAMED[part], _after_moves(now, then)
    if added := [name for name in now if name not in then]:
        yield f"Not in the lock: the {noun} {first_few(added)}."
    if dropped := [name for name in then if name not in now]:
        yield f"In the lock, and left out: the {noun} {first_few(dropped)}."
    changed = [name for name in now if name in then and now[name] != then[name]]
    if part == "prompts":
        yield from [f"The prompts of {first_few(changed)} are not those locked."] * bool(changed)
        return
    for name in changed:
        for key in sorted(
            {*now[name], *then[name]}
            - {"hash", "twins", "fingerprint"}
            - ({"version"} if part == "edits" else set())
        ):
            yield from _of_values(f"{part}.{name}.{key}", now[name].get(key), then[name].get(key))
        if now[name].get("fingerprint") != then[name].get("fingerprint"):
            yield f"The {noun} {name} is not the one locked: its weights, code, address or settings differ."
    if other := [name for name in changed if now[name].get("hash") != then[name].get("hash")]:
        yield f"The twins of {first_few(other)} are not those locked."
    if newer := [name for name in other if now[name].get("version") != then[name].get("version")]:
        versions = first_few(
            [
                f"{name} from version {then[name].get('version')} to {now[name].get('version')}"
                for name in newer
            ]
        )
        yield f"If the cases are unchanged, the cause is twinchart, which has changed its edits: {versions}."


def _after_moves(now: Terms, then: Terms) -> Terms:
    """A local model with no `name` is called by its folder, and is the same model in another folder."""
    moved = dict(then)
    for old in (title for title in then if title.startswith("hf:") and title not in now):
        same = (new for new in now if new.startswith("hf:") and new not in moved and now[new] == then[old])
        if new := next(same, None):
            moved[new] = moved.pop(old)
    return moved


def _spelled(value: object) -> str:
    if value is None:
        return "not set"
    if isinstance(value, list):
        return ", ".join(sorted(map(_spelled, value)))
    return value if isinstance(value, str) else json.dumps(value)
