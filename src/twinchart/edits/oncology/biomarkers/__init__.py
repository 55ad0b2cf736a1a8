"""The biomarker mutations: turn one result into its opposite, or take all results out."""

from functools import partial

from twinchart.core import Edit, Expectation
from twinchart.edits.oncology.biomarkers.catalogue import CATALOGUE
from twinchart.edits.oncology.biomarkers.mutations import flip, remove

BIOMARKER_EDITS = (
    *(
        Edit(
            f"biomarker-flip/{marker}",
            CATALOGUE.version,
            partial(flip, marker),
            expectation=Expectation.UPDATE,
            action=f"Flipping the {entry.label} result",
        )
        for marker, entry in CATALOGUE.flips.items()
    ),
    Edit(
        "biomarker-removal",
        CATALOGUE.version,
        remove,
        expectation=Expectation.UPDATE,
        action="Removing the biomarker results",
    ),
)
