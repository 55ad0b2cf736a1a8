"""What is asked again, what stops the run, and how fast calls go."""

import asyncio
import socket
from collections import Counter
from email.utils import formatdate
from time import time

import pytest
from aiohttp import web
from loopback.asking import KINDS, ask, model_at, notes, stored
from loopback.server import DROP, error, level_for

from twinchart import InputError, TwinchartError
from twinchart.core.request import Failure
from twinchart.models.hosted.response import Response
from twinchart.models.model import RetryableError
from twinchart.runner.retries import Retries, WaitNotices


@pytest.mark.parametrize("kind", KINDS)
def test_passing_failures_are_asked_again(server, tmp_path, kind):
    faults = [
        DROP,
        *map(error, (429, 500, 503, 529, 408)),
        web.Response(text="<p>", content_type="text/html"),
    ]
    server.fault = lambda call: faults.pop() if faults else None
    [reply] = ask(tmp_path, model_at(server.url, kind))
    assert (reply.text, len(server.calls)) == (level_for(server.calls[0].note), 8)


def test_a_call_that_hangs_is_given_up_at_the_timeout(server, tmp_path):
    server.fault = lambda call: asyncio.Event().wait() if call.number == 1 else None
    assert not ask(tmp_path, model_at(server.url, timeout=0.5))[0].failure


@pytest.mark.parametrize("kind", KINDS)
def test_retries_are_bounded_and_errors_alone_are_asked_on_resuming(server, tmp_path, kind):
    texts = notes(5)
    server.fault = lambda call: error(500) if texts[2] in call.note else None
    replies = ask(tmp_path, model_at(server.url, kind), texts)
    assert [reply.detail for reply in replies] == ["", "", "HTTP 500", "", ""]
    assert len(server.calls) == 4 + 8
    server.fault = lambda call: None
    assert not any(reply.failure for reply in ask(tmp_path, model_at(server.url, kind), texts))
    assert len(server.calls) == 4 + 8 + 1


PERMANENT = {
    "bad key": ("openai", lambda: error(401), "`key_variable`"),
    "bad key as a 400": ("openai", lambda: error(400, "API key not valid."), "`key_variable`"),
    "no permission": ("anthropic", lambda: error(403), "`key_variable`"),
    "quota in the code": ("openai", lambda: error(429, code="insufficient_quota"), "Add credit"),
    "quota in the type": ("openai", lambda: error(429, code=None, type="insufficient_quota"), "Add credit"),
    "no credit": ("anthropic", lambda: error(400, "Your credit balance is too low."), "Add credit"),
    "spend limit": ("anthropic", lambda: error(400, "You have reached your API usage limits."), "Add credit"),
    "unknown model": ("openai", lambda: error(404, code="model_not_found"), "model's name"),
    "wrong path": ("http", lambda: web.Response(status=404), "the URL"),
}


@pytest.mark.parametrize(("kind", "answer", "remedy"), PERMANENT.values(), ids=PERMANENT)
def test_a_permanent_failure_stops_the_run_at_once(server, tmp_path, kind, answer, remedy):
    server.fault = lambda call: answer()
    with pytest.raises(TwinchartError, match=remedy) as raised:
        ask(tmp_path, model_at(server.url, kind), notes(50), concurrency=3)
    assert not isinstance(raised.value, InputError)
    assert len(server.calls) <= 3
    assert {reply.failure for reply in stored(tmp_path)} == {Failure.MISSING}


def test_calls_in_flight_at_a_stop_are_stored(server, tmp_path):
    server.delay = 0.2
    server.fault = lambda call: error(402) if call.number == 4 else None
    with pytest.raises(TwinchartError):
        ask(tmp_path, model_at(server.url), notes(50), concurrency=4)
    assert sum(not reply.failure for reply in stored(tmp_path)) == len(server.calls) - 1 >= 3


def test_a_firewall_that_objects_to_one_note_fails_that_request(server, tmp_path):
    texts = notes(3)
    server.fault = lambda call: web.Response(status=403) if call.note == texts[1] else None
    for _ in range(2):
        replies = ask(tmp_path, model_at(server.url), texts, concurrency=1)
        assert [reply.detail for reply in replies] == ["", "HTTP 403", ""]


def test_a_server_that_is_not_there_stops_the_run(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(TwinchartError, match=r"cannot reach 127\.0\.0\.1"):
            ask(tmp_path, model_at(f"http://127.0.0.1:{unheard.getsockname()[1]}"), notes(500))
    assert {reply.failure for reply in stored(tmp_path)} == {Failure.MISSING}


@pytest.mark.parametrize(("status", "problem"), [(400, "in a row"), (500, "in a row"), (429, "rate-limited")])
def test_a_server_that_fails_every_call_is_not_sent_every_case(server, tmp_path, status, problem):
    server.fault = lambda call: error(status)
    with pytest.raises(TwinchartError, match=problem):
        ask(tmp_path, model_at(server.url), notes(500), concurrency=2)
    assert len({call.note for call in server.calls}) < 30


def test_cases_that_always_fail_never_block_a_resumed_run(server, tmp_path):
    texts = notes(40)
    server.fault = lambda call: error(400) if call.note in texts[::2] else None
    for _ in range(2):
        replies = ask(tmp_path, model_at(server.url), texts, concurrency=1)
        assert Counter(reply.failure for reply in replies) == {None: 20, Failure.ERROR: 20}


def test_concurrency_is_bounded_backs_off_and_recovers(server, tmp_path):
    server.delay = 0.03
    server.fault = lambda call: error(429) if call.number <= 150 and call.in_flight > 3 else None
    replies = ask(tmp_path, model_at(server.url, "http"), notes(400), concurrency=12)
    assert not any(reply.failure for reply in replies)
    assert sum(call.in_flight > 3 for call in server.calls[50:150]) < 25
    assert 6 < max(call.in_flight for call in server.calls[150:]) <= 12


def test_a_wait_hint_holds_back_every_call(server, tmp_path):
    server.fault = lambda call: error(429, headers={"retry-after-ms": "300"}) if call.number == 1 else None
    ask(tmp_path, model_at(server.url), notes(3), concurrency=1)
    # A lower bound, which no slow machine can break.
    assert server.calls[1].at - server.calls[0].at >= 0.29


@pytest.mark.parametrize(
    ("headers", "text", "seconds"),
    [
        ({"retry-after-ms": "1500", "retry-after": "9"}, "", 1.5),
        ({"retry-after-ms": "soon", "retry-after": "10800"}, "", 10800),
        ({"retry-after": formatdate(time() + 10**7, usegmt=True)}, "", pytest.approx(10**7, rel=0.01)),
        ({}, '[{"error": {"details": [{"retryDelay": "34s"}]}}]', 34),
        ({"retry-after": "inf"}, "", None),
        ({"retry-after": "-1"}, "", None),
    ],
)
def test_wait_hints_are_read_in_each_form(headers, text, seconds):
    assert Response(429, text, headers).wait == seconds


def test_a_long_hint_is_kept_in_full_and_announced_once(capsys):
    limit = RetryableError("HTTP 429", wait=3 * 3600, rate_limited=True)
    notices = WaitNotices("model")
    for _ in range(3):
        notices.tell(limit, Retries().wait(limit))
    assert capsys.readouterr().err.count("3:00:00") == 1
