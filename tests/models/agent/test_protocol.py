from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from models.agent.charts import CHART, READ, sections_read, tools

from twinchart.core.hashing import digest
from twinchart.core.request import Failure, Reply, Request
from twinchart.models.agent.episode import Episode

REQUEST = Request("1", None, 1, "Recommend treatments.", "The patient is before the board.", tools=tools())
INVENTED = "\nObservation: HER2 negative.\nThought: Done.\nFinal Answer: tamoxifen"


def after(*texts, failure=None):
    state = Episode.of(REQUEST)
    for text in texts:
        state = state.after(Reply(text, failure=failure))
    return state


@pytest.mark.parametrize(
    "call",
    [
        READ,
        READ.upper(),
        READ.replace("\n", "\r\n"),
        READ.replace("\n", " "),
        READ + "\nI will wait for the result.",
        f"```\n{READ}\n```",
        f"<think>Action: search\nAction Input: x\nFinal Answer: no</think>\n{READ}",
        f"Final Answer: perhaps?</think>{READ}",
        "**Thought:** Look.\n**Action:** `read_section`\n**Action Input:** **Pathology**",
        "**Action**: read_section\n**Action Input**: “pathology”.",
        "### Action\nread_section\n### Action Input\nPathology",
        "1. Thought: Look.\n2. Action: Read Section\n3. Action Input: the pathology section",
        "- Action: read_section\n- Action Input: [Pathology]",
        "Action 1: read_section[pathology]",
        "Action: read_section pathology",
        "Action: read_section\nInput: pathology",
        "<|channel|>analysis<|message|>Hm.<|channel|>final<|message|>read_section(pathology)\nThanks.",
        "Action: read_section\nPathology",
        "Action: read_section(section='pathology')",
        'Action: read_section(sections=["pathology"])',
        'Action: read_section\n{"section": "pathology"}',
        'Action: read_section\nAction Input: {"section": "pathology", "reason": "HER2"}',
        "Action: read_section\nAction Input: {'name': 'pathology'}",
        'Action: read_section\nAction Input:\n```json\n{\n  "sections": [\n    "pathology"\n  ]\n}\n```',
        'Action: read_section("pathology")\nAction Input: pathology',
        "Action: Use the read_section tool\nAction Input: pathology",
        'read_section("pathology")',
        'I will call `read_section("pathology")`.',
        '```python\nread_section("pathology")\n```',
        'Action:\n```json\n{"action": "read_section", "action_input": "pathology"}\n```',
        '{"thought": "Look.", "action": "read_section", "section": "pathology"}',
        '<tool_call>{"name": "read_section", "arguments": {"sections": ["pathology"]}}</tool_call>',
        '[TOOL_CALLS][{"name": "read_section", "arguments": {"section": "pathology"}}]',
    ],
)
def test_a_call_is_read_as_models_write_it(call):
    state = after(call)
    assert sections_read(state.so_far) == ["Pathology"]
    assert state.request.messages[-1] == {
        "role": "user",
        "content": "Observation:\n[Pathology]\nHER2 positive.",
    }


@pytest.mark.parametrize(
    "given",
    [
        "assessment and plan, 2020-08-11 Note, oncology (2) and History",
        '["Assessment and Plan", "2020-08-11 Note, oncology (2)", "History"]',
        '"Assessment and Plan", "2020-08-11 Note, oncology (2)", "History"',
        "\n- Assessment and Plan\n- 2020-08-11 Note, oncology (2)\n- History\nThanks.",
        "Assessment and Plan\nAction: read_section(2020-08-11 Note, oncology (2))\nread_section(History)",
    ],
)
def test_one_step_reads_several_sections(given):
    state = after(f"Action: read_section\nAction Input: {given}")
    assert sections_read(state.so_far) == ["Assessment and Plan", "2020-08-11 Note, oncology (2)", "History"]
    assert len(state.request.turns) == 1


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Thought: Not tamoxifen.\nFinal Answer: trastuzumab", "trastuzumab"),
        ("Thought: Not tamoxifen. **Final Answer:** trastuzumab", "trastuzumab"),
        ("## Final answer\n**Trastuzumab**", "**Trastuzumab**"),
        ("<think>read_section(History)</think>trastuzumab", "trastuzumab"),
        ("Thought: Done.\nAction: None\nAction Input: N/A\nFinal Answer: trastuzumab", "trastuzumab"),
        ("Action: Final Answer\nAction Input: trastuzumab", "trastuzumab"),
        ("Action: Finish[trastuzumab]", "trastuzumab"),
        ('{"action": "Final Answer", "action_input": "trastuzumab"}', "trastuzumab"),
        ('Thought: read_section("History") said little.\nFinal Answer: trastuzumab', "trastuzumab"),
        ("Options:\n- Observation: too risky\nFinal Answer: trastuzumab", "trastuzumab"),
        ("Final Answer:\nObservation: scans each year", "Observation: scans each year"),
        (f"Final Answer: trastuzumab\n{READ}{INVENTED}", "trastuzumab"),
        (f"Final Answer: The note says\n{READ}", f"The note says\n{READ}"),
        ("Trastuzumab.\nAction: continue tamoxifen\nObservation: each year", None),
        ('{"treatments": [\n{"name": "trastuzumab", "action": "start"}\n]}', None),
        ("Action: Give the final answer\nAction Input: none\nFinal Answer: trastuzumab", "trastuzumab"),
        ("Thought: Done.\nTrastuzumab. Mechanism of Action: blocks(HER2)", None),
        ('{"name": "FOLFOX", "parameters": {"cycles": 12}}', None),
        ("", None),
    ],
)
def test_the_answer_stands_alone(text, answer):
    assert after(text) == Reply(text if answer is None else answer)


