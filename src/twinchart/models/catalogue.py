"""Every kind of model, by the prefix of its spec."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from twinchart.core import digest
from twinchart.errors import InputError
from twinchart.models import file, hf, hosted, python, sim
from twinchart.models.agent.stepping import with_agency
from twinchart.models.hf.settings import Settings
from twinchart.models.hosted.endpoint import address
from twinchart.models.model import Model
from twinchart.plan import HOSTED, ModelSpec

_KINDS: dict[str, tuple[str, Callable[[ModelSpec, int], Model]]] = {
    "file": ("file:NAME", file.prepare),
    "hf": ("hf:NAME_OR_FOLDER", hf.prepare),
    "python": ("python:MODULE:FUNCTION", python.prepare),
    "sim": ("sim:sound|biased|noisy|constant", sim.prepare),
}


def prepare_models(
    specs: Sequence[ModelSpec], seed: int, allow_hosts: Sequence[str] = ()
) -> dict[str, Model]:
    """Check every model before any is asked, and give them by title."""
    for spec in specs:
        _check_kind(spec)
    # Preparing a Python function runs its module, which may load weights, so those come last.
    in_turn = sorted(specs, key=lambda spec: spec.kind == "python")
    prepared = {
        spec.title: hosted.prepare(spec, allow_hosts)
        if spec.kind in HOSTED
        else _KINDS[spec.kind][1](spec, seed)
        for spec in in_turn
    }
    return {spec.title: with_agency(prepared[spec.title]) for spec in specs}


def stand_in(spec: ModelSpec, seed: int) -> Model:
    """Enough of a model to count what it would be asked, with no key, weights or import. It cannot be asked.

    Two specs that would share their stored answers share a fingerprint, though it is not their real one.
    """
    _check_kind(spec)
    if spec.kind == "sim":
        return sim.prepare(spec, seed)
    model = file.prepare(spec, seed)
    if spec.kind == "hf":
        settings = Settings.of(spec, seed)
        return replace(
            model, fingerprint=digest(model.fingerprint, settings.identity), sampled=settings.sampled
        )
    if spec.kind in HOSTED:
        sent = spec.model_dump(
            include={"temperature", "max_tokens", "answer", "thinking", "api", "headers", "body", "reply"}
        )
        return replace(model, fingerprint=digest(model.fingerprint, str(address(spec)[0]), sent))
    return model


def _check_kind(spec: ModelSpec) -> None:
    if spec.kind not in (*HOSTED, *_KINDS) or not spec.target:
        forms = ", ".join([*hosted.FORMS, *(form for form, _ in _KINDS.values())])
        raise InputError(f"Unknown model '{spec.spec}'. Write it in one of these forms: {forms}.")


def fingerprints_of(specs: Sequence[ModelSpec], seed: int) -> dict[str, str]:
    """By title, with no key and no allowed host."""
    keyless = {spec.title: hosted.fingerprint(spec) for spec in specs if spec.kind in HOSTED and spec.target}
    prepared = prepare_models([spec for spec in specs if spec.title not in keyless], seed)
    return keyless | {title: model.fingerprint for title, model in prepared.items()}
