"""Sign in to a cloud through its maker's library, which finds the credential and renews it as it expires."""

import re
from collections.abc import Callable, Mapping

from yarl import URL

from twinchart.errors import InputError

Sign = Callable[[str, URL, bytes], Mapping[str, str]]
"""The headers that let one call in, from its method, URL and body. It may block."""

LIBRARIES = {"azure": "azure.identity", "aws": "botocore", "google": "google.auth.transport.requests"}
REMEDIES = {
    "azure": "Run `az login`, or set AZURE_CLIENT_ID, AZURE_TENANT_ID and AZURE_CLIENT_SECRET.",
    "aws": "Run `aws sso login`, or set AWS_PROFILE.",
    "google": "Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS.",
}

_AWS_HOST = re.compile(r"bedrock-[a-z-]+\.([a-z]+(?:-[a-z]+)+-\d+)\.")
_VERTEX_PATH = re.compile(r"(.*)/projects/([^/]+)/locations/([^/]+)/?")


def signer(cloud: str, url: URL) -> Sign:
    return {"azure": _azure, "aws": _aws, "google": _google}[cloud](url)


def is_mantle(url: URL) -> bool:
    """Bedrock's second endpoint, which has the makers' own paths."""
    return "bedrock-mantle." in (url.host or "")


def vertex_place(url: URL) -> tuple[URL, str, str]:
    """The API's root, the project and the region."""
    if not (found := _VERTEX_PATH.fullmatch(url.path)):
        raise InputError(
            "On Vertex, write the `base_url` of an `anthropic:` model as "
            "https://REGION-aiplatform.googleapis.com/v1/projects/PROJECT/locations/REGION."
        )
    return url.with_path(found[1]), found[2], found[3]


def _azure(url: URL) -> Sign:
    from azure import identity

    ending = (url.host or "").rpartition(".azure.")[2]
    scope = f"https://cognitiveservices.azure.{ending if ending in ('us', 'cn') else 'com'}/.default"
    token = identity.get_bearer_token_provider(identity.DefaultAzureCredential(), scope)
    return lambda *_: {"authorization": f"Bearer {token()}"}


def _aws(url: URL) -> Sign:
    from botocore.auth import SigV4Auth
    from botocore.awsrequest import AWSRequest
    from botocore.session import Session

    session = Session()
    in_host = _AWS_HOST.search(url.host or "")
    region = in_host[1] if in_host else session.get_config_variable("region")
    if not region:
        raise InputError(f"{url.host} does not name its AWS region. Set AWS_DEFAULT_REGION.")
    service = "bedrock-mantle" if is_mantle(url) else "bedrock"
    credentials = session.get_credentials()

    def sign(method: str, url: URL, body: bytes) -> Mapping[str, str]:
        request = AWSRequest(method, str(url), data=body)
        SigV4Auth(credentials.get_frozen_credentials(), service, region).add_auth(request)
        return dict(request.headers)

    return sign


def _google(_: URL) -> Sign:
    import google.auth
    from google.auth.transport.requests import Request

    credentials, _project = google.auth.default(scopes=["https://www.googleapis.com/auth/cloud-platform"])
    renewer = Request()

    def sign(method: str, url: URL, _: bytes) -> Mapping[str, str]:
        headers: dict[str, str] = {}
        credentials.before_request(renewer, method, str(url), headers)  # type: ignore[no-untyped-call]
        return headers

    return sign
