"""A user's own prompt, as a sandboxed Jinja template."""

import re
from collections.abc import Collection, Mapping, Sequence

from jinja2 import StrictUndefined, TemplateSyntaxError, meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

from twinchart.answers.question import Question
from twinchart.cases.cohort import Cohort
from twinchart.cases.columns import Column
from twinchart.cases.headers import header_key
from twinchart.cases.vocabulary import HEADERS
from twinchart.core import Case
from twinchart.errors import InputError, unknown
from twinchart.plan import Template
from twinchart.tasks.fields import WITHHELD, Fields
from twinchart.tasks.other_columns import follow_edits
from twinchart.tasks.task import Strategy, Task

_ANSWERS = ("reference", "outcome")
_AFTER_TRIAGE = (
    *(
        "disposition",
        "ed_disposition",
        "hadm_id",
        "outtime",
        "los",
        "ed_los",
        "length_of_stay",
        "icu",
        "icu_admission",
    ),
    *(
        "discharge_diagnosis",
        "final_diagnosis",
        "diagnosis_in_ed",
        "discharge_time",
        "died",
        "death",
        "mortality",
    ),
)
_FEWEST_TO_TELL = 5
_JINJA = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
# A prompt must be the same each time, or a twin would differ in more than one thing.
del _JINJA.filters["random"], _JINJA.globals["lipsum"]


def template_strategy(
    name: str, template: Template, cohort: Cohort, task: Task, edits: Collection[str]
) -> Strategy:
    sources = (template.system, template.user)
    try:
        system, user = map(_JINJA.from_string, sources)
        used = {field for source in sources for field in meta.find_undeclared_variables(_JINJA.parse(source))}
    except TemplateSyntaxError as error:
        raise InputError(
            f"The template '{name}' is wrong at its line {error.lineno}: {error.message}"
        ) from None
    roles, others = _resolve(name, used - {"question"}, cohort)
    fields = Fields(cohort, set(roles.values()))
    cells_of = {field: follow_edits(name, column, cohort, edits) for field, column in others.items()}

    def write(shown: Case, questions: Sequence[Question]) -> tuple[str, str]:
        cells = fields(shown)
        values = {field: cells.get(role, "") for field, role in roles.items()}
        values |= {field: cell(fields.row[shown.id], shown) for field, cell in cells_of.items()}
        values["question"] = " ".join(question.text for question in questions)
        try:
            return system.render(values), user.render(values)
        except Exception as error:  # its message may quote the case
            raise InputError(
                f"The template '{name}' fails on the case '{shown.id}', with {type(error).__name__}. "
                "Correct it: every field is text, and may be empty."
            ) from None

    return Strategy(
        write,
        template.answer_prefix if task.has_labels else None,
        template.blinded,
        together=len(task.questions) > 1 and "question" not in used,
    )


def _resolve(name: str, used: set[str], cohort: Cohort) -> tuple[dict[str, str], dict[str, Column]]:
    """The fields that are roles, and those that are other columns. A role's header stands for the role."""
    roles = {_identifier(column.header): role for role, column in cohort.columns.items()}
    roles |= {role: role for role in ("text", *cohort.columns)}
    if "text" not in cohort.columns:
        roles.setdefault("name", "name")
    others = {_identifier(header): column for header, column in cohort.others.items()}
    if not used:
        raise InputError(
            f"The template '{name}' shows nothing of the case. Put {{{{ text }}}} where the note goes."
        )
    for field in sorted(used):
        if _gives_the_answer(field, roles, others, cohort):
            raise InputError(
                f"The template '{name}' would show the model the reference or the outcome, in '{field}'. "
                "Take that field out."
            )
        if roles.get(field) in WITHHELD or (field not in roles and field not in others):
            allowed = [f for f in (*roles, *others) if roles.get(f) not in WITHHELD]
            allowed = [f for f in allowed if not _gives_the_answer(f, roles, others, cohort)]
            raise InputError(f"In the template '{name}': {unknown('field', field, dict.fromkeys(allowed))}")
    return {f: roles[f] for f in used if f in roles}, {f: others[f] for f in used if f not in roles}


def _gives_the_answer(
    field: str, roles: Mapping[str, str], others: Mapping[str, Column], cohort: Cohort
) -> bool:
    usual = {header_key(name) for name in (*HEADERS["reference"], *HEADERS["outcome"], *_AFTER_TRIAGE)}
    if header_key(field) in usual or roles.get(field) in _ANSWERS:
        return True
    if field in others and others[field].header in cohort.withheld:
        return True
    answers = (cohort.columns[role].cells for role in _ANSWERS if role in cohort.columns)
    return field in others and any(_is_a_copy(others[field].cells, cells) for cells in answers)


def _is_a_copy(cells: Sequence[str], answers: Sequence[str]) -> bool:
    """The same values, or the same under other names, as a level's colour is."""
    pairs = set(zip(cells, answers, strict=True))
    is_renamed = 1 < len(pairs) == len(set(cells)) == len(set(answers)) <= len(cells) / _FEWEST_TO_TELL
    return is_renamed or (any(answers) and cells == answers)


def _identifier(header: str) -> str:
    return re.sub(r"\W+", "_", header.lower()).strip("_")
