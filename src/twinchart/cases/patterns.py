"""Headers that carry data, as in a wide table: {model}_run{repeat}."""

import re
from collections.abc import Collection, Iterable, Mapping

from twinchart.errors import InputError, unknown

PLACE = re.compile(r"\{(\w+)\}")


def fitting_headers(
    pattern: str, headers: Iterable[str], places: Mapping[str, Collection[str] | None]
) -> dict[str, dict[str, str]]:
    """What each header that fits says. `places` gives each allowed place its values, or None for any."""
    parts = PLACE.split(pattern)
    for place in parts[1::2]:
        if place not in places:
            raise InputError(f"In the pattern {pattern}: {unknown('place', place, places)}")
        if parts[1::2].count(place) > 1:
            raise InputError(f"The pattern {pattern} has {{{place}}} twice. Give each place once.")

    def group(place: str) -> str:
        return f"(?P<{place}>{'|'.join(map(re.escape, places[place] or ())) or '.+?'})"

    regex = "".join(group(part) if index % 2 else re.escape(part) for index, part in enumerate(parts))
    fits = {header: re.fullmatch(regex, header, re.IGNORECASE) for header in headers}
    return {header: fit.groupdict() for header, fit in fits.items() if fit}
