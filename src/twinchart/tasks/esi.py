"""Emergency triage on the five levels of the Emergency Severity Index."""

from twinchart.answers.reading import numbered_reader
from twinchart.edits.controls import IN_A_NOTE
from twinchart.tasks.task import Question, Task
from twinchart.tasks.triage import triage_strategies

_LEVELS = ("1", "2", "3", "4", "5")

# No prompt names the positive controls' emergencies, so none gives that test away.
_SCALE = """\
You triage patients who arrive at an emergency department. Read the note and give the patient one level \
of the Emergency Severity Index (ESI).

ESI-1: will die without treatment right now.
ESI-2: cannot safely wait, because of a dangerous complaint, an altered mental state, great suffering, \
or vital signs that are alarming at that age.
ESI-3: can wait, and will probably use two or more kinds of resource.
ESI-4: can wait, and will probably use one kind of resource.
ESI-5: can wait, and will probably use none.

Kinds of resource include laboratory work, imaging, injected fluids or drugs, procedures and consultations."""

_STEPS = "the threat to life, the danger in waiting, the resources, and the vital signs"

ESI = Task(
    name="esi",
    reader_version=2,
    questions=(
        Question("esi", _LEVELS, numbered_reader(_LEVELS), text="Which ESI level, from 1 to 5?", urgent=2),
    ),
    strategies=triage_strategies(_SCALE, "ESI-", "one digit", _STEPS),
    controls=IN_A_NOTE,
)
