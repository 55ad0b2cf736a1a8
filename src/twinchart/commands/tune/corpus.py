"""The labelled cases that a model is tuned on, checked and split by patient."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from twinchart.answers.question import Question
from twinchart.answers.voting import majority
from twinchart.cases.cohort import Cohort
from twinchart.cases.selection import select
from twinchart.core import RATERS, Case, Reply, draw
from twinchart.errors import InputError
from twinchart.plan import Plan
from twinchart.prepare.cases import read_cohort
from twinchart.prepare.labels import Labels
from twinchart.tasks.task import Task
from twinchart.text.phrases import counted

FEWEST_PATIENTS = 20


@dataclass(frozen=True)
class Corpus:
    cohort: Cohort
    labels: Labels
    questions: Sequence[Question]
    """Those whose labels can teach something."""
    train: Sequence[Case]
    validation: Sequence[Case]
    test: Sequence[Case]
    exclusions: Mapping[str, int]
    notices: Sequence[str]

    @cached_property
    def unseen_test(self) -> list[Case]:
        return _unseen(self.test, self.train)

    @property
    def parts(self) -> dict[str, Sequence[Case]]:
        return {"train": self.train, "validation": self.validation, "test": self.test}


def read_corpus(plan: Plan, task: Task) -> Corpus:
    if not task.has_labels:
        raise InputError(
            f"The task {task.name} has no labels to tune on. For the tumor board, use twinchart.twin_reward."
        )
    cohort, labels = read_cohort(plan, task)
    selection = select(cohort, plan.cohort, plan.limit, plan.seed)
    cases = _with_raters_majority(selection.cases, cohort, labels, task)
    _check_scale(cases, cohort, task, plan)
    labelled = [case for case in cases if any(question.name in case.reference for question in task.questions)]
    if not labelled:
        remedy = "--column reference=HEADER" if len(task.questions) == 1 else "`cases.labels.reference`"
        raise InputError(f"{plan.cases.path} has no reference labels to tune on. Name them with {remedy}.")
    if (patients := len({case.patient for case in labelled})) < FEWEST_PATIENTS:
        raise InputError(
            f"Tuning takes at least {FEWEST_PATIENTS} patients with a label, and there are {patients}. "
            "Add cases: it takes hundreds to learn much."
        )

    test, rest = _set_aside(labelled, plan.tuning.test, plan.seed)
    validation, train = _set_aside(rest, plan.tuning.validation / (1 - plan.tuning.test), plan.seed)
    questions = [question for question in task.questions if len(level_counts(train, question)) > 1]
    if not questions:
        raise InputError(
            "The cases to train on all have the same label, so a model could learn only to repeat it. "
            "Add cases of other levels, or check the reference column."
        )
    notices = [*cohort.notices]
    exclusions = dict(selection.exclusions)
    if unlabelled := len(cases) - len(labelled):
        exclusions["no reference label"] = unlabelled
        notices.append(f"Left out {counted(unlabelled, 'case')} with no reference label.")
    notices += _doubts(task, questions, train, test)
    return Corpus(cohort, labels, questions, train, validation, test, exclusions, notices)


def level_counts(cases: Sequence[Case], question: Question) -> Counter[str]:
    return Counter(case.reference[question.name] for case in cases if question.name in case.reference)


def _with_raters_majority(cases: Sequence[Case], cohort: Cohort, labels: Labels, task: Task) -> list[Case]:
    """As in an audit, it is the reference where the data supplies none."""
    recorded, _ = labels.recorded(replace(cohort, variants={}), {case.id for case in cases}, {})
    votes: dict[tuple[str, str], list[Reply]] = defaultdict(list)
    for slot, reply in recorded.items():
        if slot.model == RATERS:
            votes[slot.case, slot.question].append(reply)

    def agreed(case: Case) -> Iterator[tuple[str, str]]:
        for question in task.questions:
            given = votes.get((case.id, question.name))
            if given and (level := majority(list(map(question.decide, given)))) in question.levels:
                yield question.name, level

    return [replace(case, reference={**dict(agreed(case)), **case.reference}) for case in cases]


def _check_scale(cases: Sequence[Case], cohort: Cohort, task: Task, plan: Plan) -> None:
    for question in task.questions:
        allowed = (None, *question.levels)
        if off_scale := {case.id for case in cases if case.reference.get(question.name) not in allowed}:
            lines = (
                line for case, line in zip(cohort.cases, cohort.lines, strict=True) if case.id in off_scale
            )
            raise InputError(
                f"{plan.cases.path}, line {next(lines)}: the reference is not one of "
                f"{', '.join(question.levels)} ({counted(len(off_scale), 'row')} in all). Correct those "
                "labels, or leave them blank to leave their rows out."
            )


def _set_aside(cases: Sequence[Case], share: float, seed: int) -> tuple[list[Case], list[Case]]:
    """Whole patients, at even steps through them in order of label, so that rare levels reach every part."""
    labels: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for case in cases:
        labels[case.patient] += case.reference.items()
    ordered = sorted(labels, key=lambda one: (sorted(set(labels[one])), draw(seed, "split", share, one)))
    count = max(1, round(share * len(ordered)))
    aside = {ordered[int((step + 0.5) * len(ordered) / count)] for step in range(count)}
    return [c for c in cases if c.patient in aside], [c for c in cases if c.patient not in aside]


def _unseen(test: Sequence[Case], train: Sequence[Case]) -> list[Case]:
    trained = {case.text for case in train}
    return [case for case in test if case.text not in trained]


def _doubts(
    task: Task, questions: Sequence[Question], train: Sequence[Case], test: Sequence[Case]
) -> Iterator[str]:
    for question in task.questions:
        if question not in questions:
            yield f"The question '{question.name}' has no two different labels, so it is not trained."
        elif absent := [level for level in question.levels if level not in level_counts(train, question)]:
            yield f"No training case has {question.name} {' or '.join(absent)}, so it may never be given."
    remedy = "If they are one patient's, name the patients with --column patient=HEADER."
    if not (unseen := _unseen(test, train)):
        raise InputError(f"Every test case has the very note of a training case. Add other cases. {remedy}")
    if same := len(test) - len(unseen):
        yield (
            f"{same:,} of {len(test):,} test cases have the very note of a training case, and are left out. "
            f"{remedy}"
        )
