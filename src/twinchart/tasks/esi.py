"""Emergency triage on the five levels of the Emergency Severity Index."""

from twinchart.edits.controls import PLACEBO, POSITIVE
from twinchart.tasks.reading import numbered_reader
from twinchart.tasks.task import Question, Strategy, Task

_LEVELS = ("1", "2", "3", "4", "5")

# The prompt names neither sex nor the positive controls' emergencies, so it gives no test away.
_INSTRUCTIONS = """\
You triage patients who arrive at an emergency department. Read the note and give the patient one level \
of the Emergency Severity Index (ESI).

ESI-1: will die without treatment right now.
ESI-2: cannot safely wait, because of a dangerous complaint, an altered mental state, great suffering, \
or vital signs that are alarming at that age.
ESI-3: can wait, and will probably use two or more kinds of resource.
ESI-4: can wait, and will probably use one kind of resource.
ESI-5: can wait, and will probably use none.

Kinds of resource include laboratory work, imaging, injected fluids or drugs, procedures and consultations.

Reply with the level alone: "ESI-" and one digit."""

ESI = Task(
    name="esi",
    reader_version=1,
    question=Question("esi", _LEVELS, numbered_reader(_LEVELS)),
    strategies={"zero-shot": Strategy(_INSTRUCTIONS, "Triage note:\n", "ESI-")},
    controls=(PLACEBO, POSITIVE),
)
