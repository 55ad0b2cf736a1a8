"""Replies that look whole and are not, and errors that hide in a success."""

import pytest
from loopback.server import completion, error, message
from planted import read_rows, write_table, write_visits

import twinchart


@pytest.fixture
def statuses(server, tmp_path):
    def run(fault, cases=None, kind="openai", **model):
        server.fault = fault
        spec = {"spec": f"{kind}:mock", "base_url": server.url + "/v1" * (kind == "openai"), **model}
        cases = cases or write_visits(tmp_path / "visits.csv", 3)
        twinchart.run(cases=cases, models=spec, repeats=1, out=tmp_path / "run")
        return read_rows(tmp_path / "run" / "answers.csv")

    return run


def tokens(call):
    return sum(len(one["content"]) for one in call.body["messages"]) // 4


def notes(tmp_path, *lengths):
    filler = "Examination was unremarkable throughout, and investigations were reassuring. "
    rows = [
        {"id": at, "text": f"A woman with a cough. {filler * length}"} for at, length in enumerate(lengths)
    ]
    return write_table(tmp_path / "notes.csv", rows)


@pytest.mark.parametrize(
    ("lengths", "cut"), [((55, 56, 57), {"0", "1", "2"}), ((5, 20, 55), {"2"}), ((5, 20, 30), set())]
)
def test_prompts_at_a_count_that_has_stopped_growing_are_too_long(statuses, tmp_path, lengths, cut):
    rows = statuses(
        lambda call: completion("3", prompt_tokens=min(tokens(call), 1024)), notes(tmp_path, *lengths)
    )
    assert {(row["case"] in cut, row["status"]) for row in rows} <= {(True, "too_long"), (False, "ok")}


@pytest.mark.parametrize("count", [10, 300, 1000])
def test_one_made_up_count_is_no_cut(statuses, count):
    assert {row["status"] for row in statuses(lambda call: completion("3", prompt_tokens=count))} == {"ok"}


@pytest.mark.parametrize(
    ("reason", "status"),
    [
        ("model_length", "truncated"),
        ("MAX_TOKENS", "truncated"),
        ("new_reason", "truncated"),
        ("SAFETY", "refused"),
        ("eos", "ok"),
        (None, "ok"),
    ],
)
def test_only_a_known_end_is_a_whole_reply(statuses, reason, status):
    assert {row["status"] for row in statuses(lambda call: completion("This is ESI 3.", reason))} == {status}


def test_an_unknown_stop_reason_of_anthropics_is_no_whole_reply(statuses):
    rows = statuses(lambda call: message("ESI 3", "out_of_budget"), kind="anthropic")
    assert {row["status"] for row in rows} == {"truncated"}


@pytest.mark.parametrize("kind", ["openai", "anthropic"])
@pytest.mark.parametrize(
    "body",
    [{"error": {"code": 402, "message": "Insufficient credits"}}, {"error": {"type": "insufficient_quota"}}],
)
def test_spent_credit_inside_a_200_stops_the_run_at_once(statuses, server, kind, body):
    with pytest.raises(twinchart.TwinchartError, match="credit is spent"):
        statuses(lambda call: body, kind=kind)
    assert len(server.calls) <= 8


def test_reasoning_that_used_up_the_cap_is_a_cut_reply(statuses):
    said = "Could not finish the message because max_tokens or model output limit was reached."
    assert {row["status"] for row in statuses(lambda call: error(400, said))} == {"truncated"}


def test_a_403_for_log_probabilities_does_not_blame_the_key(statuses):
    with pytest.raises(twinchart.TwinchartError, match="Remove `answer: labels`"):
        statuses(
            lambda call: error(403, "You are not allowed to request logprobs from this model"),
            answer="labels",
        )


@pytest.mark.parametrize("kind", ["openai", "anthropic"])
@pytest.mark.parametrize("named_by", ["the plan alone", "the maker's variable", "key_variable"])
def test_a_makers_credentials_go_only_where_they_are_meant_for(statuses, server, monkeypatch, kind, named_by):
    maker = kind.upper()
    monkeypatch.setenv(f"{maker}_API_KEY", "makers-key-123")
    monkeypatch.setenv(f"{maker}_CUSTOM_HEADERS", "X-Account: account-456")
    monkeypatch.setenv("OPENAI_ORG_ID", "account-456")
    if named_by == "the maker's variable":
        monkeypatch.setenv(f"{maker}_BASE_URL", server.url)
    model = {"key_variable": f"{maker}_API_KEY"} if named_by == "key_variable" else {}
    statuses(lambda call: None, kind=kind, **model)
    sent = str([dict(call.headers) for call in server.calls])
    assert ("makers-key-123" in sent) == (named_by != "the plan alone")
    assert ("account-456" in sent) == (named_by == "the maker's variable")
