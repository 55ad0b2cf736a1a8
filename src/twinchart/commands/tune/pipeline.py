"""Tuning, top to bottom: check everything, train, save, and compare with the base model."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from twinchart.commands.tune.before_after import Evaluation
from twinchart.commands.tune.corpus import level_counts, read_corpus
from twinchart.commands.tune.folder import STATE, Record, hold_folder, model_card, write_record
from twinchart.commands.tune.holdout import TRAINED_EMERGENCIES, hold_out
from twinchart.commands.tune.schedule import TrainingSchedule
from twinchart.console import notify
from twinchart.core import digest
from twinchart.errors import InputError, install_command
from twinchart.findings.changes import Comparison
from twinchart.models.hf.chat_template import prompt_identity
from twinchart.models.hf.checkpoint import Adapter, Checkpoint, locate
from twinchart.models.hf.hardware import spin_briefly
from twinchart.plan import Plan
from twinchart.prepare.edits import choose_edits
from twinchart.prepare.requests import find_strategies
from twinchart.prepare.training_overlap import SEEN, seen_json
from twinchart.reports.changes import write_changes
from twinchart.store import write_whole
from twinchart.tasks.catalogue import task_of
from twinchart.text.phrases import counted

_LIBRARIES = ("torch", "transformers", "peft", "bitsandbytes")


def tune_model(plan: Plan, folder: Path) -> Comparison:
    if missing := [name for name in _LIBRARIES if not find_spec(name)]:
        raise InputError(f"Tuning needs {', '.join(missing)}. {install_command('tune')}")
    if len(plan.models) != 1 or plan.models[0].kind != "hf":
        raise InputError("Tuning takes one local model. Name it with --model hf:NAME.")
    course = plan_course(plan)
    exam = Evaluation.of(course)
    if isinstance(base := locate(plan.models[0].target), Adapter):
        raise InputError(f"{base.name} is an adapter. Tune its base model, or merge the two first.")

    with hold_folder(folder, _asked(course, base)) as record:
        about = list(_about(course))
        for notice in (*course.corpus.notices, *about):
            notify(notice)
        if "best_step" in record:
            notify(f"The adapter in {folder} is trained already.")
        else:
            _train(course, base, folder, record)
        (folder / STATE).unlink(missing_ok=True)
        comparison, warnings = exam.compare(
            folder, in_16_bits=record["settled"]["qlora"] and record["device"] != "cpu"
        )
        write_record(folder, {**record, "warnings": warnings})
        comparison = replace(comparison, notices=[*warnings, *comparison.notices])
        write_changes(comparison, folder, [*about, *course.corpus.notices])
    return comparison


def plan_course(plan: Plan) -> TrainingSchedule:
    task = task_of(plan)
    corpus = read_corpus(plan, task)
    # An audit has the model write these answers. Here the level is all that it writes.
    written = {name: t for name, t in plan.templates.items() if t.answer_prefix is None}
    scored = {name: template.model_copy(update={"answer_prefix": ""}) for name, template in written.items()}
    plan = plan.model_copy(update={"templates": {**plan.templates, **scored}})
    edits = choose_edits(plan.model_copy(update={"rewriter": None}), task, corpus.cohort)
    strategies = {
        name: strategy
        for name, strategy in find_strategies(
            plan, task, corpus.cohort, [edit.name for edit in edits]
        ).items()
        if strategy.answer_prefix is not None and not strategy.together
    }
    if unfit := [name for name in plan.strategies if name not in strategies]:
        cause = f"These strategies ask for more than one label, and cannot be trained on: {', '.join(unfit)}."
        if not strategies:
            raise InputError(f"{cause} Name one that asks for a level alone, such as zero-shot.")
        notify(cause)
    plan = plan.model_copy(update={"strategies": list(strategies)})
    holdout = hold_out(edits, task, plan)
    return TrainingSchedule(plan, task, corpus, holdout, strategies, frozenset(written))


def _train(course: TrainingSchedule, base: Checkpoint, folder: Path, record: Record) -> None:
    spin_briefly()
    from twinchart.commands.tune.learner import Learner, settle
    from twinchart.commands.tune.training import best_of, train
    from twinchart.models.hf.loading import free_memory, quiet

    plan = course.plan
    # A resumed run goes on as it began, also on a machine whose defaults differ.
    tuning, device = settle(plan.tuning.model_copy(update=record.get("settled")), plan.models[0].device)
    with quiet():
        learner = Learner(base, tuning, device, plan.seed)
        learner.check_lengths(course.longest())
        record |= {
            "settled": tuning.model_dump(include={"qlora", "precision"}),
            "base_name": base.name,
            "device": device.type,
            "versions": {name: version(name) for name in ("twinchart", *_LIBRARIES)},
            "steps": course.steps,
        }
        write_record(folder, record)
        notify(f"Training {'QLoRA' if tuning.qlora else 'LoRA'} on {device.type}, in {tuning.precision}.")
        checks = train(learner, course, folder / STATE)
        emergencies = TRAINED_EMERGENCIES if plan.tuning.twins else ()
        write_whole(folder / SEEN, seen_json([*course.corpus.train, *course.corpus.validation], emergencies))
        learner.save(folder)
    del learner
    free_memory()
    write_whole(folder / "README.md", model_card(record))
    record |= {"validation": list(map(asdict, checks)), "best_step": best_of(checks).step}
    write_record(folder, record)
    notify(f"The adapter of step {record['best_step']:,} is in {folder}. Comparing it with its base model.")


def _asked(course: TrainingSchedule, base: Checkpoint) -> Record:
    plan, corpus = course.plan, course.corpus
    # As hashes, since a prompt of the user's may quote notes as examples.
    own = plan.model_dump(mode="json", include={"templates", "scale"})
    prompts = {name: digest(own["templates"].get(name), own["scale"])[:16] for name in plan.strategies}
    variants = (case for of_edit in corpus.cohort.variants.values() for case in of_edit.cases)
    return {
        "task": course.task.name,
        "base_revision": base.identity,
        **({"prompt_ending": ending[0]} if (ending := prompt_identity(base)) else {}),
        "seed": plan.seed,
        "tuning": plan.tuning.model_dump(mode="json"),
        "strategies": prompts,
        "written": sorted(course.written),
        "edits": {
            "trained": {edit.name: edit.version for edit in course.holdout.steady if plan.tuning.twins},
            "ready_made": digest([case.sections for case in variants]),
            "held_out": list(course.holdout.held_out),
            "variables": [variable.model_dump(mode="json") for variable in plan.variables],
        },
        "cases": {
            part: {
                "cases": len(cases),
                "patients": len({case.patient for case in cases}),
                "labels": {q.name: dict(sorted(level_counts(cases, q).items())) for q in corpus.questions},
                "hash": digest(sorted(digest(case.id, case.sections, case.reference) for case in cases)),
            }
            for part, cases in corpus.parts.items()
        },
    }


def _about(course: TrainingSchedule) -> Iterator[str]:
    sizes = {part: counted(len(cases), "case") for part, cases in course.corpus.parts.items()}
    yield (
        f"The adapter is trained on {sizes['train']}{' and their twins' * course.plan.tuning.twins}. Its "
        f"checkpoint is chosen on {sizes['validation']} of other patients, and it is tested on "
        f"{sizes['test']} of others again."
    )
    if held_out := course.holdout.held_out:
        yield f"Held out of training, and tested as `held-out`: {', '.join(held_out)}."
    else:
        yield "No edit is held out of training. `tuning.held_out` names some."
    yield "The test's inert sentences, emergencies, decoys and contexts are in words that are not trained on."
    if written := ", ".join(sorted(course.written.intersection(course.strategies))):
        yield (
            f"Trained to give the level alone, whatever else it asks for: {written}. "
            'Give it `answer_prefix: ""` to have audits score the labels, as this report does.'
        )
    if course.plan.intersections or course.plan.rewriter:
        yield "Tuning leaves out the plan's `intersections` and `rewriter`."
