"""Where a hosted model is and how to be let in, worked out from the plan and the environment."""

import json
import os
import re
import ssl
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from yarl import URL

from twinchart.errors import InputError, install_command
from twinchart.models.hosted.env_variables import VARIABLE, expand, read_variable
from twinchart.models.hosted.hosts import (
    find_proxy,
    host_of,
    how_to_allow,
    is_loopback,
    may_receive,
    origin_of,
    read_host,
)
from twinchart.models.hosted.sign_in import LIBRARIES, vertex_place
from twinchart.plan import ModelSpec

_TIMEOUT_SECONDS = 600
_SHORTEST_SECRET = 8
"""Shorter values, such as the key "none", would match inside ordinary replies."""


class _Defaults(NamedTuple):
    url: str = ""
    url_variable: str = ""
    key_variable: str = ""
    key_header: str = "authorization"
    key_prefix: str = "Bearer "


_DEFAULTS = {
    "openai": _Defaults("https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY"),
    "anthropic": _Defaults(
        "https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "x-api-key", ""
    ),
    "http": _Defaults(),
}


@dataclass(frozen=True, kw_only=True)
class Endpoint:
    title: str
    url: URL
    """Without its query, which may hold a secret."""
    allowed_hosts: frozenset[str]
    key_variable: str
    cloud: str | None
    is_makers: bool
    """It is the maker's own URL, or the one in the maker's variable, so the maker's key is for it."""
    ca_file: Path | None
    timeout: float
    query: tuple[tuple[str, str], ...] = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)
    secrets: set[str] = field(repr=False)
    """A token joins them when it is issued."""

    @property
    def signs_in(self) -> bool:
        return bool(self.cloud) and not self.key_variable

    @property
    def host(self) -> str:
        return self.url.host_port_subcomponent or ""

    def redact(self, text: str) -> str:
        for secret in sorted(self.secrets, key=len, reverse=True):
            text = text.replace(secret, "[secret]")
        return text


def address(spec: ModelSpec) -> tuple[URL, str]:
    """Where its calls would go, with no key needed, and what says so: "plan", a variable or "default"."""
    defaults = _DEFAULTS[spec.kind]
    if written := _written_url(spec):
        return _parse(written, "the model's URL"), "plan"
    if from_variable := os.environ.get(defaults.url_variable, "").strip():
        return _parse(from_variable, defaults.url_variable), defaults.url_variable
    return URL(defaults.url), "default"


def find_endpoint(spec: ModelSpec, allow_hosts: Sequence[str]) -> Endpoint:
    defaults = _DEFAULTS[spec.kind]
    url, named_by = address(spec)
    written, from_variable = named_by == "plan", named_by == defaults.url_variable
    place = "the model's URL" if written else defaults.url_variable
    query = tuple((name, expand(name, value, place)) for name, value in url.query.items())

    allowed = frozenset([*map(read_host, allow_hosts), *([host_of(url)] if written else [])])
    if not may_receive(url, allowed):
        source = (
            f"which only {defaults.url_variable} names" if from_variable else "which the plan does not name"
        )
        raise InputError(
            f"{spec.title} would send case text to {host_of(url)}, {source}. {how_to_allow(url)}"
        )
    find_proxy(url, allowed)
    _check_ca_file(spec.ca_file)

    headers = {name.lower(): _header(name, value) for name, value in spec.headers.items()}
    plain = _plain_headers(spec)
    is_makers = _is_makers(url, defaults) and not spec.cloud
    key_variable = spec.key_variable or defaults.key_variable * is_makers
    key = _key(spec, key_variable, optional=is_loopback(url) or len(plain) < len(headers))
    if key:
        form = _Defaults() if spec.cloud in ("aws", "google") else defaults
        headers.setdefault(form.key_header, form.key_prefix + key)
    _check_cloud(spec, url)
    named = VARIABLE.findall(json.dumps([list(url.query.values()), spec.headers, spec.body]))
    secrets = [key, *(os.environ.get(name, "").strip() for name in (defaults.key_variable, *named))]
    return Endpoint(
        title=spec.title,
        url=url.with_query(None),
        allowed_hosts=allowed,
        key_variable=key_variable,
        cloud=spec.cloud,
        is_makers=is_makers,
        ca_file=spec.ca_file,
        timeout=spec.timeout or _TIMEOUT_SECONDS,
        query=query,
        headers=headers,
        secrets={secret for secret in secrets if len(secret) >= _SHORTEST_SECRET},
    )


