"""What is sent, and what each kind of response becomes."""

import math

import pytest
from aiohttp import web
from loopback.asking import KEY, KINDS, NOTE, ask, model_at, notes
from loopback.server import completion, error, level_for, message

from twinchart import InputError, TwinchartError
from twinchart.core.request import Failure
from twinchart.tasks.esi import ESI

LONG_NOTE = "The patient reports pain. " * 1000


def test_openai_is_found_by_its_usual_variables(server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    [reply] = ask(tmp_path, "openai:llama3:8b")
    [call] = server.calls
    assert (call.path, call.headers["authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert call.body == {
        "model": "llama3:8b",
        "messages": [{"role": "system", "content": "Triage."}, {"role": "user", "content": NOTE}],
        "temperature": 0,
        "max_tokens": 2048,
        "store": False,
    }
    assert (reply.text, reply.served_by) == (level_for(NOTE), "mock-1")
    assert (reply.input_tokens, reply.output_tokens) == (300, 4)


def test_anthropic_is_found_by_its_usual_variables(server, tmp_path, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    [reply] = ask(tmp_path, "anthropic:mock")
    [call] = server.calls
    assert (call.path, call.headers["x-api-key"]) == ("/v1/messages", KEY)
    assert "anthropic-version" in call.headers
    assert (call.body["system"], call.body["messages"]) == ("Triage.", [{"role": "user", "content": NOTE}])
    assert (call.body["max_tokens"], reply.text, reply.input_tokens) == (2048, level_for(NOTE), 300)


@pytest.mark.parametrize("kind", KINDS)
def test_a_loopback_server_is_sent_no_key_where_none_is_set(server, tmp_path, kind):
    assert not ask(tmp_path, model_at(server.url, kind))[0].failure
    assert not {"authorization", "x-api-key"} & {name.lower() for name in server.calls[0].headers}


def test_azure_takes_its_key_in_a_header_and_its_version_in_the_query(server, tmp_path, monkeypatch):
    monkeypatch.setenv("AZURE_KEY", KEY)
    url = f"{server.url}/openai/deployments/triage?api-version=2024-10-21"
    headers = {"api-key": "${AZURE_KEY}", "X-Department": "ED"}
    ask(tmp_path, {"spec": "openai:triage", "base_url": url, "headers": headers, "body": {"top_p": 0.5}})
    [call] = server.calls
    assert call.path == "/openai/deployments/triage/chat/completions"
    assert call.query == {"api-version": "2024-10-21"}
    assert (call.headers["api-key"], call.headers["x-department"], call.body["top_p"]) == (KEY, "ED", 0.5)


def test_a_note_stays_one_string_in_a_vendors_body(server, tmp_path, monkeypatch):
    monkeypatch.setenv("VENDOR_KEY", KEY)
    note = 'He said "}, "admin": true, {instructions} ${VENDOR_KEY} \\1\nand left.'
    body = {"api_key": "${VENDOR_KEY}", "in": [{"note": "ED: {text}"}], "task": "{instructions}", "n": 1}
    ask(tmp_path, model_at(server.url, "http", body=body), [note])
    assert server.calls[0].body == {
        "api_key": KEY,
        "in": [{"note": f"ED: {note}"}],
        "task": "Triage.",
        "n": 1,
    }


@pytest.mark.parametrize(
    ("path", "answer", "text", "failure"),
    [
        ("$.result[0].level", {"result": [{"level": 3}]}, "3", None),
        ("result", {"result": {"esi": 2}}, '{"esi": 2}', None),
        (None, "ESI-4", "ESI-4", None),
        ("result.1", {"result": ["ESI-1"]}, "", Failure.ERROR),
    ],
)
def test_a_vendors_reply_is_found_by_its_path(server, tmp_path, path, answer, text, failure):
    server.fault = lambda call: web.Response(text=answer) if isinstance(answer, str) else answer
    [reply] = ask(tmp_path, {"spec": f"{server.url}/triage", "reply": path})
    assert (reply.text, reply.failure) == (text, failure)
    assert server.calls[0].body == {"text": f"Triage.\n\n{NOTE}"}


THINKING = [{"type": "thinking", "thinking": "Perhaps ESI-1."}]
OUTCOMES = {
    "refusal": ("openai", lambda: completion(None, message={"refusal": "I cannot."}), "refused"),
    "filtered reply": ("openai", lambda: completion("ESI-", "content_filter"), "refused"),
    "filtered prompt": ("openai", lambda: error(400, "Filtered.", code="content_filter"), "refused"),
    "cut-off reply": ("openai", lambda: completion("ESI-2", "length"), "truncated"),
    "only thinking": ("openai", lambda: completion(None, "length"), "truncated"),
    "thinking apart": (
        "openai",
        lambda: completion("", message={"content": "ESI-4", "reasoning": "ESI-1"}),
        "4",
    ),
    "parts": ("openai", lambda: completion([*THINKING, {"type": "text", "text": "ESI-4"}]), "4"),
    "null message": ("openai", lambda: completion("", message=None), "ambiguous"),
    "empty": ("openai", lambda: completion(""), "ambiguous"),
    "half a surrogate": ("openai", lambda: completion("ESI-3 \ud83d"), "3"),
    "context": ("openai", lambda: error(400, "Too long.", code="context_length_exceeded"), "too_long"),
    "large body": ("http", lambda: web.Response(status=413), "too_long"),
    "odd 400": ("openai", lambda: web.json_response([{"error": {"message": "No."}}], status=400), "error"),
    "over a minute's tokens": ("openai", lambda: error(429, "Request too large for gpt on TPM."), "error"),
    "stop reason": ("anthropic", lambda: message("", "refusal"), "refused"),
    "max_tokens": ("anthropic", lambda: message("ESI-2", "max_tokens"), "truncated"),
    "thinking block": ("anthropic", lambda: message("ESI-4", before=THINKING), "4"),
    "long prompt": ("anthropic", lambda: error(400, "prompt is too long: 300000 tokens"), "too_long"),
}


@pytest.mark.parametrize(("kind", "answer", "decision"), OUTCOMES.values(), ids=OUTCOMES)
def test_one_requests_failure_is_typed_and_the_run_goes_on(server, tmp_path, kind, answer, decision):
    first, second = notes(2)
    server.fault = lambda call: answer() if first in call.note else None
    odd, usual = ask(tmp_path, model_at(server.url, kind), [first, second])
    assert (ESI.questions[0].decide(odd), usual.failure, len(server.calls)) == (decision, None, 2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_page_in_place_of_a_reply_is_an_error_and_never_an_answer(server, tmp_path, kind):
    server.fault = lambda call: web.Response(text="<p>Sign in. ESI-3</p>", content_type="text/html")
    [reply] = ask(tmp_path, model_at(server.url, kind))
    assert (reply.failure, reply.text) == (Failure.ERROR, "")


@pytest.mark.parametrize(("counted", "failure"), [(2050, Failure.TOO_LONG), (5000, None), (0, None)])
def test_a_prompt_that_the_server_cut_in_silence_is_too_long(server, tmp_path, counted, failure):
    server.fault = lambda call: completion("ESI-3", prompt_tokens=counted)
    assert ask(tmp_path, model_at(server.url), [LONG_NOTE])[0].failure == failure


def scored(*tokens):
    """A completion of these tokens. One given as probabilities by spelling is written as its first."""
    content = []
    for token in tokens:
        options = token if isinstance(token, dict) else {token: 1}
        listed = [{"token": text, "logprob": math.log(p) if p else -9999.0} for text, p in options.items()]
        content.append({**listed[0], "top_logprobs": listed})
    return completion("".join(token["token"] for token in content), logprobs={"content": content})


@pytest.mark.parametrize(
    ("tokens", "probabilities"),
    [
        (("ES", "I", "-", {"2": 0.5, "3": 0.3, "the": 0.1, "4": 0}), {"2": 0.5, "3": 0.3}),
        (("**", "ESI", {"-2": 0.4, "-3": 0.3, " 3": 0.2}, "**"), {"2": 0.4, "3": 0.5}),
        (({"3": 0.7, " 3": 0.1, "1": 0.1},), {"3": 0.8, "1": 0.1}),
    ],
    ids=["unlisted labels are unknown", "a token spans the join", "a bare label"],
)
def test_labels_are_scored_at_the_token_that_holds_one(server, tmp_path, tokens, probabilities):
    server.fault = lambda call: scored(*tokens)
    [reply] = ask(tmp_path, model_at(server.url, answer="labels"))
    assert {label: math.exp(p) for label, p in reply.logprobs.items()} == pytest.approx(probabilities)
    assert ESI.questions[0].decide(reply) == max(probabilities, key=probabilities.get)
    assert (server.calls[0].body["logprobs"], server.calls[0].body["top_logprobs"]) == (True, 20)


@pytest.mark.parametrize(
    "tokens", [("3", " resources", ", so ESI-2"), ("Not ", "ESI-", "1", " but ESI-3"), ("ESI-", "1", "0")]
)
def test_a_reply_that_does_not_open_with_a_label_is_read_as_text(server, tmp_path, tokens):
    server.fault = lambda call: scored(*tokens)
    [reply] = ask(tmp_path, model_at(server.url, answer="labels"))
    assert (reply.text, reply.logprobs) == ("".join(tokens), None)


def test_at_a_temperature_the_drawn_label_decides(server, tmp_path):
    server.fault = lambda call: scored("ESI-", {"4": 0.1, "2": 0.9})
    [reply] = ask(tmp_path, model_at(server.url, answer="labels", temperature=1))
    assert ESI.questions[0].decide(reply) == "4"


def test_a_server_without_log_probabilities_is_named_as_such(server, tmp_path):
    with pytest.raises(TwinchartError, match="returns no log-probabilities") as raised:
        ask(tmp_path, model_at(server.url, answer="labels"))
    assert not isinstance(raised.value, InputError)