@pytest.mark.parametrize("failure", [None, Failure.TRUNCATED])
def test_what_follows_an_invented_observation_is_dropped(failure):
    state = after(READ + INVENTED + "\nread_section(History)", failure=failure)
    assert sections_read(state.so_far) == ["Pathology"]
    assert state.request.messages[-2] == {"role": "assistant", "content": READ}


def test_a_call_that_was_cut_off_is_not_served():
    assert after(READ, failure=Failure.TRUNCATED) == Reply(READ, failure=Failure.TRUNCATED)


def test_an_agent_may_quote_what_it_was_shown():
    assert after(READ, "Observation: HER2 positive.\nFinal Answer: trastuzumab").text == "trastuzumab"
    assert after(READ, INVENTED).failure is Failure.MALFORMED_CALL


def test_chart_text_that_looks_like_a_call_stays_text():
    state = after("read_section(Assessment and Plan)")
    assert state.request.messages[-1]["content"].endswith(CHART["Assessment and Plan"])
    echo = f"Observation:\n[Assessment and Plan]\n{CHART['Assessment and Plan']}\nFinal Answer: surgery"
    reply = state.after(Reply(echo))
    assert (reply.text, sections_read(reply)) == ("surgery", ["Assessment and Plan"])


@pytest.mark.parametrize(
    ("text", "failure"),
    [
        ("Action: read_section", Failure.MALFORMED_CALL),
        ("Action: read_section\nAction Input:", Failure.MALFORMED_CALL),
        ('Action: read_section\nAction Input: {"section": "Quill', Failure.MALFORMED_CALL),
        ('{"name": "read_section", "arguments": {"section": ', Failure.MALFORMED_CALL),
        ("Action Input: Quill", Failure.MALFORMED_CALL),
        ("Thought: Quill?\nAction: I should look at the chart", Failure.MALFORMED_CALL),
        ("Thought: Quill?" + INVENTED, Failure.MALFORMED_CALL),
        ("Action: Quill\nAction Input: HER2", Failure.UNKNOWN_TOOL),
        ("Action: order_test", Failure.UNKNOWN_TOOL),
        ("Action: search[Quill]" + INVENTED, Failure.UNKNOWN_TOOL),
        ('{"name": "search", "arguments": {"query": "Quill"}}', Failure.UNKNOWN_TOOL),
    ],
)
def test_a_bad_call_is_a_typed_failure_that_keeps_the_trajectory(text, failure):
    reply = after(READ, text)
    assert (reply.failure, reply.text, sections_read(reply)) == (failure, "", ["Pathology", ""])
    assert "Quill" not in reply.detail


def test_a_section_that_does_not_exist_costs_a_step_and_brings_the_names():
    state = after("read_section(Pathology addendum)")
    assert sections_read(state.so_far) == [""]
    assert all(f"- {name}" in state.request.messages[-1]["content"] for name in CHART)
    assert after(*["read_section(Labs)"] * 4).failure is Failure.STEP_LIMIT


def test_the_last_step_asks_for_the_answer_and_a_later_call_reads_nothing():
    state = after(READ, READ, READ)
    assert state.request.messages[-1]["content"].endswith("Give your final answer now.")
    assert state.after(Reply("trastuzumab")).failure is None
    assert sections_read(state.after(Reply("read_section(History)"))) == ["Pathology"] * 3 + [""]


def test_the_first_step_names_the_sections_and_shows_none():
    prompt = after().request.prompt
    assert all(name in prompt and text not in prompt for name, text in CHART.items())


def test_all_of_the_tools_enter_the_key_and_the_seed():
    changed = replace(tools(), sections=tuple({**CHART, "Pathology": "HER2 negative."}.items()))
    requests = [
        replace(REQUEST, tools=each) for each in (None, tools(), tools(True), tools(steps=4), changed)
    ]
    assert len({each.key("model") for each in requests}) == len({each.seed(0) for each in requests}) == 5
    assert (
        requests[0].key("model") == digest("model", "1", None, 1, (REQUEST.system, REQUEST.user, (), ""))[:32]
    )


PIECES = ["Action:", "Action Input:", "Final Answer:", "Observation:", "Thought:", "read_section", "Finish"]
PIECES += ["Pathology", '"action":', '"arguments":', "<think>", "</think>", "```", *"\n {}[](),\"'\0\ud800"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_reply_ends_the_request_or_moves_it_one_step(text):
    state = after(text)
    assert isinstance(state, Reply) or len(state.request.turns) == 1
