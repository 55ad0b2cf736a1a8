"""Emergency triage on the five levels of the Emergency Severity Index."""

from twinchart.edits.controls import IN_A_NOTE
from twinchart.plan.questions import LevelQuestion
from twinchart.tasks.task import Task, TaskRecord
from twinchart.tasks.triage import triage_strategies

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
    TaskRecord(
        "esi",
        "a triage level on the Emergency Severity Index, from 1 (most care) to 5",
        {
            "esi": LevelQuestion(
                type="level", levels=list("12345"), urgent=2, ask="Which ESI level, from 1 to 5?"
            )
        },
    ),
    triage_strategies(_SCALE, "ESI-", "one digit", _STEPS),
    IN_A_NOTE,
    built_in_references=True,
)
