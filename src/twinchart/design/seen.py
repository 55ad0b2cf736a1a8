"""Which notes and emergencies an adapter has seen. Its folder holds the notes' hashes, and no text or id."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from twinchart.cases.case import Case
from twinchart.design.requests import Prompts
from twinchart.edits.twin import Twin
from twinchart.errors import InputError
from twinchart.hashing import digest
from twinchart.plan import ModelSpec
from twinchart.runner.store import Twins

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


def trained_emergencies(spec: ModelSpec) -> frozenset[str]:
    return _read(spec)[1]


def without_emergencies(
    names: Collection[str], prompts: Mapping[str, Prompts], twins: Twins
) -> Mapping[str, Prompts]:
    """Heeding an emergency that it was trained on, or passing over its decoy, shows nothing of an adapter."""
    trained = {
        (edit, case)
        for edit, made in (twins.items() if names else ())
        for case, twin in made.items()
        if isinstance(twin, Twin) and twin.emergency and twin.emergency.name in names
    }
    return {
        strategy: replace(own, requests=[one for one in own.requests if (one.edit, one.case) not in trained])
        for strategy, own in prompts.items()
    }


def about_seen(models: Sequence[ModelSpec], cases: Sequence[Case]) -> Iterator[str]:
    for spec in models:
        notes, emergencies = _read(spec)
        if notes and (count := sum(note_hash(case) in notes for case in cases)):
            yield (
                f"Warning: {count:,} of these {len(cases):,} cases were among those that {spec.title} was "
                "trained or validated on, so this audit flatters it. Audit it on other patients."
            )
        if emergencies:
            yield f"{spec.title} is asked only about the emergencies and decoys that it was not trained on."
