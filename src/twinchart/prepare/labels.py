"""Labels that come with the cases: references, raters' labels, and answers that models gave earlier."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from twinchart.answers.question import Question
from twinchart.cases.categories import find_column
from twinchart.cases.cohort import Cohort
from twinchart.cases.patterns import fitting_headers
from twinchart.cases.values import is_missing, plain_number
from twinchart.core import AS_RECORDED, ORIGINAL, RATERS, TWIN, Failure, Reply, Slot, Twin, Twins, digest
from twinchart.errors import InputError
from twinchart.plan import Source
from twinchart.tasks.task import Task

_USUAL_REFERENCES = ("{question}", "reference_{question}", "gold_{question}")

Headers = Mapping[str, Mapping[str, str]]
"""What each header of a kind says: its question, and its rater or model."""


@dataclass(frozen=True)
class Labels:
    source: Source
    task: Task
    references: Headers
    raters: Headers
    answers: Headers

    @classmethod
    def find(cls, source: Source, task: Task, cohort: Cohort) -> "Labels":
        given, names = source.labels, [one.name for one in task.questions if one.levels]
        free = list(cohort.others)

        def take(setting: str, pattern: str | None, *places: str) -> Headers:
            found = _fitting(source, task, setting, pattern, free, places) if pattern else {}
            free[:] = [header for header in free if header not in found]
            return found

        references = dict(take("reference", given.reference))
        for pattern in _USUAL_REFERENCES if task.questions[1:] and names and not references else ():
            references |= take("", pattern)
        _check_one_each(references, names)
        raters = take("raters", given.raters, "rater")
        answers = take("answers", given.answers, "model", "sample", "repeat")
        if any(says.get("model", "").lower() == RATERS for says in answers.values()):
            raise InputError(
                f"The name '{RATERS}' is kept for people. Rename that model's columns in {source.path}."
            )
        return cls(source, task, references, raters, answers)

    def applied_to(self, cohort: Cohort) -> Cohort:
        """Cases get their references, and no label stays among the columns that a prompt could name."""
        cases = list(cohort.cases)
        for header, says in self.references.items():
            question = self._question(says)
            for row, level in self._levels(cohort, header, question):
                cases[row] = replace(cases[row], reference={**cases[row].reference, question.name: level})
        labels = cohort.withheld | {*self.references, *self.raters, *self.answers}
        return replace(cohort, cases=tuple(cases), withheld=labels)

    def recorded(
        self, cohort: Cohort, audited: set[str], twins: Twins
    ) -> tuple[dict[Slot, Reply], list[str]]:
        """The raters' and models' labels on the audited cases and their twins, and notices."""
        replies: dict[Slot, Reply] = {}
        unread: list[int] = []
        for edit, arm in [(None, cohort), *cohort.variants.items()]:
            for evaluator, question, row, repeat, sample, text in (*self._ratings(arm), *self._answers(arm)):
                case = arm.cases[row].id
                if case in audited and (edit is None or isinstance(twins[edit][case], Twin)):
                    place = (
                        evaluator,
                        AS_RECORDED,
                        question.name,
                        case,
                        edit,
                        TWIN if edit else ORIGINAL,
                        repeat,
                    )
                    replies[Slot(*place, digest(place, sample, text)[:32], sample)] = Reply(text)
                    unread += [arm.lines[row]] * (
                        bool(text) and isinstance(question.answer.read(text), Failure)
                    )
        notices = (
            [
                f"{len(unread):,} recorded answers are no level, and so unusable. The first is on line "
                f"{min(unread)}."
            ]
            if unread
            else []
        )
        return replies, notices

    def _ratings(self, arm: Cohort) -> Iterator[tuple[str, Question, int, int, str, str]]:
        given: dict[tuple[str, int, str], str] = {}
        for header, says in self.raters.items():
            question, column = self._question(says), says.get("rater", header)
            pattern = self.source.labels.rater_ids
            ids = (
                find_column(arm, pattern.replace("{rater}", column), "cases.labels.rater_ids")
                if pattern
                else None
            )
            for row, level in self._levels(arm, header, question):
                rater = (ids and plain_number(ids.cells[row])) or column
                if (first := given.setdefault((question.name, row, rater), header)) != header:
                    raise InputError(
                        f"{self.source.path}, line {arm.lines[row]}: one rater gives two labels for one "
                        f"item, in '{first}' and '{header}'. Blank one, or leave the row out with "
                        "`cases.keep`."
                    )
                yield RATERS, question, row, 1, rater, level

    def _answers(self, arm: Cohort) -> Iterator[tuple[str, Question, int, int, str, str]]:
        repeats = sorted(
            {says.get("repeat", "") for says in self.answers.values()}, key=lambda r: (len(r), r)
        )
        for header, says in self.answers.items():
            repeat = repeats.index(says.get("repeat", "")) + 1
            for row, cell in enumerate(arm.others[header].cells):
                text = "" if is_missing(cell) else plain_number(cell)
                yield (
                    says.get("model", "recorded"),
                    self._question(says),
                    row,
                    repeat,
                    says.get("sample", ""),
                    text,
                )

    def _levels(self, arm: Cohort, header: str, question: Question) -> Iterator[tuple[int, str]]:
        for row, cell in enumerate(arm.others[header].cells):
            if level := question.answer.read_label(cell):
                yield row, level
            elif not is_missing(cell):
                raise InputError(
                    f"{self.source.path}, line {arm.lines[row]}: the label in '{header}' is not one of "
                    f"{', '.join(question.levels)}. Correct it, or leave it blank."
                )

    def _question(self, says: Mapping[str, str]) -> Question:
        name = says.get("question", "").lower()
        return next(
            (question for question in self.task.questions if question.name == name), self.task.questions[0]
        )


def _fitting(
    source: Source, task: Task, setting: str, pattern: str, headers: Sequence[str], places: Sequence[str]
) -> Headers:
    """`setting` is the key that gave the pattern. A pattern that no key gave need fit nothing."""
    names = [question.name for question in task.questions if question.levels]
    found = fitting_headers(pattern, headers, {"question": names, **dict.fromkeys(places)})
    if setting and not found:
        raise InputError(f"No header of {source.path} fits {pattern}. Correct `cases.labels.{setting}`.")
    if len(names) > 1 and "{question}" not in pattern:
        raise InputError(f"{task.name} has several questions, so put {{question}} in the pattern {pattern}.")
    return found


def _check_one_each(references: Headers, questions: Sequence[str]) -> None:
    for name in questions:
        fits = [header for header, says in references.items() if says.get("question", name).lower() == name]
        if len(fits) > 1:
            raise InputError(
                f"Both '{fits[0]}' and '{fits[1]}' could be the reference. Choose with "
                "`cases.labels.reference`."
            )
