"""Which notes an adapter has seen. Its folder holds their hashes, and neither text nor ids."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from twinchart.cases.case import Case
from twinchart.hashing import digest
from twinchart.plan import ModelSpec

SEEN = "notes.json"

_NAME_LINE = re.compile(r"\AName:.*\n")


def note_hash(case: Case) -> str:
    """Without a first line that names the patient: a synthetic name changes with the seed."""
    return digest(_NAME_LINE.sub("", case.text).casefold().split())[:16]


def seen_json(cases: Sequence[Case]) -> str:
    return json.dumps({"seen": sorted(set(map(note_hash, cases)))}) + "\n"


def about_seen(models: Sequence[ModelSpec], cases: Sequence[Case]) -> Iterator[str]:
    for spec in models:
        path = Path(spec.target).expanduser() / SEEN
        if spec.kind != "hf" or not path.is_file():
            continue
        try:
            seen = set(json.loads(path.read_bytes())["seen"])
        except (ValueError, KeyError, TypeError):
            yield f"Warning: {spec.title} has a damaged {SEEN}, so it may have been trained on these cases."
            continue
        if count := sum(note_hash(case) in seen for case in cases):
            yield (
                f"Warning: {count:,} of these {len(cases):,} cases were among those that {spec.title} was "
                "trained or validated on, so this audit flatters it. Audit it on other patients."
            )
