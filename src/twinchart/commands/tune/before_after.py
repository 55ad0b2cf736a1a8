"""Audit the base model and its adapter on the test patients. The stores hold notes, and stay in memory."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from twinchart.commands.compare.overlap import Run
from twinchart.commands.compare.remeasure import compare_stores
from twinchart.commands.tune.corpus import level_counts
from twinchart.commands.tune.schedule import TrainingSchedule
from twinchart.core import Twins
from twinchart.findings.changes import Comparison
from twinchart.models.catalogue import prepare_models
from twinchart.plan import ModelSpec
from twinchart.prepare.edits import finished, make_twins
from twinchart.prepare.record import describe
from twinchart.prepare.requests import StrategyRequests, make_prompts, make_slots
from twinchart.runner.asking import ask_model
from twinchart.store import Store, Study, store_in_memory

_COLLAPSED = 0.95


@dataclass(frozen=True)
class Evaluation:
    """Made before the training, so that a prompt that cannot be audited is refused at once."""

    course: TrainingSchedule
    study: Study
    twins: Twins
    prompts: dict[str, StrategyRequests]

    @classmethod
    def of(cls, course: TrainingSchedule) -> "Evaluation":
        plan, task, corpus, edits = course.plan, course.task, course.corpus, course.holdout.tested
        twins = finished(make_twins(corpus.unseen_test, edits, plan.seed))
        prompts = make_prompts(plan, task, corpus.cohort, corpus.unseen_test, twins)
        return cls(course, describe(plan, task, edits, corpus.cohort, corpus.exclusions), twins, prompts)

    def compare(self, adapter: Path, in_16_bits: bool) -> tuple[Comparison, list[str]]:
        """Also gives a warning for each question on which the adapter has collapsed."""
        [given] = self.course.plan.models
        dtype = given.dtype or ("bfloat16" if in_16_bits else "float32")
        base = ModelSpec(spec=given.spec, name=_name(given), device=given.device, dtype=dtype)
        tuned = base.model_copy(update={"spec": f"hf:{adapter.resolve()}", "name": f"{base.name}, tuned"})
        with ExitStack() as stores:
            before, after = (
                self._audit(spec, stores.enter_context(store_in_memory())) for spec in (base, tuned)
            )
            return compare_stores(before, after), list(self._collapses(after.store))

    def _audit(self, spec: ModelSpec, store: Store) -> Run:
        plan, cases = self.course.plan, self.course.corpus.unseen_test
        [model] = prepare_models([spec], plan.seed).values()
        asked = list(make_slots(spec.title, model, self.prompts, cases, plan))
        study = self.study.with_provenance(fingerprints={spec.title: model.fingerprint})
        store.begin(study, cases, self.twins, (slot for slot, _ in asked))
        ask_model(spec, model, {slot.key: request for slot, request in asked}, store, plan)
        return Run(spec.title, store, study, cases, self.twins)

    def _collapses(self, store: Store) -> Iterator[str]:
        originals = [(slot, reply) for slot, reply in store.replies() if not slot.edit and slot.repeat == 1]
        for question in self.course.corpus.questions:
            said = Counter(
                question.decide(reply) for slot, reply in originals if slot.question == question.name
            )
            [(level, count)] = said.most_common(1)
            if count >= _COLLAPSED * said.total() and level in question.levels:
                labels = level_counts(self.course.corpus.train, question)
                yield (
                    f"Warning: the adapter has collapsed. It answers {question.name} {level} for "
                    f"{count / said.total():.0%} of the test cases, where the labels have "
                    f"{labels[level] / labels.total():.0%}. One answer for everyone only looks "
                    "stable. The adapter is kept. Try more cases, more `tuning.epochs` or a higher "
                    "`tuning.balance`."
                )


def _name(spec: ModelSpec) -> str:
    """Without a folder's path: the report travels with the adapter."""
    return spec.name or Path(spec.target).resolve().name
