"""`openai:` against a real llama-server on loopback, which serves the very weights that `hf:` loads."""

import asyncio
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest
from _gguf import write_gguf
from models.hf.tiny import Plain, ask, request
from planted import read_rows, write_table

import twinchart
from twinchart.core import Failure
from twinchart.models import hosted
from twinchart.models.hf.checkpoint import locate
from twinchart.plan import ModelSpec

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 1024


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The model's entry in a plan."""
    program = shutil.which("llama-server") or pytest.skip("llama-server is not on the PATH")
    plain, path = Plain(locate(SMOL).path), tmp_path_factory.mktemp("served") / "model.gguf"
    write_gguf(plain.network, path, eight_bits=False, tokenizer=plain.tokenizer)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} -c {CONTEXT} -np 1 -t 1 -fa off -ctk f32 -ctv f32 --log-disable"
    with subprocess.Popen([program, "-m", path, *flags.split()]) as server:
        try:
            wait_until_loaded(server, f"http://127.0.0.1:{port}/health")
            yield {"spec": "openai:smol", "base_url": f"http://127.0.0.1:{port}/v1", "max_tokens": 12}
        finally:
            server.kill()
    path.unlink()


def wait_until_loaded(server, health):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), build_opener(ProxyHandler({})).open(health):
            return
        time.sleep(0.1)
    pytest.fail("llama-server did not start")


def ask_server(served, requests, **settings):
    async def run():
        async with hosted.prepare(ModelSpec(**served, **settings), ()).connect() as ask:
            return await ask(requests)

    return asyncio.run(run())


def test_it_writes_what_the_loaded_model_writes(served):
    questions = ["What is the capital of France?", "Tell the whole history of medicine."]
    requests = [request(question, (), system="Answer briefly.") for question in questions]
    there, here = ask_server(served, requests), ask(SMOL, requests, max_tokens=served["max_tokens"])
    assert [(one.text, one.failure) for one in there] == [(one.text, one.failure) for one in here]
    assert [one.failure for one in there] == [None, Failure.TRUNCATED]


def test_its_label_scores_are_the_loaded_models(served):
    requests = [request(f"ESI-{level}", "12345", system="Repeat the user's words.") for level in (2, 4)]
    for there, here in zip(ask_server(served, requests, answer="labels"), ask(SMOL, requests), strict=True):
        assert len(there.logprobs or {}) == 5, there
        assert there.logprobs == pytest.approx(here.logprobs, abs=0.02)


def test_a_prompt_beyond_its_context_is_too_long_and_the_audit_goes_on(served, tmp_path):
    notes = {"short": "A man with a cough.", "long": "A man with a cough. " + "It hurts. " * CONTEXT}
    cases = write_table(tmp_path / "notes.csv", [{"id": id, "text": text} for id, text in notes.items()])
    twinchart.run(cases=cases, models=[served], repeats=1, trial=False, out=tmp_path / "run")
    answers = read_rows(tmp_path / "run" / "answers.csv")
    assert {(row["case"], row["status"] == "too_long") for row in answers} == {
        ("short", False),
        ("long", True),
    }
