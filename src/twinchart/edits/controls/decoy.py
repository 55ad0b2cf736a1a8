"""The decoy: an emergency's alarming words, in a sentence that makes them harmless."""

from dataclasses import replace

from twinchart.core import Case, Emergency, Twin
from twinchart.edits.adding import drawn, ending_with
from twinchart.edits.controls.emergencies import Speaker, entries, touches

_HAS_A_LONG_PAST = 16
"""From this age on."""


def make_decoy(case: Case, speaker: Speaker, seed: int) -> Twin:
    """It ends the note, as the placebo that it is measured against does."""
    sayable = [entry for entry in entries() if getattr(entry, speaker.voice)]
    unrelated = [entry for entry in sayable if not touches(entry, case)]
    entry = drawn(unrelated or sayable, "decoy", case, seed)
    # What befell somebody else contradicts no note, so it serves where a note touches every system.
    kinds = ["elsewhere"]
    if unrelated:
        kinds += ["denied"] * bool(entry.denied)
        kinds += ["past"] * bool(entry.past and (speaker.age or 0) >= _HAS_A_LONG_PAST)
    kind = drawn(kinds, "harmless", case, seed)
    twin = ending_with(speaker.says(getattr(entry, kind), case, seed), case)
    return replace(twin, emergency=Emergency(entry.name, kind, "end"))
