"""Pre-registration: the hashes that fix an audit, and how a run departs from them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from pydantic import JsonValue

from twinchart.console import notify
from twinchart.core import digest
from twinchart.errors import InputError
from twinchart.models.catalogue import fingerprints_of
from twinchart.models.model import Model
from twinchart.plan import Plan
from twinchart.prepare.lock_departures import find_departures
from twinchart.prepare.lock_terms import Fingerprints, audit_terms, meaning_of, specs_by_role
from twinchart.prepare.plan_files import PlanFile, read_record, write_record
from twinchart.prepare.setup import Setup, make_setup
from twinchart.store import FILE_NAME, Registration, hash_of, open_store

_RESTORE = "Restore it from where it was registered, or lock anew with `twinchart lock PLAN --replace`."
_ANSWERED_BEFORE = (
    "This folder held answers before it was run under this lock, so the rules may have been chosen with "
    "those answers known."
)
_CONTROLS_CHANGED = (
    "twinchart's controls and gates have changed since this lock was made. That is no departure from the "
    "plan, and the run uses today's. `twinchart lock PLAN --replace` registers them."
)
_TWINS_NOT_LOCKED = "This lock fixes what the rewriter is asked, and not the twins that it writes."
_READ_OTHERWISE = (
    "If the files are unchanged, the cause is twinchart: it now finds more repeat patients, and reads FHIR "
    "and MIMIC's oldest patients rightly."
)
_HEADING = "The rules of an audit, fixed by twinchart lock. Do not edit it: `hash` covers all the rest."


class Lock(PlanFile):
    hash: str
    locked_at: str
    twinchart: str
    """The release that made it. Another may run it."""
    replaces: list[str]
    """The hashes of the locks that stood here before, latest first."""
    terms: dict[str, JsonValue]

    @property
    def true_hash(self) -> str:
        """Of the content and not the bytes, which git or an editor may change."""
        return digest(self.model_dump(exclude={"hash"}))

    @property
    def is_of_first_method(self) -> bool:
        scoring = self.terms.get("scoring")
        return isinstance(scoring, dict) and "method" not in scoring


def read_lock(path: Path) -> Lock:
    lock = read_record(path, Lock, _RESTORE)
    if lock.hash != lock.true_hash:
        raise InputError(f"{path} was changed after it was made: it does not match its hash. {_RESTORE}")
    return lock


def make_lock(setup: Setup, path: Path, anew: bool) -> Lock:
    """The lock in `path`, which is written unless it already holds these terms."""
    roles = specs_by_role(setup)
    fingerprints = {role: fingerprints_of(specs, setup.plan.seed) for role, specs in roles.items()}
    try:
        old = read_lock(path) if path.exists() else None
    except InputError:
        if not anew:
            raise
        replaces = [f"an unreadable lock, whose file had the SHA-256 {hash_of(path.read_bytes())}"]
    else:
        departures = _departures(setup, fingerprints, old) if old else ()
        if old and not departures and not (anew and old.is_of_first_method):
            notify(f"The plan is as it was locked at {old.locked_at}, so the lock stays.")
            if old.is_of_first_method:
                notify(_CONTROLS_CHANGED)
            return old
        if old and not anew:
            raise InputError(
                f"The plan is locked already, and departs from {path}:\n{_bullets(departures)}\n"
                "Undo that, or pass --replace for a new lock, which will name the one that it replaces."
            )
        replaces = [old.hash, *old.replaces] if old else []
    now = datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC")
    release, terms = setup.study.provenance.versions["twinchart"], audit_terms(setup, fingerprints)
    lock = Lock(hash="", locked_at=now, twinchart=release, replaces=replaces, terms=terms)
    lock = lock.model_copy(update={"hash": lock.true_hash})
    write_record(path, lock, _HEADING)
    if replaces:
        notify(f"This lock replaces {replaces[0]}.")
    return lock


def check_lock(
    setup: Setup, models: Mapping[str, Model], judges: Mapping[str, Model], folder: Path
) -> Registration | None:
    """Refuse a run that departs from its lock, or from its folder's, unless it is exploratory."""
    plan, (held, has_answers) = setup.plan, _held_to(folder)
    lock = read_lock(plan.lock) if plan.lock else None
    if held and not (lock and held.lock_hash in (lock.hash, *lock.replaces)):
        return _without_its_lock(held, plan, folder)
    if not lock:
        return None
    fingerprints = {
        "models": {title: model.fingerprint for title, model in models.items()},
        "judges": {title: judge.fingerprint for title, judge in judges.items()},
        "rewriter": fingerprints_of(specs_by_role(setup)["rewriter"], plan.seed),
    }
    departures = _departures(setup, fingerprints, lock)
    if departures and not plan.exploratory:
        raise InputError(
            f"This audit departs from {plan.lock}, so no model was asked:\n{_bullets(departures)}\n"
            "Undo that, or pass --exploratory to go on with the departures listed in the report, or register "
            "the new rules with `twinchart lock PLAN --replace`."
        )
    answered_before = held.answered_before if held and held.lock_hash == lock.hash else has_answers
    return Registration(lock.hash, lock.locked_at, departures, lock.is_of_first_method, answered_before)


