"""Where case text and keys may go. Every name here leads to a loopback server, or to nothing."""

import logging
import traceback

import pytest
from aiohttp import web
from loopback.asking import KEY, KINDS, NOTE, ask, model_at, notes, prepare
from loopback.server import completion, error
from planted import write_visits

import twinchart
from twinchart import InputError, TwinchartError


def elsewhere(server):
    return f"http://elsewhere.invalid:{server.port}"


def redirect(url, status=307):
    return lambda call: web.Response(status=status, headers={"Location": url + call.path})


@pytest.mark.parametrize(("kind", "host"), [("openai", "api.openai.com"), ("anthropic", "api.anthropic.com")])
def test_a_makers_own_host_must_be_named_too(monkeypatch, kind, host):
    monkeypatch.setenv(f"{kind.upper()}_API_KEY", KEY)
    with pytest.raises(InputError) as raised:
        prepare(f"{kind}:mock")
    assert f"--allow-host {host}" in str(raised.value)
    assert f"allow_hosts: [{host}]" in str(raised.value)


def test_a_variable_does_not_name_a_host_but_the_plan_does(server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", f"{elsewhere(server)}/v1")
    with pytest.raises(InputError, match="only OPENAI_BASE_URL names"):
        ask(tmp_path, "openai:mock", allow_hosts=["other.invalid", "invalid"])
    assert not server.calls
    assert not ask(tmp_path, "openai:mock", allow_hosts=["Elsewhere.invalid"])[0].failure
    assert not ask(tmp_path, model_at(elsewhere(server), version="2"))[0].failure


@pytest.mark.parametrize("host", ["localhost.invalid", "127.0.0.1.invalid", "model.invalid#@localhost"])
def test_a_host_that_only_looks_like_loopback_is_refused(monkeypatch, host):
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://{host}/v1")
    with pytest.raises(InputError, match="--allow-host"):
        prepare("openai:mock")


@pytest.mark.parametrize("entry", ["*.invalid", "https://model.invalid", "model.invalid:443", ""])
def test_an_allowed_host_is_one_plain_name(entry):
    with pytest.raises(InputError, match="one name or address"):
        prepare(model_at("http://127.0.0.1:9"), allow_hosts=[entry])


@pytest.mark.parametrize("kind", KINDS)
def test_a_redirect_needs_a_named_host_and_carries_no_key(server, other_server, tmp_path, monkeypatch, kind):
    monkeypatch.setenv("MY_KEY", KEY)
    server.fault = redirect(elsewhere(other_server))
    model = model_at(server.url, kind, key_variable="MY_KEY", headers={"X-Gateway": "${MY_KEY}"})
    with pytest.raises(TwinchartError, match=r"--allow-host elsewhere\.invalid"):
        ask(tmp_path, model)
    assert not other_server.calls
    assert not ask(tmp_path, model, allow_hosts=["elsewhere.invalid"])[0].failure
    assert KEY in str(server.calls[-1].headers)
    assert KEY not in str(other_server.calls[0].headers)


def test_a_redirect_cannot_take_a_key_along_in_its_url_or_body(server, other_server, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    server.fault = redirect(f"{other_server.url}/?key={KEY}&path=")
    with pytest.raises(TwinchartError, match="with a key") as raised:
        ask(tmp_path, f"http:{server.url}/triage?key=${{MY_KEY}}")
    assert (server.calls[0].query, KEY in str(raised.value)) == ({"key": KEY}, False)
    server.fault = redirect(other_server.url)
    with pytest.raises(TwinchartError, match="with a key"):
        ask(tmp_path, model_at(server.url, "http", body={"key": "${MY_KEY}", "note": "{text}"}))
    assert not other_server.calls


@pytest.mark.parametrize(("status", "problem"), [(302, "login page"), (307, "without end")])
def test_a_redirect_that_leads_to_no_model_stops_the_run(server, tmp_path, status, problem):
    server.fault = redirect(server.url, status)
    with pytest.raises(TwinchartError, match=problem):
        ask(tmp_path, model_at(server.url))


@pytest.mark.parametrize(
    "model",
    [
        model_at(f"http://user:{KEY}@127.0.0.1:9"),
        f"http://127.0.0.1:9/triage?apikey={KEY}",
        model_at("http://127.0.0.1:9", key_variable=KEY),
        model_at("http://127.0.0.1:9", headers={"Authorization": f"Bearer {KEY}"}),
        model_at("http://127.0.0.1:9", headers={"X-Gateway": KEY}),
        model_at("http://127.0.0.1:9", "http", body={"auth": {"token": KEY}, "note": "{text}"}),
    ],
)
def test_a_secret_written_in_the_plan_is_refused_and_not_repeated(tmp_path, model):
    with pytest.raises(InputError) as raised:
        twinchart.run(cases=write_visits(tmp_path / "v.csv", 2), models=[model], out=tmp_path / "run")
    assert KEY not in str(raised.value)
    assert not (tmp_path / "run").exists()


def test_no_key_reaches_the_run_folder_though_the_server_echoes_it(server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("GATEWAY", "gateway_pass_word")
    server.fault = lambda call: (
        completion(f"ESI-3 {call.headers}", model=KEY)
        if call.number % 2
        else error(400, KEY, code="gateway_pass_word")
    )
    model = model_at(server.url, headers={"X-Gateway": "${GATEWAY}"})
    twinchart.run(cases=write_visits(tmp_path / "v.csv", 2), models=[model], out=tmp_path / "run")
    kept = b"".join(path.read_bytes() for path in (tmp_path / "run").iterdir())
    assert b"${GATEWAY}" in kept
    assert KEY.encode() not in kept
    assert b"gateway_pass_word" not in kept


@pytest.mark.parametrize("kind", KINDS)
def test_logs_and_errors_hold_no_case_text_or_key(server, tmp_path, monkeypatch, caplog, capsys, kind):
    monkeypatch.setenv("MY_KEY", KEY)
    for name in (None, "openai", "anthropic", "anthropic._base_client", "httpx2"):
        caplog.set_level(logging.DEBUG, name)
    model = model_at(server.url, kind, key_variable="MY_KEY")
    echo = f"{NOTE} {KEY}"
    server.fault = lambda call: error(500 if call.number % 2 else 400, echo, code="Zebulon", type=echo)
    details = [reply.detail for reply in ask(tmp_path, model, notes(2))]
    server.fault = lambda call: error(401, echo)
    with pytest.raises(TwinchartError) as raised:
        ask(tmp_path, model)
    shown = "".join([*details, caplog.text, *capsys.readouterr(), *traceback.format_exception(raised.value)])
    assert "HTTP 400" in shown
    assert "Zebulon" not in shown
    assert KEY not in shown
    assert logging.getLogger("anthropic").level == logging.DEBUG
