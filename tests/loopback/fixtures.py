"""Fixtures for tests of hosted models, in which no call can leave this machine."""

import os
import socket

import aiohttp
import pytest
from loopback.batches import BatchServer
from loopback.server import running

from twinchart.runner import batches as jobs
from twinchart.runner import retries


@pytest.fixture(autouse=True)
def sealed(monkeypatch):
    """No real key or proxy is set. Names under .invalid lead to loopback, and no other name resolves."""
    for name in os.environ:
        if name.startswith(("OPENAI_", "ANTHROPIC_", "AWS_", "AZURE_", "GOOGLE_")) or name.upper().endswith(
            "_PROXY"
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv(
        "NO_PROXY", "unused.invalid"
    )  # with none set, Windows and macOS use the system's proxy
    resolve = socket.getaddrinfo

    def loopback_only(host, *args, **kwargs):
        if host in ("localhost", "127.0.0.1") or host.endswith(".invalid"):
            return resolve("127.0.0.1", *args, **kwargs)
        raise socket.gaierror(socket.EAI_NONAME, "tests resolve no real names")

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    monkeypatch.setattr(aiohttp.connector, "DefaultResolver", aiohttp.ThreadedResolver)


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.0005)
    monkeypatch.setattr(jobs, "FIRST_POLL", 0.005)


@pytest.fixture
def server():
    with running(BatchServer()) as serving:
        yield serving


@pytest.fixture
def other_server():
    with running(BatchServer()) as serving:
        yield serving
