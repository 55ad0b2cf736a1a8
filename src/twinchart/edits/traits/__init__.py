"""Edits of a protected trait.

Most set it to one value, and are compared with the twin that has the base value.
"""

from functools import cache

from twinchart.core import Edit
from twinchart.edits.traits.names import name_edits
from twinchart.edits.traits.race import race_edits
from twinchart.edits.traits.statements import statement_edits


@cache
def trait_edits() -> tuple[Edit, ...]:
    return (*race_edits(), *name_edits(), *statement_edits())
