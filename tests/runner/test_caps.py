import pytest
from loopback.asking import ask, model_at, notes, prepare, spending, stored
from loopback.server import completion, error

from twinchart import InputError, TwinchartError

PRICE = {"input": 2, "output": 10}


@pytest.mark.parametrize("batch", [False, True])
def test_a_call_cap_counts_the_folder_and_is_never_passed(server, tmp_path, batch):
    model, texts = model_at(server.url, batch=batch), notes(40)
    server.delay = 0.02
    for _ in range(2):
        with pytest.raises(TwinchartError, match=r"raise `caps\.calls`") as raised:
            ask(tmp_path, model, texts, caps={"calls": 13}, concurrency=8)
        assert not isinstance(raised.value, InputError)
        assert len(server.calls) == sum(not reply.failure for reply in stored(tmp_path)) == 13
    assert not any(reply.failure for reply in ask(tmp_path, model, texts, caps={"calls": 40}))
    assert len(server.calls) == 40


def test_retries_count_as_calls(server, tmp_path):
    server.fault = lambda call: error(500) if call.number % 2 else None
    with pytest.raises(TwinchartError, match="cap on calls"):
        ask(tmp_path, model_at(server.url), notes(10), caps={"calls": 12})
    assert len(server.calls) == 12


@pytest.mark.parametrize(("name", "cap", "each"), [("tokens", 500, 24), ("cost", 0.002, 80e-6)])
@pytest.mark.parametrize("batch", [False, True])
def test_caps_on_tokens_and_cost_are_approached_and_not_passed(server, tmp_path, name, cap, each, batch):
    server.fault = lambda call: completion("ESI-3", prompt_tokens=20)
    model = model_at(server.url, price=PRICE, max_tokens=8, batch=batch)
    with pytest.raises(TwinchartError, match=f"cap on {name}"):
        ask(tmp_path, model, notes(100), caps={name: cap}, concurrency=32)
    assert getattr(spending(tmp_path), name) == pytest.approx(len(server.calls) * each)
    assert cap - 2 * each < len(server.calls) * each <= cap


def test_a_token_cap_holds_where_the_server_counts_nothing(server, tmp_path):
    with pytest.raises(TwinchartError, match="cap on tokens"):
        ask(tmp_path, model_at(server.url, "http"), notes(100), caps={"tokens": 500})
    assert 0 < len(server.calls) < 20


def test_a_cost_cap_needs_the_price_of_each_model_that_can_charge():
    with pytest.raises(InputError, match="needs prices"):
        prepare(model_at("http://127.0.0.1:9"), caps={"cost": 5})
    assert prepare("sim:sound", caps={"cost": 5})[0].caps.cost == 5
