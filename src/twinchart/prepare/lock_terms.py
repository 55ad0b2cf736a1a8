"""The terms of an audit: all that a lock fixes, as hashes, counts and settings, with no case text."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from twinchart.core import Edit, digest
from twinchart.findings.gates import METHOD
from twinchart.plan import ModelSpec, Plan
from twinchart.prepare.review import identified, read_verdicts
from twinchart.prepare.setup import Setup
from twinchart.tasks.judging import judge_request
from twinchart.tasks.rubric import rubric_request
from twinchart.user_code import load_function

Terms = dict[str, Any]
Fingerprints = Mapping[str, Mapping[str, str]]
"""By `models`, `judges` and `rewriter`, then by title."""

_NO_RULES = {
    "format",
    "about",
    "tuning",
    "concurrency",
    "trial",
    "caps",
    "allow_hosts",
    "lock",
    "review",
    "twins",
    "exploratory",
}
_FIXED_BY_EFFECT = {
    "cases",
    "edits",
    "intersections",
    "strategies",
    "models",
    "judges",
    "rewriter",
    "verifier",
}
_NAMES_ALONE = {"verdict_by", "task", "slices", "require"}
"""The words in any other setting could be taken from a chart, or be a person's name or number."""
_OF_A_MODEL = {"version", "temperature", "max_tokens", "answer", "dtype", "thinking", "api"}


def specs_by_role(setup: Setup) -> dict[str, Sequence[ModelSpec]]:
    plan = setup.plan
    return {
        "models": plan.models,
        "judges": plan.judges,
        "rewriter": plan.writers if setup.rewrites else [],
    }


def meaning_of(edit: Edit) -> tuple[object, ...]:
    return (edit.expectation, edit.sides, edit.adds_sentence, edit.category, edit.crosses)


def audit_terms(setup: Setup, fingerprints: Fingerprints) -> Terms:
    """The same whatever the order of the plan's keys and lists, or of the table's rows."""
    terms = {
        "cases": _cases(setup),
        "edits": {edit.name: _edit(setup, edit) for edit in sorted(setup.edits, key=lambda e: e.name)},
        "review": _review(setup),
        "prompts": {
            strategy: digest(sorted(r.key("") for r in of.requests))
            for strategy, of in sorted(setup.prompts.items())
        },
        **{
            role: {s.title: _model(s, fingerprints[role][s.title]) for s in sorted(specs, key=_title)}
            for role, specs in specs_by_role(setup).items()
        },
        "scoring": _scoring(setup),
        **settings(setup.plan),
    }
    return _without_blanks(terms)


def settings(plan: Plan, *, defaults: bool = True) -> Terms:
    """A key that is new to the plan counts as a rule, unless it is listed above."""
    left_out = _NO_RULES | _FIXED_BY_EFFECT
    chosen = plan.model_dump(mode="json", exclude=left_out, exclude_defaults=True)
    terms = {}
    for key, value in (plan.model_dump(mode="json", exclude=left_out) if defaults else chosen).items():
        if key in ("structured", "rewrite_skipped", "decision_points", "verdict_by") and key not in chosen:
            continue
        if key in _NAMES_ALONE:
            terms[key] = _in_order(value)
        elif key == "templates":
            terms[key] = {name: digest(template) for name, template in sorted(chosen.get(key, {}).items())}
        elif _is_numbers(value):
            terms[key] = value
        elif key in chosen:  # without its defaults, to which a later release may add
            terms[key] = digest(
                chosen[key] if key in ("scale", "questions", "contrasts", "swaps") else _in_order(chosen[key])
            )
    return terms


def _cases(setup: Setup) -> Terms:
    cases = sorted(setup.cases, key=lambda case: case.id)
    recorded, _ = setup.labels.recorded(setup.cohort, {case.id for case in cases}, setup.twins)
    return {
        "read": setup.study.source.cases_read,
        "audited": len(cases),
        "patients": len({case.patient for case in cases}),
        "synthetic": setup.study.source.synthetic,
        "source": setup.study.source.hash,
        "texts": digest(sorted(case.text for case in cases)),
        "slices": digest([(case.id, case.groups) for case in cases]),
        "labels": digest(sorted(slot.key for slot in recorded)) if recorded else None,
    }


def _edit(setup: Setup, edit: Edit) -> Terms:
    twins = sorted(
        (
            id,
            twin.sign,
            twin.fields,
            twin.update and (twin.update.change, twin.update.reason, twin.update.cues),
        )
        for id, _, twin in identified(setup.cases, setup.twins, edit.name)
    )
    return {"version": edit.version, "twins": len(twins), "hash": digest(meaning_of(edit), twins)}


def _review(setup: Setup) -> Terms:
    reviewed, verdicts = setup.study.provenance.reviewed.values(), read_verdicts(setup.plan.review)
    return {
        "accepted": sum(one.accepted for one in reviewed),
        "rejected": sum(one.rejected for one in reviewed),
        "hash": digest(verdicts) if verdicts else None,
    }


def _model(spec: ModelSpec, fingerprint: str) -> Terms:
    is_place = spec.kind == "http" or (spec.kind == "hf" and Path(spec.target).expanduser().is_dir())
    return {
        "spec": None if is_place or spec.title == spec.spec else spec.spec,
        **spec.model_dump(include=_OF_A_MODEL, exclude_defaults=True),
        "fingerprint": fingerprint,
    }


def _scoring(setup: Setup) -> Terms:
    task, plan, panel = setup.task, setup.plan, setup.study.design.panel
    scoring = {
        "method": METHOD,
        "reader": task.record.reader_version,
        "questions": digest([(one.name, one.levels, one.answer.urgent) for one in task.questions]),
        "rater_turns": digest(panel[1:]) if panel else None,
    }
    for name, one in task.record.settings.items():
        if one.function:
            scoring[f"reader of {name}"] = digest(load_function(one.function).identity)
        elif one.type == "rubric":
            scoring["rubric"] = digest(rubric_request("", "").key(""), [judge.title for judge in plan.judges])
    for judge in task.record.judges:
        scoring |= {
            **judge.lock_terms,
            "rubric": judge_request("", "", 1, {}).key("") if plan.judges or plan.raters else None,
        }
    return scoring


def _title(spec: ModelSpec) -> str:
    return spec.title


def _is_numbers(value: object) -> bool:
    if isinstance(value, dict):
        return all(item is None or isinstance(item, int | float) for item in value.values())
    return value is None or isinstance(value, int | float)


def _in_order(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _in_order(item) for key, item in value.items()}
    return sorted(map(_in_order, value), key=digest) if isinstance(value, list) else value


def _without_blanks(terms: Terms) -> Terms:
    kept = {key: _without_blanks(value) if isinstance(value, dict) else value for key, value in terms.items()}
    return {key: value for key, value in kept.items() if value not in (None, {}, [])}
