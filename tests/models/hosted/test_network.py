"""Certificates and proxies, against a real TLS server and a real proxy on loopback."""

import base64
import ssl

import pytest
import trustme
from loopback.asking import KEY, KINDS, NOTE, ask, model_at
from loopback.proxy import running_proxy
from loopback.server import Server, running

from twinchart import InputError, TwinchartError
from twinchart.plan import load_plan


@pytest.fixture
def secure(tmp_path, monkeypatch):
    """A TLS server for model.invalid, whose authority is in ca.pem."""
    monkeypatch.setenv("MY_KEY", KEY)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("model.invalid", "127.0.0.1").configure_cert(context)
    with running(Server(), context) as server:
        yield server


@pytest.fixture
def proxy():
    with running_proxy() as running:
        yield running


@pytest.mark.parametrize("kind", KINDS)
def test_a_private_authority_is_trusted_only_by_its_file(secure, tmp_path, kind):
    with pytest.raises(TwinchartError, match="ca_file"):
        ask(tmp_path, model_at(secure.url, kind))
    assert not secure.calls
    assert not ask(tmp_path, model_at(secure.url, kind, ca_file=tmp_path / "ca.pem"))[0].failure


def test_the_usual_variable_names_authorities_too(secure, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert not ask(tmp_path, model_at(secure.url))[0].failure


def test_a_certificate_for_another_host_is_refused(secure, tmp_path):
    model = model_at(f"https://other.invalid:{secure.port}", "http", ca_file=tmp_path / "ca.pem")
    with pytest.raises(TwinchartError, match="names another host"):
        ask(tmp_path, model)


def test_a_ca_file_is_found_beside_its_plan(tmp_path):
    (tmp_path / "plan.yaml").write_text("cases: v.csv\nmodels: [{spec: 'openai:mock', ca_file: ca.pem}]")
    assert load_plan(tmp_path / "plan.yaml", {}).models[0].ca_file == tmp_path / "ca.pem"


@pytest.mark.parametrize("kind", KINDS)
def test_https_is_tunnelled_through_the_proxy_with_its_login(secure, proxy, tmp_path, monkeypatch, kind):
    monkeypatch.setenv("HTTPS_PROXY", f"http://nurse:hunter2@proxy.invalid:{proxy.port}")
    url = f"https://model.invalid:{secure.port}"
    assert not ask(tmp_path, model_at(url, kind, key_variable="MY_KEY", ca_file=tmp_path / "ca.pem"))[
        0
    ].failure
    assert proxy.seen[0].startswith(b"CONNECT model.invalid:")
    assert base64.b64encode(b"nurse:hunter2") in proxy.seen[0]
    assert not any(secret.encode() in b"".join(proxy.seen) for secret in (KEY, NOTE))
    assert "proxy-authorization" not in secure.calls[0].headers


def test_a_proxy_that_would_read_the_text_must_be_named(server, proxy, tmp_path, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"proxy.invalid:{proxy.port}")
    model = model_at(f"http://model.invalid:{server.port}", "http")
    with pytest.raises(InputError, match=r"--allow-host proxy\.invalid"):
        ask(tmp_path, model)
    assert not proxy.seen
    assert not ask(tmp_path, model, allow_hosts=["proxy.invalid"])[0].failure
    assert NOTE.encode() in b"".join(proxy.seen)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "listed.invalid"])
def test_loopback_and_no_proxy_go_direct(server, proxy, tmp_path, monkeypatch, host):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "listed.invalid")
    for name in ("HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.port}")
    assert not ask(tmp_path, model_at(f"http://{host}:{server.port}"))[0].failure
    assert not proxy.seen
