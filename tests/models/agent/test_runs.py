"""Agents through the runner and the store: planted functions, and the real SDKs on loopback."""

import json
import sys

import pytest
from anthropic.types import MessageParam, ToolParam
from loopback.asking import KEY, ask, model_at, notes, spending
from loopback.server import DROP, completion, error, message, tool_calls
from models.agent.charts import CHART, READ, sections_read, tools
from openai.types.chat import ChatCompletionFunctionToolParam, ChatCompletionMessageParam
from pydantic import TypeAdapter

from twinchart import InputError, TwinchartError
from twinchart.core.request import Failure, Step
from twinchart.models.agent import check_agent
from twinchart.plan import ModelSpec

PLANTED = f"""
def agent(messages):
    roles = [message["role"] for message in messages]
    assert roles == ["system", "user"] + ["assistant", "user"] * (len(messages) // 2 - 1)
    case, first = messages[1]["content"].split()[0], len(messages) == 2
    if case == "hasty":
        return "tamoxifen"
    if first or case == "looping":
        return {READ!r} + " \\ud83d"
    if case == "raising":
        raise ValueError
    return "Action: order_test" if case == "stray" else "Final Answer: " + messages[-1]["content"][-14:]
"""
NATIVE = ("openai", "anthropic")
PATHOLOGY = ("read_section", {"sections": ["Pathology"]})


def says(call, text):
    if call.path.endswith("/triage"):
        return {"result": [{"level": text}]}
    return message(text) if call.path.endswith("/messages") else completion(text)


def has_read(call):
    return CHART["Pathology"] in json.dumps(call.body)


def reads_then_answers(call):
    if has_read(call):
        return says(call, "Final Answer: trastuzumab")
    return tool_calls(call, PATHOLOGY) if "tools" in call.body else says(call, READ)


def test_each_planted_fault_is_of_its_own_request(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "planted_agent.py").write_text(PLANTED)
    cases = ["careful", "hasty", "looping", "stray", "raising"]
    replies = ask(tmp_path, "python:planted_agent:agent", cases, tools())
    assert [(reply.text, reply.failure, sections_read(reply)) for reply in replies] == [
        ("HER2 positive.", None, ["Pathology"]),
        ("tamoxifen", None, []),
        ("", Failure.STEP_LIMIT, ["Pathology"] * 3 + [""]),
        ("", Failure.UNKNOWN_TOOL, ["Pathology", ""]),
        ("", Failure.ERROR, ["Pathology"]),
    ]
    assert replies[0].trajectory == (Step(f"{READ} \ufffd", "read_section", "Pathology"),)
    assert spending(tmp_path).calls == 11


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("openai", {}),
        ("anthropic", {}),
        ("http", {"body": {"messages": "{messages}"}}),
        ("http", {"body": None}),
    ],
)
def test_every_api_carries_the_text_protocol(server, tmp_path, kind, settings):
    server.fault = reads_then_answers
    [reply] = ask(tmp_path, model_at(server.url, kind, **settings), tools=tools())
    assert (reply.text, sections_read(reply)) == ("trastuzumab", ["Pathology"])
    assert json.dumps(READ)[1:-1] in json.dumps(server.calls[1].body)
    assert not any("tools" in call.body or "found a lump" in json.dumps(call.body) for call in server.calls)


def conforms(kind, value):
    """To the SDK's own type. Its lists are checked only as they are read."""
    adapter = TypeAdapter(kind)
    checked = adapter.validate_python(value)
    return all(list(checked[key]) for key in checked if isinstance(value[key], list))


def test_openai_gets_a_result_for_each_parallel_call(server, tmp_path):
    both = (PATHOLOGY, ("read_section", {"sections": ["history", "Labs"]}))
    server.fault = lambda call: says(call, "trastuzumab") if has_read(call) else tool_calls(call, *both)
    [reply] = ask(tmp_path, model_at(server.url), tools=tools(native=True))
    assert (reply.text, sections_read(reply)) == ("trastuzumab", ["Pathology", "History", ""])
    assert (reply.input_tokens, reply.output_tokens) == (600, 8)
    body = server.calls[1].body
    _, _, called, first, second = body["messages"]
    assert [call["id"] for call in called["tool_calls"]] == [first["tool_call_id"], second["tool_call_id"]]
    assert first["content"] == "[Pathology]\nHER2 positive."
    assert 'no section "Labs"' in second["content"]
    assert all(conforms(ChatCompletionMessageParam, each) for each in body["messages"])
    assert conforms(ChatCompletionFunctionToolParam, body["tools"][0])


def test_anthropic_gets_its_thinking_back_and_all_results_in_one_message(server, tmp_path):
    thinking = {"type": "thinking", "thinking": "Look.", "signature": "abc"}
    both = (PATHOLOGY, ("read_section", {"sections": "History"}))
    server.fault = lambda call: (
        says(call, "trastuzumab") if has_read(call) else tool_calls(call, *both, before=[thinking])
    )
    [reply] = ask(tmp_path, model_at(server.url, "anthropic"), tools=tools(native=True))
    assert (reply.text, sections_read(reply)) == ("trastuzumab", ["Pathology", "History"])
    body = server.calls[1].body
    _, called, results = body["messages"]
    assert called["content"][0] == thinking
    assert [use["id"] for use in called["content"][1:]] == [
        each["tool_use_id"] for each in results["content"]
    ]
    assert all(conforms(MessageParam, each) for each in body["messages"])
    assert conforms(ToolParam, body["tools"][0])