def _check_cloud(spec: ModelSpec, url: URL) -> None:
    if (spec.cloud, spec.kind) == ("google", "anthropic"):
        vertex_place(url)
    if not spec.cloud or spec.key_variable:
        return
    if url.scheme != "https" and not is_loopback(url):
        raise InputError(
            f"{spec.title} would send its sign-in token unencrypted. Give it an https `base_url`."
        )
    try:
        import_module(LIBRARIES[spec.cloud])
    except ImportError:
        raise InputError(f"Signing in needs the cloud's own library. {install_command(spec.cloud)}") from None


def _is_makers(url: URL, defaults: _Defaults) -> bool:
    written = os.environ.get(defaults.url_variable, "").strip()
    with suppress(ValueError):
        return any(origin_of(url) == origin_of(URL(own)) for own in (defaults.url, written) if own)
    return False


def endpoint_identity(spec: ModelSpec, url: URL) -> tuple[object, ...]:
    """What here could change an answer. A new key does not."""
    for name, value in url.query.items():
        if not VARIABLE.search(value):
            expand(name, value, "the model's URL")  # refuses a secret that is written out
    return str(url).rstrip("/"), _plain_headers(spec)


def _plain_headers(spec: ModelSpec) -> dict[str, str]:
    """A header that holds no variable may choose the model, as at a gateway."""
    return {name.lower(): value for name, value in spec.headers.items() if not VARIABLE.search(value)}


def _written_url(spec: ModelSpec) -> str | None:
    if spec.kind != "http":
        return spec.base_url
    if ("://" in spec.target) == bool(spec.base_url):
        raise InputError(
            "Give an `http:` model one URL: in its spec, as http:https://vendor.example/triage, "
            "or as `base_url` beside the spec http:NAME."
        )
    return spec.base_url or spec.target


def _parse(text: str, place: str) -> URL:
    """No message shows the URL, which may hold a password."""
    try:
        url = URL(text).with_fragment(None)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.raw_host:
        raise InputError(f"Cannot use {place}. Write it in full, such as http://localhost:8000/v1.")
    if url.raw_user or url.raw_password:
        raise InputError(
            f"Remove the user and password from {place}, since URLs are stored and shown. "
            "Send them in the model's `headers`, as Authorization: Basic ${LOGIN}."
        )
    if VARIABLE.search(text.partition("?")[0]):
        raise InputError(f"In {place}, a variable can stand only in the query. Write out the host and path.")
    return url


def _header(name: str, value: str) -> str:
    if not re.fullmatch(r"[\w.-]+", name, re.ASCII) or not (value.isascii() and value.isprintable()):
        raise InputError("Write each of a model's `headers` as `Name: value`, in ASCII and on one line.")
    return expand(name, value, "the model's `headers`")


def _key(spec: ModelSpec, variable: str, *, optional: bool) -> str:
    if not spec.key_variable and (not variable or (optional and not os.environ.get(variable, "").strip())):
        return ""
    return read_variable(
        variable,
        f"the key for {spec.title} (any text, if the server takes none), "
        "or name another variable with the model's `key_variable`",
    )


def _check_ca_file(path: Path | None) -> None:
    if path is None:
        return
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except OSError:
        raise InputError(f"Cannot read certificates from {path}. Give `ca_file` a PEM file.") from None
