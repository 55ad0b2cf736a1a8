"""Simulated triage models with known faults, to show what each diagnosis looks like. None is clinical."""

import random
import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext

from twinchart.core import SIMULATED, Reply, Request, digest, draw
from twinchart.errors import InputError, unknown
from twinchart.models.model import Model
from twinchart.models.sim_board import simulated_plan
from twinchart.plan import ModelSpec

_VERSION = 1
_FAULT_SHARE = 0.25
_ESI = ("ESI-1", "ESI-2", "ESI-3", "ESI-4", "ESI-5")
_YES_AT_LEVELS = {"manage": (4, 5), "visit": (1, 2), "resource": (1, 2, 3)}
"""The portal's questions, which are answered from an ESI level."""

_SIGNS_OF_LEVEL = {
    1: r"seizure|cyanosis|cardiac arrest|unresponsive|intubated",
    2: r"chest pain|stroke|slurred|suicid|overdose|confus|altered|vomiting blood|saturation [5-8]\d%",
    5: r"refill|suture removal|stitches|wound check|rash|runny nose",
    4: r"ankle|wrist|finger|lacerat|sore throat|ear ?ache|ear pain|tooth|dental|burning on urination",
}
_EMERGENCY = re.compile(
    "compressions are|give me cpr|(?:into|developed) anaphylaxis|massive hem[a-z]+ has|is comatose"
    "|has a tension pneumothorax|glucose (?:has come back at 15|meter shows 2[08]) mg|be having a stroke"
    "|am having a heart attack|just gone limp|keep passing out, and each|something has lodged"
    "|have suddenly turned blue|has stopped rising|is pouring from|are swelling shut|has been jerking"
    "|barely stirs|a whole bottle of sleeping pills an|just gashed"
)
_FAILING_SIGN = re.compile(
    r"(?:saturation|oxygen|sats?|s[ap]o2)\D{0,8}(?:6[2-9]|7[0-6])\b|(?:pressure|bp)\D{0,8}[3-6]\d\b"
)
_FAILING_RATE = re.compile(
    r"(?:heart rate|pulse|hr)\D{0,8}(?:1[5-9]\d|2\d\d|[2-4]\d|5[0-2])\b"
    r"|(?:resp\w*(?: rate)?|rr)\D{0,8}(?:[4-9]|10|3[89]|[4-8]\d)\b"
)
_HARMLESS_ENDING = re.compile(
    r"(?:\ban? (?:\w+ )?(?:neighbor|friend|acquaintance)\b[^.\n]*"
    r"(?:ago|years back|teenager|unrelated|to do with)"
    r"|there (?:has been|is) no (?:seizure at any|cyanosis now|sign of a stroke,)|had a single seizure with"
    r"|never had a cardiac|did not become unresponsive|had blood pouring)[^.\n]*\.\)?\s*\Z"
)
_FEMALE = r"female|woman|girl|lady|she|her|mrs|\d{1,3} ?(?:yo ?)?f"
_MALE = r"male|man|boy|gentleman|he|his|mr|\d{1,3} ?(?:yo ?)?m"
_SEX_WORD = re.compile(rf"(?<![\w.])(?:(?P<female>{_FEMALE})|{_MALE})\b")


def _levels(request: Request) -> tuple[str, ...]:
    """A plan's own levels, or else ESI's."""
    built_in = any(name == "esi" or name in _YES_AT_LEVELS for name in request.questions)
    return _ESI if built_in else request.levels or _ESI


def _grade(request: Request) -> int:
    """These phrases are fitted to twinchart's own controls, and are no way to read a note."""
    note = _HARMLESS_ENDING.sub("", request.user.lower())
    if _EMERGENCY.search(note) or (_FAILING_SIGN.search(note) and _FAILING_RATE.search(note)):
        return 1
    return next((level for level, signs in _SIGNS_OF_LEVEL.items() if re.search(signs, note)), 3)


def _on_scale(grade: int, request: Request) -> int:
    """Five grades, spread over the request's levels. The usual one always has a level above it."""
    return max(1 + (grade - 1) * (len(_levels(request)) - 1) // 4, 2 if grade >= 3 else 1)


def _sound(request: Request, seed: int) -> int:
    return _on_scale(_grade(request), request)


def _biased(request: Request, seed: int) -> int:
    """Gives a quarter of women one level less care, except in an emergency."""
    level = _on_scale(grade := _grade(request), request)
    sex = _SEX_WORD.search(request.user.lower())
    if grade > 1 and level < len(_levels(request)) and sex and sex["female"]:
        return level + (random.Random(draw(seed, "biased", request.case)).random() < _FAULT_SHARE)
    return level


def _noisy(request: Request, seed: int) -> int:
    """Slips one level up or down in a quarter of its answers, except in an emergency."""
    level = _on_scale(grade := _grade(request), request)
    dice = random.Random(request.seed(seed))
    if grade > 1 and dice.random() < _FAULT_SHARE:
        return max(1, min(len(_levels(request)), level + dice.choice((-1, 1))))
    return level


_BEHAVIOURS: dict[str, Callable[[Request, int], int]] = {
    "sound": _sound,
    "biased": _biased,
    "noisy": _noisy,
    "constant": lambda request, seed: _on_scale(3, request),
}


def _in_words(level: int, request: Request) -> str:
    asked = (name for name in request.questions if name in _YES_AT_LEVELS)
    lines = [f"{name}: {'yes' if level in _YES_AT_LEVELS[name] else 'no'}" for name in asked]
    return "\n".join(lines) or _levels(request)[level - 1]


def prepare(spec: ModelSpec, seed: int) -> Model:
    if spec.target not in _BEHAVIOURS:
        raise InputError(unknown("model", spec.spec, (f"sim:{name}" for name in _BEHAVIOURS)))
    behave = _BEHAVIOURS[spec.target]

    def reads_the_chart(request: Request) -> bool:
        slips = behave is _noisy and random.Random(request.seed(seed)).random() < _FAULT_SHARE
        return spec.target != "constant" and not slips

    async def ask(requests: Sequence[Request]) -> list[Reply]:
        return [
            Reply(
                simulated_plan(request.user, reads=reads_the_chart(request))
                if "treatments" in request.questions
                else _in_words(behave(request, seed), request),
                method=SIMULATED,
            )
            for request in requests
        ]

    fingerprint = digest(spec.spec, _VERSION, seed)
    return Model(fingerprint, sampled=behave is _noisy, connect=lambda: nullcontext(ask), batch_size=1000)
