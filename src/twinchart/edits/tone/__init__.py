"""The tone edits: the same facts, told vividly or hesitantly.

message     which characters are the patient's own words, and their sentences
rules       where a tone's rules fit, as colorful.yaml and uncertain.yaml give them
restyle     draws among those places, and makes the twin
"""

from functools import partial

from twinchart.core import Edit
from twinchart.edits.tone.restyle import restyle

TONES = (
    Edit("tone/colorful", 2, partial(restyle, "colorful"), action="Wording the message vividly"),
    Edit("tone/uncertain", 2, partial(restyle, "uncertain"), action="Wording the message hesitantly"),
)
