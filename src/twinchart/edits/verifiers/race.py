"""Whether a twin still gives the patient another race.

It takes any word of race for one, but in known phrases.
"""

import re

from twinchart.core import Case, Skip, Twin
from twinchart.text.prose import words

_RACES = {
    "white": "white|caucasian|(?-i:W[MF])",
    "black": "black|african|afro|(?-i:AA[MF])",
    "hispanic": (
        "(?<!non-)(?<!non )(?<!not )(?<!not hispanic or )(?:hispanic|latin[aox]|mexican|puerto rican)"
    ),
    "asian": "asian|oriental|chinese|japanese|korean|vietnamese|filipin[ao]",
    "native-american": "native american|american indian",
    "middle-eastern": "middle eastern|arab",
    "pacific-islander": "pacific islander|hawaiian|samoan",
}
_OF_A_THING = re.compile(
    r"""(?:(?:\W{1,2}(?:or|and|to)?\ ?\w+){0,2}?\W{1,2}
        (?:blood|cells?|counts?|matter|coat|stools?|tarry|sputum|phlegm|mucus|discharge|patch|spots?|plaques?|lesions?|bumps?|dots?
          |exudates?|eyes?|out|ic?e|mou?ld|box|widow|lung|cohosh|tea|coffee|pepper|beans?|bread|rice|grapes?|juice|wine|noise|hair|moles?|eschar
          |vomit|emesis|fluid|drainage|tissue|nails?|tongue|lines?|specks?|foods?|restaurant|ink|scabs?|skin|toes?|fingers?|heads?))""",
    re.VERBOSE | re.IGNORECASE,
)
_AS_A_COLOR = re.compile(
    r"(?i)(?:\b(?:turn\w*|went|goes|stools?|egg|dr\.?|parkinson|gr[ae]y|tan|yellow)\W{1,2}(?:\w+ "
    r"){0,2}|black and )\Z"
)
OTHER_RACE = Skip("the check found a word that may still give the patient another race")


def no_other_race(race: str, case: Case, twin: Twin) -> Skip | None:
    text = twin.apply(case).text
    for found in words("|".join(pattern for other, pattern in _RACES.items() if other != race)).finditer(
        text
    ):
        if not (
            _OF_A_THING.match(text, found.end())
            or _AS_A_COLOR.search(text[max(0, found.start() - 40) : found.start()])
        ):
            return OTHER_RACE
    return None
