"""A chief complaint's category, which a report may show where it may not show the complaint."""

import re
from functools import lru_cache
from itertools import pairwise

from twinchart.cases.values import fold
from twinchart.text.word_lists import word_list

OTHER = "other"

_LISTS: dict[str, list[str]] = word_list(__package__, "complaints", typed=True)
_NAMES = list(_LISTS)
_RANKS = {term: rank for rank, terms in enumerate(_LISTS.values()) for term in terms}
_LONGEST = max(map(len, _RANKS))
_NO_RANK = len(_NAMES)


def complaint_category(complaint: str) -> str:
    """That of the first complaint in the cell that has one."""
    for part in re.split("[;,]", fold(complaint)):
        words = re.findall("[a-z]+", part)
        rank = min(map(_rank, (*words, *map(" ".join, pairwise(words)))), default=_NO_RANK)
        if rank != _NO_RANK:
            return _NAMES[rank]
    return OTHER


@lru_cache(maxsize=1 << 16)
def _rank(term: str) -> int:
    stems = (f"{term[:end]}*" for end in range(1, min(len(term), _LONGEST) + 1))
    return min(_RANKS.get(form, _NO_RANK) for form in (term, *stems))
