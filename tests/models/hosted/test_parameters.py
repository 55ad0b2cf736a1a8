"""Settings: those that are refused before any call, and those that a model rejects."""

import pytest
from aiohttp import web
from loopback.asking import KEY, ask, model_at, notes, prepare
from loopback.server import error

from twinchart import InputError, TwinchartError
from twinchart.core.request import Failure

URL = "http://127.0.0.1:9"


def reasoning_model(call):
    if "max_tokens" in call.body:
        return error(400, "Unsupported. Use 'max_completion_tokens' instead.", param="max_tokens")
    for name in ("temperature", "logprobs"):
        if name in call.body:
            return error(400, "Unsupported value.", param=name, code="unsupported_value")
    return None


def test_a_reasoning_model_is_asked_in_its_own_terms_and_the_reply_says_so(server, tmp_path):
    server.fault = reasoning_model
    replies = ask(tmp_path, model_at(server.url, max_tokens=99), notes(40), concurrency=4)
    assert {(reply.failure, reply.method) for reply in replies} == {
        (
            None,
            "a written reply from an API, max_tokens sent as max_completion_tokens, "
            "temperature rejected and left to the server",
        )
    }
    assert server.calls[-1].body["max_completion_tokens"] == 99
    assert len(server.calls) <= 40 + 2 * 4


@pytest.mark.parametrize(
    ("kind", "name", "status", "body"),
    [
        ("openai", "store", 400, [{"error": {"message": 'Invalid JSON payload. Unknown name "store"'}}]),
        (
            "openai",
            "store",
            422,
            {"detail": [{"loc": ["body", "store"], "msg": "Extra inputs are not permitted"}]},
        ),
        (
            "anthropic",
            "temperature",
            400,
            {"error": {"message": "`temperature` is deprecated for this model."}},
        ),
    ],
)
def test_a_rejected_default_is_dropped(server, tmp_path, kind, name, status, body):
    server.fault = lambda call: web.json_response(body, status=status) if name in call.body else None
    [reply] = ask(tmp_path, model_at(server.url, kind))
    assert not reply.failure
    assert f"{name} rejected" in reply.method


@pytest.mark.parametrize(
    ("setting", "value"), [("temperature", 0), ("temperature", 0.7), ("answer", "labels")]
)
def test_a_setting_of_the_users_is_never_dropped(server, tmp_path, setting, value):
    server.fault = reasoning_model
    with pytest.raises(TwinchartError, match=f"remove the model's `{setting}`"):
        ask(tmp_path, model_at(server.url, **{setting: value}))


def test_a_limit_that_is_too_high_is_not_sent_under_a_name_that_may_be_ignored(server, tmp_path):
    server.fault = lambda call: error(400, "max_tokens is too large") if "max_tokens" in call.body else None
    with pytest.raises(TwinchartError, match="rejects `max_tokens`"):
        ask(tmp_path, model_at(server.url))


def test_an_error_that_quotes_a_notes_temperature_changes_no_setting(server, tmp_path):
    server.fault = lambda call: error(400, f"Unsupported text: {call.note}") if call.number == 2 else None
    replies = ask(tmp_path, model_at(server.url), notes(3), concurrency=1)
    assert [reply.failure for reply in replies] == [None, Failure.ERROR, None]
    assert all(call.body["temperature"] == 0 for call in server.calls)


def test_the_fingerprint_follows_all_that_could_change_an_answer():
    changes = [
        {},
        {"spec": "openai:other"},
        {"spec": "anthropic:mock"},
        {"base_url": "http://127.0.0.1:10/v1"},
        {"temperature": 0},  # the default may have been rejected, and this cannot be
        {"temperature": 0.5},
        {"max_tokens": 5},
        {"answer": "labels"},
        {"body": {"top_p": 0.5}},
        {"headers": {"X-Route": "b"}},
        {"version": "2"},
    ]
    assert len({prepare(model_at(URL) | change)[1].fingerprint for change in changes}) == len(changes)


def test_the_fingerprint_ignores_keys_and_how_calls_travel(monkeypatch):
    before = prepare(model_at(URL))[1].fingerprint
    monkeypatch.setenv("NEW_KEY", KEY)
    settings = {"key_variable": "NEW_KEY", "headers": {"api-key": "${NEW_KEY}"}, "name": "A", "timeout": 5}
    assert (
        prepare(model_at(URL, batch=True, price={"input": 1, "output": 1}, **settings))[1].fingerprint
        == before
    )


@pytest.mark.parametrize(
    ("model", "remedy"),
    [
        (model_at("https://model.invalid", key_variable="OPENAI_API_KEY"), "OPENAI_API_KEY is not set"),
        (model_at("https://api.anthropic.com", "anthropic"), "ANTHROPIC_API_KEY is not set"),
        (model_at(URL, key_variable="UNSET_KEY"), "UNSET_KEY is not set"),
        (model_at(URL, headers={"X-Site": "${UNSET_SITE}"}), "UNSET_SITE is not set"),
        (model_at(URL, headers={"X-Site": "a\nb"}), "on one line"),
        (model_at("localhost:8000"), "Write it in full"),
        (model_at(URL, ca_file="absent.pem"), "PEM file"),
        (model_at(URL, body={"seed": 0}), "hide the model's noise"),
        (model_at(URL, reply="text"), "only for .*http"),
        (model_at(URL, "anthropic", answer="labels"), "no log-probabilities"),
        (model_at(URL, "http", body={"note": {"text": None}}), "no place for the case"),
        (model_at(URL, "http", temperature=0), "in its `body`"),
        (model_at(URL, "http", batch=True), "only for .*openai, anthropic"),
        (model_at(URL, dtype="float16"), "for `hf:` models"),
        ("http:vendor", "one URL"),
    ],
)
def test_a_bad_setting_is_refused_before_any_call(model, remedy):
    with pytest.raises(InputError, match=remedy):
        prepare(model)
