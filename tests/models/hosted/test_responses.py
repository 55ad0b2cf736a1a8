"""The Responses API, and `thinking` in each API. Bodies are checked against the SDKs' own types."""

import pytest
from anthropic.types import MessageCreateParams
from loopback.asking import NOTE, ask, model_at, notes, prepare
from loopback.server import error, level_for, response
from openai.types.responses import ResponseCreateParams
from pydantic import TypeAdapter

from twinchart.core.request import Failure, Tools


def responses_at(server, **settings):
    return model_at(server.url, api="responses", **settings)


@pytest.mark.parametrize("batch", [False, True])
def test_a_response_is_asked_for_and_not_stored(server, tmp_path, batch):
    [reply] = ask(tmp_path, responses_at(server, thinking="low", batch=batch))
    [call] = server.calls
    assert (reply.text, reply.input_tokens, reply.served_by) == (level_for(NOTE), 300, "mock-1")
    assert (call.path, call.body["store"], call.body["reasoning"]) == (
        "/v1/responses",
        False,
        {"effort": "low"},
    )
    assert TypeAdapter(ResponseCreateParams).validate_python(call.body).keys() == call.body.keys()


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (
            response("ESI-2", "incomplete", incomplete_details={"reason": "max_output_tokens"}),
            Failure.TRUNCATED,
        ),
        (response("ESI-2", "incomplete"), Failure.TRUNCATED),
        (response("ESI-2", "incomplete", incomplete_details={"reason": "content_filter"}), Failure.REFUSED),
        (response("", part={"type": "refusal", "refusal": "No."}), Failure.REFUSED),
        (response("ESI-2", "failed"), Failure.ERROR),
        (response("ESI-2", "in_progress"), Failure.ERROR),
    ],
)
def test_an_unfinished_response_is_no_answer(server, tmp_path, answer, failure):
    server.fault = lambda call: answer
    assert [reply.failure for reply in ask(tmp_path, responses_at(server))] == [failure]


def test_an_agent_gets_its_reasoning_back_with_what_it_read(server, tmp_path):
    thought = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}
    asked = {
        "type": "function_call",
        "call_id": "c1",
        "name": "read_section",
        "arguments": '{"name": "Labs"}',
    }
    answers = iter([{"status": "completed", "output": [thought, asked]}, response("ESI-2", before=[thought])])
    server.fault = lambda call: next(answers)
    [reply] = ask(tmp_path, responses_at(server), tools=Tools((("Labs", "Troponin 90."),), True, 3))
    *_, kept, called, result = server.calls[1].body["input"]
    assert (reply.text, kept, called, result["call_id"]) == ("ESI-2", thought, asked, "c1")
    assert "Troponin 90." in result["output"]


@pytest.mark.parametrize(
    ("thinking", "effort", "switch"), [(True, "medium", True), (False, "none", False), ("high", "high", True)]
)
def test_thinking_reaches_a_maker_and_an_open_server(server, tmp_path, thinking, effort, switch):
    ask(tmp_path, model_at(server.url, thinking=thinking))
    body = server.calls[0].body
    assert (body["reasoning_effort"], body["chat_template_kwargs"]) == (effort, {"enable_thinking": switch})
    assert (body["max_tokens"] > 8000, "temperature" in body) == (switch, not switch)


def test_a_maker_that_rejects_the_switch_is_asked_with_the_effort(server, tmp_path):
    unknown = "Unknown parameter: 'chat_template_kwargs'."
    server.fault = lambda call: error(400, unknown) if "chat_template_kwargs" in call.body else None
    assert [reply.failure for reply in ask(tmp_path, model_at(server.url, thinking=True), notes(2))] == [
        None
    ] * 2
    assert server.calls[-1].body["reasoning_effort"] == "medium"


def test_anthropic_thinks_adaptively_at_the_effort(server, tmp_path):
    ask(tmp_path, model_at(server.url, "anthropic", thinking="low"))
    body = server.calls[0].body
    assert (body["thinking"], body["output_config"]) == ({"type": "adaptive"}, {"effort": "low"})
    assert TypeAdapter(MessageCreateParams).validate_python(body).keys() == body.keys()


def test_answers_are_not_reused_across_thinking_or_apis():
    settings = [{}, {"thinking": False}, {"thinking": "low"}, {"thinking": "high"}, {"api": "responses"}]
    assert len({prepare(model_at("http://127.0.0.1:1", **each))[1].fingerprint for each in settings}) == 5
