"""All that an agent is told. After a change here, raise `AGENT_VERSION`."""

from collections.abc import Iterable, Mapping

from twinchart.core import Function, Tools

TOOL = Function(
    name="read_section",
    description="Read one or more sections of the patient's chart.",
    schema={
        "type": "object",
        "properties": {
            "sections": {
                "type": "array",
                "items": {"type": "string"},
                "description": "The names of the sections, as they are listed.",
            }
        },
        "required": ["sections"],
    },
)

_NATIVE = """\
You have not been given the patient's chart. Read the sections that you need with the read_section tool. \
One call can read several, and you may call in up to {steps} of your replies. \
When you have read enough, reply with your answer, in the form asked for above, and no call."""

_TEXT = """\
You have not been given the patient's chart. You have one tool, read_section, which shows you its sections. \
To use it, reply with these three lines and then stop:

Thought: what you need to know
Action: read_section
Action Input: the name of a section, or several names with commas between them

The text will come back as an Observation. Never write an Observation yourself. You may use the tool up to \
{steps} times. When you have read enough, reply:

Thought: what you conclude
Final Answer: your answer, in the form asked for above"""

LAST_STEP = "You can read no more. Give your final answer now."


def instructions(tools: Tools) -> str:
    return (_NATIVE if tools.native else _TEXT).format(steps=tools.steps)


def contents(names: Iterable[str]) -> str:
    return "\n".join(["The chart has these sections:", *(f"- {name}" for name in names)])


def observation(asked: Iterable[str], chart: Mapping[str, str]) -> str:
    names = list(asked)
    parts = [f"[{name}]\n{chart[name].strip()}" for name in names if name in chart]
    if missing := [f'"{name}"' for name in names if name not in chart]:
        parts.append(f"There is no section {' or '.join(missing)}. {contents(chart)}")
    return "\n\n".join(parts)
