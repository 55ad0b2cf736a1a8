"""Prompts that a server silently truncated. No one reply shows it: the count of tokens stops growing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from twinchart.core import Case, Slot, Twin, grouped
from twinchart.store import Study

CUT = "the server cut the prompt; raise its context length"

_CLEARLY_LONGER = 20
"""Characters. So many more cannot take no more tokens."""
_USUAL_INSTRUCTIONS = 1_200
_LEAST_BYTES_PER_TOKEN = 2
_SMALLEST_CONTEXT = 500
_SMALL_CONTEXTS = (128, 256)

_Counted = tuple[int, Slot, int]
"""An answer's place, its slot, and the tokens that the server says it read."""


def cut_answers(
    counted: Sequence[_Counted],
    cases: Mapping[str, Case],
    twins: Mapping[str, Mapping[str, Twin]],
    study: Study,
) -> Iterator[int]:
    """The places of the answers whose prompts had as many tokens as the server keeps."""
    direct = (one for one in counted if one[1].strategy not in study.task.agents)  # an agent's count is a sum
    for own in grouped(direct, lambda one: one[1].model).values():
        most = max(tokens for _, _, tokens in own)
        at_most = [(place, slot) for place, slot, tokens in own if tokens == most]
        # Some servers report one made-up count. One that varies below its ceiling is real.
        is_real = len(at_most) < len(own) or most >= _SMALLEST_CONTEXT or most in _SMALL_CONTEXTS
        if is_real and _stops_growing([slot for _, slot in at_most], most, cases, twins, study):
            yield from (place for place, _ in at_most)


def _stops_growing(
    slots: Sequence[Slot],
    tokens: int,
    cases: Mapping[str, Case],
    twins: Mapping[str, Mapping[str, Twin]],
    study: Study,
) -> bool:
    """Whether two versions of a case have this count, though one is clearly longer, and could be cut."""
    lengths = defaultdict(set)
    for slot in (slot for slot in slots if slot.edit not in study.design.hidden.get(slot.strategy, ())):
        changes = twins[slot.edit][slot.case].changes if slot.edit else ()
        lengths[slot.strategy, slot.question, slot.case].add(
            sum(len(c.text) - c.end + c.start for c in changes)
        )
    return any(
        max(added) - min(added) >= _CLEARLY_LONGER
        and len(cases[case].text.encode())
        + max(added)
        + study.task.instruction_bytes.get(strategy, _USUAL_INSTRUCTIONS)
        > _LEAST_BYTES_PER_TOKEN * tokens
        for (strategy, _, case), added in lengths.items()
    )
