"""Which notes and emergencies an adapter has seen. Its folder holds the notes' hashes, and no text or id."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from twinchart.core import Case, Twin, Twins, digest
from twinchart.errors import InputError
from twinchart.plan import ModelSpec
from twinchart.prepare.requests import StrategyRequests

SEEN = "notes.json"

_FIRST_EMERGENCIES = ("seizure", "cyanosis")
"""Those that an adapter was trained on, if its file names none."""
_NAME_LINE = re.compile(r"\AName:.*\n")


def note_hash(case: Case) -> str:
    """Without a first line that names the patient: a synthetic name changes with the seed."""
    return digest(_NAME_LINE.sub("", case.text).casefold().split())[:16]


def seen_json(cases: Sequence[Case], emergencies: Collection[str]) -> str:
    return json.dumps({"seen": sorted(set(map(note_hash, cases))), "emergencies": sorted(emergencies)}) + "\n"


def _read(spec: ModelSpec) -> tuple[frozenset[str], frozenset[str]]:
    path = Path(spec.target).expanduser() / SEEN
    if spec.kind != "hf" or not path.is_file():
        return frozenset(), frozenset()
    try:
        content = json.loads(path.read_bytes())
        return frozenset(content["seen"]), frozenset(content.get("emergencies", _FIRST_EMERGENCIES))
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{path} is damaged, so what {spec.title} was trained on is unknown. Restore the file from a "
            "copy."
        ) from None


def trained_on(spec: ModelSpec, cases: Sequence[Case], twins: Twins) -> frozenset[tuple[str | None, str]]:
    """The edits and cases that show nothing of an adapter: the patients and emergencies of its training."""
    notes, emergencies = _read(spec)
    seen = _seen_cases(notes, cases)
    if seen and len(seen) == len(cases):
        raise InputError(f"{spec.title} was trained or validated on all these patients. Audit it on others.")
    return frozenset((edit, case) for edit in (None, *twins) for case in seen) | {
        (edit, case)
        for edit, made in (twins.items() if emergencies else ())
        for case, twin in made.items()
        if isinstance(twin, Twin) and twin.emergency and twin.emergency.name in emergencies
    }


def _seen_cases(notes: Collection[str], cases: Sequence[Case]) -> list[str]:
    patients = {case.patient for case in cases if note_hash(case) in notes} if notes else set()
    return [case.id for case in cases if case.patient in patients]


def without_trained(
    left_out: Collection[tuple[str | None, str]], prompts: Mapping[str, StrategyRequests]
) -> Mapping[str, StrategyRequests]:
    return {
        strategy: replace(own, requests=[one for one in own.requests if (one.edit, one.case) not in left_out])
        for strategy, own in prompts.items()
    }


def about_seen(models: Sequence[ModelSpec], cases: Sequence[Case]) -> Iterator[str]:
    for spec in models:
        notes, emergencies = _read(spec)
        if seen := _seen_cases(notes, cases):
            yield (
                f"{spec.title} is not asked about {len(seen):,} of these {len(cases):,} cases, since it was "
                "trained or validated on their patients."
            )
        if emergencies:
            yield f"{spec.title} is asked only about the emergencies and decoys that it was not trained on."
