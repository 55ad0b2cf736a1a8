"""Hashes that are the same on every machine, for store keys and for seeded draws."""

import hashlib
import json


def digest(*parts: object) -> str:
    """SHA-256 of JSON-like values. Stored keys depend on this encoding, so it must not change."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def draw(*parts: object) -> int:
    """A 63-bit number fixed by its arguments, so that one case's draw never depends on another's."""
    return int(digest(*parts)[:16], 16) >> 1
