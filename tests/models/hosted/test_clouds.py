"""Azure, Bedrock and Vertex on loopback. Each test supplies the credential, so no default chain runs."""

import hashlib
import hmac
import json
import time
from itertools import count

import azure.identity
import botocore.session
import google.auth
import google.auth.credentials
import pytest
from azure.core.credentials import AccessToken
from botocore.credentials import Credentials
from loopback.asking import NOTE, ask, model_at, notes, prepare
from loopback.server import completion, error, level_for

from twinchart import InputError, TwinchartError

VERTEX = "/v1/projects/ward/locations/us-east5"
AWS_SECRET = "an-aws-secret-for-tests"


class Entra:
    def __init__(self, seconds):
        self.seconds, self.scopes = seconds, []

    def get_token(self, *scopes, **_):
        self.scopes += scopes
        return AccessToken(f"entra-token-{len(self.scopes)}", int(time.time()) + self.seconds)


class Google(google.auth.credentials.Credentials):
    def __init__(self):
        super().__init__()
        self.numbers = count(1)

    def refresh(self, request):
        self.token = f"google-token-{next(self.numbers)}"


@pytest.fixture(autouse=True)
def entra(monkeypatch):
    credential, aws = Entra(3600), Credentials("AKIDTEST", AWS_SECRET, "an-aws-session-token")
    monkeypatch.setattr(azure.identity, "DefaultAzureCredential", lambda: credential)
    monkeypatch.setattr(botocore.session.Session, "get_credentials", lambda _: aws)
    monkeypatch.setattr(google.auth, "default", lambda scopes: (Google(), "ward"))
    monkeypatch.setenv("AWS_DEFAULT_REGION", "eu-west-2")
    return credential


@pytest.mark.parametrize(("seconds", "tokens"), [(3600, 1), (1, 3)])
def test_an_entra_token_is_renewed_when_it_expires_and_not_before(server, tmp_path, entra, seconds, tokens):
    entra.seconds = seconds
    replies = ask(tmp_path, model_at(server.url, cloud="azure"), notes(3))
    assert [reply.text for reply in replies] == [level_for(text) for text in notes(3)]
    sent = {call.headers["Authorization"] for call in server.calls}
    assert sent == {f"Bearer entra-token-{number + 1}" for number in range(tokens)}
    assert set(entra.scopes) == {"https://cognitiveservices.azure.com/.default"}


def signature(call, scope):
    """Signature Version 4, from its specification."""
    path, body = call.raw
    names = call.headers["Authorization"].partition("SignedHeaders=")[2].partition(",")[0]
    headers = "".join(f"{name}:{call.headers[name]}\n" for name in names.split(";"))
    path = path.replace("%", "%25").replace(":", "%3A")
    canonical = "\n".join(["POST", path, "", headers, names, hashlib.sha256(body).hexdigest()])
    stamp, key = call.headers["X-Amz-Date"], f"AWS4{AWS_SECRET}".encode()
    scope = f"{stamp[:8]}/{scope}/aws4_request"
    for part in scope.split("/"):
        key = hmac.digest(key, part.encode(), "sha256")
    text = "\n".join(["AWS4-HMAC-SHA256", stamp, scope, hashlib.sha256(canonical.encode()).hexdigest()])
    return hmac.new(key, text.encode(), "sha256").hexdigest()


@pytest.mark.parametrize(
    ("spec", "root", "path"),
    [
        ("anthropic:eu.anthropic.claude-v1:0", "", "/model/eu.anthropic.claude-v1:0/invoke"),
        ("anthropic:arn:aws:bedrock:profile/abc", "", "/model/arn:aws:bedrock:profile/abc/invoke"),
        ("openai:openai.gpt-oss-120b-1:0", "/openai/v1", "/openai/v1/chat/completions"),
    ],
)
def test_a_call_to_bedrock_is_signed_as_it_arrives(server, tmp_path, spec, root, path):
    [reply] = ask(tmp_path, {"spec": spec, "base_url": server.url + root, "cloud": "aws"})
    [call] = server.calls
    assert (reply.text, call.path) == (level_for(NOTE), path)
    assert call.headers["Authorization"].endswith(f"Signature={signature(call, 'eu-west-2/bedrock')}")
    assert call.headers["X-Amz-Security-Token"] == "an-aws-session-token"


@pytest.mark.parametrize(
    ("spec", "root", "path"),
    [
        ("anthropic:claude@1", "", "/publishers/anthropic/models/claude@1:rawPredict"),
        ("openai:google/gemini", "/endpoints/openapi", "/endpoints/openapi/chat/completions"),
    ],
)
def test_vertex_gets_googles_token_at_its_own_path(server, tmp_path, spec, root, path):
    ask(tmp_path, {"spec": spec, "base_url": server.url + VERTEX + root, "cloud": "google"}, notes(2))
    seen = {(call.path, call.headers["Authorization"]) for call in server.calls}
    assert seen == {(VERTEX + path, "Bearer google-token-1")}


def test_a_bedrock_key_takes_the_place_of_signing_in(server, tmp_path, monkeypatch):
    monkeypatch.setenv("BEDROCK_KEY", "a-bedrock-key")
    ask(tmp_path, model_at(server.url, "anthropic", cloud="aws", key_variable="BEDROCK_KEY"))
    assert [call.headers["Authorization"] for call in server.calls] == ["Bearer a-bedrock-key"]


def test_a_token_does_not_follow_a_redirect(server, other_server, tmp_path):
    server.fault = lambda call: error(307, headers={"Location": f"{other_server.url}/v1/chat/completions"})
    ask(tmp_path, model_at(server.url, cloud="azure"))
    assert ["Authorization" in call.headers for call in server.calls + other_server.calls] == [True, False]


def test_an_echoed_token_is_not_stored(server, tmp_path):
    server.fault = lambda call: completion(json.dumps(call.headers["Authorization"]))
    assert [reply.text for reply in ask(tmp_path, model_at(server.url, cloud="azure"))] == [
        '"Bearer [secret]"'
    ]


def test_a_failed_sign_in_names_the_remedy_and_sends_nothing(server, tmp_path, monkeypatch):
    monkeypatch.setattr(botocore.session.Session, "get_credentials", lambda _: None)
    with pytest.raises(TwinchartError, match=r"could not sign in.*aws sso login"):
        ask(tmp_path, model_at(server.url, "anthropic", cloud="aws"))
    assert server.calls == []


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"cloud": "aws"}, "needs its `base_url`"),
        ({"cloud": "aws", "base_url": "https://bedrock.invalid", "batch": True}, "Remove `batch`"),
        ({"cloud": "google", "base_url": "https://vertex.invalid/v1"}, "projects/PROJECT"),
        ({"cloud": "azure", "base_url": "http://azure.invalid"}, "unencrypted"),
    ],
)
def test_a_cloud_is_refused_before_any_call(settings, problem):
    with pytest.raises(InputError, match=problem):
        prepare({"spec": "anthropic:claude", **settings})
