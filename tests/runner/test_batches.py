"""Both makers' batch APIs, through the real SDKs."""

import json

import pytest
from loopback.asking import ask, count_rows, model_at, notes, stored
from loopback.batches import EXPIRE
from loopback.server import DROP, error, level_for

from twinchart import TwinchartError
from twinchart.core.request import Failure
from twinchart.models.hosted.anthropic_batches import AnthropicBatches
from twinchart.models.hosted.openai_batches import OpenAIBatches
from twinchart.runner.batches import Batcher
from twinchart.store.database import Store

TEXTS = notes(10)
LEVELS = [level_for(text) for text in TEXTS]
SERVICES = {"openai": OpenAIBatches, "anthropic": AnthropicBatches}


class StoppedError(Exception):
    """Stands for a kill, at a chosen step."""


@pytest.fixture(params=SERVICES)
def kind(request):
    return request.param


@pytest.fixture
def answers(server, tmp_path, kind):
    def answers(batch=True):
        return [reply.text for reply in ask(tmp_path, model_at(server.url, kind, batch=batch), TEXTS)]

    return answers


def sizes(server):
    return [len(batch.rows) for batch in server.batches.values()]


def left_behind(server):
    return [*server.files, *(b.id for b in server.batches.values() if not b.fields and not b.deleted)]


def once(response):
    responses = [response]
    return lambda: responses.pop() if responses else None


def stop(*args):
    raise StoppedError


def test_unordered_results_find_their_requests_and_nothing_is_left(server, tmp_path, answers):
    assert answers() == answers() == LEVELS
    assert (sizes(server), left_behind(server), count_rows(tmp_path, "jobs")) == ([10], [], 0)


def test_requests_are_split_at_the_limit_on_rows(server, answers, kind, monkeypatch):
    monkeypatch.setattr(SERVICES[kind], "most_rows", 4)
    assert (answers(), sizes(server)) == (LEVELS, [4, 4, 2])


def test_requests_are_split_at_the_limit_on_bytes(server, answers, kind, monkeypatch):
    monkeypatch.setattr(SERVICES[kind], "most_bytes", 800)
    assert answers() == LEVELS
    assert 1 < len(server.batches) <= 5
    assert all(len(json.dumps(batch.rows)) <= 800 for batch in server.batches.values())


def test_expired_and_failed_rows_alone_are_sent_again(server, answers):
    faults = {1: EXPIRE, 2: EXPIRE, 3: error(500, type="api_error")}
    server.fault = lambda call: faults.get(call.number)
    assert (answers(), sizes(server), left_behind(server)) == (LEVELS, [10, 3], [])


def test_a_row_that_keeps_failing_is_an_error_that_resuming_asks_again(server, tmp_path, answers):
    server.fault = lambda call: EXPIRE if call.note == TEXTS[0] else None
    answers()
    assert (stored(tmp_path)[0].failure, sizes(server)) == (Failure.ERROR, [10, 1, 1])
    server.fault = lambda call: None
    assert answers() == LEVELS


def test_a_rejected_default_is_dropped_from_the_next_batch(server, tmp_path, answers):
    rejection = {"text": "Unsupported parameter: temperature", "type": "invalid_request_error"}
    server.fault = lambda call: error(400, **rejection) if "temperature" in call.body else None
    assert answers() == LEVELS
    assert all("temperature rejected" in reply.method for reply in stored(tmp_path))


def test_spent_credit_stops_the_run_after_the_good_rows_are_stored(server, tmp_path, answers):
    server.fault = lambda call: error(402, type="billing_error") if call.number > 6 else None
    with pytest.raises(TwinchartError, match="Add credit"):
        answers()
    assert (sum(not reply.failure for reply in stored(tmp_path)), left_behind(server)) == (6, [])


def test_a_batch_whose_receipt_was_lost_is_found_and_not_sent_again(server, answers):
    server.after_create = once(DROP)
    assert (answers(), sizes(server), left_behind(server)) == (LEVELS, [10], [])


def test_a_batch_that_never_arrived_is_sent_again(server, answers):
    server.before_create = once(error(500))
    assert (answers(), sizes(server), left_behind(server)) == (LEVELS, [10], [])


def test_a_refused_batch_leaves_no_upload(server, answers):
    server.before_create = once(error(400))
    with pytest.raises(TwinchartError, match="remove `batch: true`"):
        answers()
    assert not left_behind(server)


def test_a_stop_before_the_id_is_stored_pays_nothing_twice(server, answers, kind, monkeypatch):
    keep = Store.keep_job
    with monkeypatch.context() as patch:
        patch.setattr(
            Store, "keep_job", lambda store, model, job: stop() if job.id else keep(store, model, job)
        )
        with pytest.raises(StoppedError):
            answers()
    assert (answers(), sizes(server), left_behind(server)) == (LEVELS, [10], [])


@pytest.mark.parametrize("kind", ["anthropic"])
def test_another_users_batch_of_the_same_size_is_neither_taken_nor_deleted(server, answers, monkeypatch):
    foreign = server.add_batch([(f"theirs-{n}", {"messages": [{"content": "Hello"}]}) for n in range(10)])
    with monkeypatch.context() as patch:
        patch.setattr(AnthropicBatches, "submit", stop)
        with pytest.raises(StoppedError):
            answers()
    assert (answers(), left_behind(server)) == (LEVELS, [foreign.id])


def test_a_stop_before_the_cleanup_is_made_good(server, answers, kind, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(SERVICES[kind], "discard", stop)
        with pytest.raises(StoppedError):
            answers()
    assert left_behind(server)
    assert (answers(), sizes(server), left_behind(server)) == (LEVELS, [10], [])


def test_an_open_batch_is_collected_though_the_plan_no_longer_asks_for_batches(server, answers, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Batcher, "_results", stop)
        with pytest.raises(StoppedError):
            answers()
    assert (answers(batch=False), len(server.calls)) == (LEVELS, 10)


def test_a_batch_that_the_key_cannot_see_is_not_paid_for_again(server, answers):
    server.after_create = lambda: setattr(server.batches[max(server.batches)], "deleted", True)
    for _ in range(2):
        with pytest.raises(TwinchartError, match="does not know the batch"):
            answers()
    assert sizes(server) == [10]


@pytest.mark.parametrize("kind", ["openai"])
@pytest.mark.parametrize("at_once", [False, True])
def test_batches_shrink_to_fit_the_accounts_queue(server, answers, at_once):
    server.queue_limit, server.refuses_at_once = 3, at_once
    assert (answers(), len(server.calls), left_behind(server)) == (LEVELS, 10, [])