def test_a_compatible_server_may_give_no_id_and_an_object_for_arguments(server, tmp_path):
    loose = completion(None)
    loose["choices"][0]["message"]["tool_calls"] = [
        {"function": {"name": "read_section", "arguments": PATHOLOGY[1]}, "extra_content": {"signed": 1}}
    ]
    server.fault = lambda call: None if has_read(call) else loose
    [reply] = ask(tmp_path, model_at(server.url), tools=tools(native=True))
    *_, called, result = server.calls[1].body["messages"]
    assert sections_read(reply) == ["Pathology"]
    assert called["tool_calls"][0]["id"] == result["tool_call_id"] != ""
    assert called["tool_calls"][0]["extra_content"] == {"signed": 1}


@pytest.mark.parametrize("kind", NATIVE)
@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (lambda call: tool_calls(call, ("read_section", '{"sections": ["Path')), Failure.MALFORMED_CALL),
        (lambda call: tool_calls(call, ("read_section", {})), Failure.MALFORMED_CALL),
        (lambda call: says(call, READ), Failure.MALFORMED_CALL),
        (lambda call: tool_calls(call, PATHOLOGY, ("search", {"for": KEY})), Failure.UNKNOWN_TOOL),
        (lambda call: tool_calls(call, PATHOLOGY), Failure.STEP_LIMIT),
        (lambda call: error(400, "The prompt is too long."), Failure.TOO_LONG),
    ],
)
def test_a_native_fault_is_of_its_own_request(server, tmp_path, monkeypatch, kind, answer, failure):
    monkeypatch.setenv(f"{kind.upper()}_API_KEY", KEY)
    server.fault = lambda call: (answer if "Bed 0" in json.dumps(call.body) else reads_then_answers)(call)
    bad, good = ask(tmp_path, model_at(server.url, kind), notes(2), tools(native=True))
    assert (bad.failure, good.text) == (failure, "trastuzumab")
    assert KEY not in repr(bad)


def test_a_server_without_tools_stops_the_run_with_the_remedy(server, tmp_path):
    server.fault = lambda call: error(400, "registry.ollama.ai/library/gemma does not support tools")
    with pytest.raises(TwinchartError, match="use the strategy `agent`"):
        ask(tmp_path, model_at(server.url), tools=tools(native=True))


@pytest.mark.parametrize("native", [False, True])
def test_a_passing_fault_repeats_only_its_own_step(server, tmp_path, native):
    faults = {2: error(500), 3: DROP, 4: error(429)}
    server.fault = lambda call: faults[call.number] if call.number in faults else reads_then_answers(call)
    [reply] = ask(tmp_path, model_at(server.url), tools=tools(native))
    assert (reply.text, sections_read(reply)) == ("trastuzumab", ["Pathology"])
    assert [has_read(call) for call in server.calls] == [False, True, True, True, True]
    assert (spending(tmp_path).calls, spending(tmp_path).tokens) == (5, 608)


@pytest.mark.parametrize(("kind", "native"), [("openai", False), ("openai", True), ("anthropic", True)])
def test_each_step_counts_toward_a_cap_and_none_is_paid_for_twice(server, tmp_path, kind, native):
    server.fault = reads_then_answers
    model = model_at(server.url, kind)
    with pytest.raises(TwinchartError, match="cap on calls"):
        ask(tmp_path, model, notes(10), tools(native), caps={"calls": 13})
    assert len(server.calls) == 13
    replies = ask(tmp_path, model, notes(10), tools(native), caps={"calls": 20})
    assert {(reply.text, reply.input_tokens) for reply in replies} == {("trastuzumab", 600)}
    assert len(server.calls) == 20


def test_a_rerun_takes_up_an_error_at_its_step(server, tmp_path):
    server.fault = lambda call: error(400) if call.number == 2 else reads_then_answers(call)
    [failed], [mended] = (ask(tmp_path, model_at(server.url), tools=tools()) for _ in range(2))
    assert (failed.failure, sections_read(failed)) == (Failure.ERROR, ["Pathology"])
    assert (mended.text, len(server.calls)) == ("trastuzumab", 3)


@pytest.mark.parametrize(
    ("spec", "native", "remedy"),
    [
        ({"spec": "file:vendor"}, False, "a plan with no agent"),
        ({"spec": "openai:x", "batch": True}, False, "Remove `batch: true`"),
        ({"spec": "openai:x", "body": {"tools": []}}, True, "Remove `tools`"),
        ({"spec": "hf:x"}, True, "Use the strategy `agent`"),
        ({"spec": "http:x", "body": {"note": "{text}"}}, False, "{messages}"),
    ],
)
def test_a_model_that_cannot_be_an_agent_is_told_why(spec, native, remedy):
    with pytest.raises(InputError, match=remedy):
        check_agent(ModelSpec(**spec), native=native)


def test_other_models_can():
    assert not any(check_agent(ModelSpec(spec=f"{kind}:x"), native=True) for kind in NATIVE)
    assert not any(
        check_agent(ModelSpec(spec=f"{kind}:x"), native=False) for kind in ("hf", "http", "python")
    )