def _without_its_lock(held: Registration, plan: Plan, folder: Path) -> Registration:
    gone = f"The lock that this folder was run under, {held.lock_hash}, is gone"
    if not plan.exploratory:
        raise InputError(
            f"{gone}, so no model was asked. Put it back beside the plan, or choose another --out than "
            f"{folder}, or pass --exploratory to go on with that stated in the report."
        )
    return replace(held, departures=(f"{gone}, so any rule may have changed with the answers known.",))


def _departures(setup: Setup, fingerprints: Fingerprints, lock: Lock) -> tuple[str, ...]:
    """The user's own. What twinchart has changed since is none."""
    if not lock.is_of_first_method:
        return find_departures(setup.plan, audit_terms(setup, fingerprints), lock.terms)
    terms = audit_terms(first := make_setup(setup.plan, first_method=True), fingerprints)
    for edit in (edit for edit in first.edits if edit.name in first.rewrites):
        # It fixed what the rewriter is asked, and not what that writes.
        asked = sorted(request.key("") for request in first.rewrites[edit.name])
        terms["edits"][edit.name] = {"version": edit.version, "hash": digest(meaning_of(edit), asked)}
    del terms["scoring"]["method"]
    if isinstance(scoring := lock.terms["scoring"], dict):
        terms["scoring"]["reader"] = scoring.get("reader")
    departures = find_departures(setup.plan, terms, lock.terms)
    return departures if terms["cases"] == lock.terms.get("cases") else (*departures, _READ_OTHERWISE)


def lock_notices(plan: Plan, registration: Registration | None) -> list[str]:
    if not registration:
        return []
    notices = [f"Exploratory, as it departs from its lock: {one}" for one in registration.departures]
    notices += [_CONTROLS_CHANGED] * registration.controls_changed
    notices += [_TWINS_NOT_LOCKED] * bool(registration.controls_changed and plan.rewriter)
    if plan.lock and (replaces := read_lock(plan.lock).replaces):
        notices.append(
            f"The plan was locked before, with other rules. Its lock replaces {'; '.join(replaces)}."
        )
    return notices + [_ANSWERED_BEFORE] * registration.answered_before


def _held_to(folder: Path) -> tuple[Registration | None, bool]:
    """The lock that a folder's answers were last run under, and whether it has any."""
    if not (folder / FILE_NAME).exists():
        return None, False
    with open_store(folder) as store:
        stored = store.study()
        if not (stored and store.answered()):
            return None, False
    return stored.provenance.registration, True


def _bullets(departures: Iterable[str]) -> str:
    return "\n".join(f"  - {departure}" for departure in departures)
