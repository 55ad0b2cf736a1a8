"""Ask a hosted model through the real runner and store, without the rest of an audit."""

import sqlite3
from contextlib import closing

from twinchart.core.request import Request
from twinchart.core.slot import Slot
from twinchart.models.catalogue import prepare_models
from twinchart.plan import load_plan
from twinchart.runner.asking import ask_model
from twinchart.store.database import FILE_NAME, open_store
from twinchart.store.record import CaseSource, Design, Provenance, Study
from twinchart.tasks.esi import ESI

KINDS = ("openai", "anthropic", "http")
KEY = "sk-test-0123456789abcdef"
NOTE = "Zebulon Quill has chest pain and a temperature of 39."


def model_at(url, kind="openai", **settings):
    """A plan's entry for a model on the loopback server at `url`."""
    if kind == "http":
        return {
            "spec": f"http:{url}/triage",
            "body": {"note": "{text}"},
            "reply": "result.0.level",
            **settings,
        }
    return {"spec": f"{kind}:mock", "base_url": f"{url}/v1" if kind == "openai" else url, **settings}


def notes(count):
    return [f"{NOTE} Bed {number}." for number in range(count)]


def prepare(model, **settings):
    plan = load_plan(None, {"cases": "unread.csv", "models": [model], **settings})
    [prepared] = prepare_models(plan.models, plan.seed, plan.allow_hosts).values()
    return plan, prepared


def ask(folder, model, texts=(NOTE,), tools=None, **settings):
    """The stored reply to each of `texts`."""
    plan, prepared = prepare(model, **settings)
    made = (
        Request(str(n), None, 1, "Triage.", text, tuple("12345"), "ESI-", tools=tools)
        for n, text in enumerate(texts)
    )
    requests = {request.key(prepared.fingerprint): request for request in made}
    slots = [
        Slot("model", "zero-shot", "esi", r.case, None, "original", 1, key) for key, r in requests.items()
    ]
    with open_store(folder) as store:
        store.begin(
            Study(ESI.record, Design((), plan.margins), CaseSource("", "", 0), Provenance()), [], {}, slots
        )
        ask_model(plan.models[0], prepared, requests, store, plan)
    return stored(folder)


def stored(folder):
    with open_store(folder) as store:
        return [reply for _, reply in store.replies()]


def spending(folder):
    with open_store(folder) as store:
        return store.spending()


def count_rows(folder, table):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
