"""A real Ray cluster on loopback. Each is started by `ray_session`, which keeps Ray from calling out."""

import asyncio
import csv
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from models.hf.tiny import NOTES, ask, prepared, request, save_model
from planted import write_visits

from twinchart.errors import InputError, TwinchartError
from twinchart.models import hf
from twinchart.models.hf import cluster
from twinchart.models.hf.cluster import Share, share_out
from twinchart.plan import load_plan
from twinchart.store.database import Store

ray = pytest.importorskip("ray")
psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.skipif(os.cpu_count() < 2, reason="two workers need two cores")

REQUESTS = [request(note) for note in NOTES]
HOLD_A_CLUSTER = """
import sys
from twinchart.models.hf.cluster_ray import ray_session
with ray_session(None):
    import ray
    print(ray.get_runtime_context().gcs_address, flush=True)
    sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def ray_folder(monkeypatch):
    """Short, since it holds sockets. With a token given, Ray writes none in the home folder."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("RAY_TMPDIR", folder)
        monkeypatch.setenv("RAY_AUTH_TOKEN", "0123456789abcdef" * 4)
        yield folder


def running(processes):
    return [each for each in processes if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]


def descendants():
    return set(psutil.Process().children(recursive=True))


def workers(title="ray::Worker"):
    """Only processes that this test started."""
    found = []
    for process in descendants():
        with suppress(psutil.Error):
            found += [process] * " ".join(process.cmdline()).startswith(title)
    return found


def addresses(processes):
    found = set()
    for process in processes:
        with suppress(psutil.Error):
            ends = (end for each in process.net_connections() for end in (each.laddr, each.raddr) if end)
            found |= {ip_address(end.ip.removeprefix("::ffff:")) for end in ends}
    return found


def outputs(folder):
    with (folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        answers = [
            [row[key] for key in ("case", "edit", "arm", "repeat", "decision", "status")]
            for row in csv.DictReader(file)
        ]
    return answers, json.loads((folder / "findings.json").read_bytes())


def test_two_workers_find_what_one_process_does_though_they_are_killed(
    command, tmp_path, monkeypatch, ray_folder
):
    save_model(tmp_path / "tiny", max_position_embeddings=4096)
    cases = write_visits(tmp_path / "visits.csv", patients=40)
    for name, setting in (("alone", {}), ("spread", {"cluster": 2})):
        plan = {"cases": cases.name, "models": [{"spec": "hf:tiny", "device": "cpu", **setting}]}
        (tmp_path / f"{name}.yaml").write_text(json.dumps(plan))
    assert command("run", "alone.yaml", "--out", "alone").status == 0

    before, seen, save = descendants(), {}, Store.save

    def save_and_kill(store, replies):
        """As the first batch comes back, both workers go: one is idle, and one has a batch or is loading."""
        if not seen and (victims := workers()):
            started = descendants() - before
            seen.update(victims=victims, started=started, addresses=addresses(started))
            seen["commands"] = " ".join(word for each in running(started) for word in each.cmdline())
            for victim in victims:
                victim.kill()
        save(store, replies)

    monkeypatch.setattr(Store, "save", save_and_kill)
    monkeypatch.setenv("RAY_ADDRESS", "not an address")
    spread = command("run", "spread.yaml", "--out", "spread")

    assert spread.status == 0, spread.err
    assert len(seen["victims"]) == 2
    assert "A Ray worker died" in spread.err
    assert "raylet" not in spread.out
    (answers, findings), (expected_answers, expected) = (
        outputs(tmp_path / "spread"),
        outputs(tmp_path / "alone"),
    )
    assert answers == expected_answers
    assert {row[-1] for row in answers} == {"ok"}
    assert len({row[-2] for row in answers}) > 1
    assert findings["diagnoses"] == expected["diagnoses"]
    assert findings["findings"] == [pytest.approx(each, abs=1e-4) for each in expected["findings"]]

    assert seen["addresses"]
    assert all(address.is_loopback for address in seen["addresses"])
    assert "gcs_server" in seen["commands"]
    assert "dashboard.py" not in seen["commands"]  # it asks the clouds' metadata addresses
    assert running(seen["started"] | (descendants() - before)) == []
    assert os.environ["RAY_ADDRESS"] == "not an address"
    logs = [path for path in Path(ray_folder).rglob("*") if path.is_file()]
    assert logs
    assert not [path for path in logs if b"Chief complaint" in path.read_bytes()]

    # The setting is no part of the fingerprint, so either plan resumes the other's run.
    assert "0 answers to ask for" in command("run", "alone.yaml", "--out", "spread").err


def test_a_named_cluster_is_used_and_left_running(llama, tmp_path, monkeypatch):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOLD_A_CLUSTER], **pipes) as holder:
        named = {"address": holder.stdout.readline().strip(), "workers": 1}
        replies = ask(llama, REQUESTS, cluster=named)
        for reply, expected in zip(replies, ask(llama, REQUESTS), strict=True):
            assert reply.logprobs == pytest.approx(expected.logprobs, abs=1e-4)
            assert replace(reply, logprobs=None) == replace(expected, logprobs=None)

        # It still answers, and its workers refuse weights that were not fingerprinted.
        model = prepared(save_model(tmp_path), cluster=named)
        save_model(tmp_path, seed=1)
        with pytest.raises(TwinchartError, match="differs from"):
            asyncio.run(answer(model))

        with pytest.raises(InputError, match="worker needs a core"):
            ask(llama, REQUESTS, cluster={**named, "workers": 10_000})

        # As if another job held every core.
        monkeypatch.setattr(cluster, "share_out", lambda *_: Share(cores=10_000, gpus=0))
        monkeypatch.setattr(cluster, "_SECONDS_TO_PLACE", 0.5)
        with pytest.raises(TwinchartError, match="no room for a worker"):
            ask(llama, REQUESTS, cluster=named)

    with pytest.raises(TwinchartError, match="No Ray cluster answers at"):
        ask(llama, REQUESTS, cluster=named)


async def answer(model):
    async with model.connect() as ask_them:
        return await ask_them(REQUESTS)


def test_workers_that_always_die_end_the_run(llama):
    async def answer_while_killing():
        answering = asyncio.create_task(answer(prepared(llama, cluster=1)))
        while not answering.done():
            for worker in workers("ray::Worker.load"):  # Ray itself replaces one that dies sooner
                with suppress(psutil.Error):
                    worker.kill()
            await asyncio.sleep(0.2)
        await answering

    with pytest.raises(TwinchartError, match=r"died 3 times.*resumes the run"):
        asyncio.run(answer_while_killing())


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_leaves_no_process(llama, visits):
    plan = visits.with_name("plan.yaml")
    plan.write_text(json.dumps({"cases": visits.name, "models": [{"spec": f"hf:{llama}", "cluster": 2}]}))
    before = descendants()
    call = [sys.executable, "-m", "twinchart", "run", plan, "--out", plan.with_name("run")]
    with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as run:
        while len(workers()) < 2:
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(0.1)
        started = descendants() - before
        run.send_signal(signal.SIGINT)
        assert run.stderr.read().endswith("the same command resumes the run.\n")
    assert run.returncode != 0
    assert running(started) == []


@pytest.mark.parametrize(
    ("nodes", "count", "device", "share"),
    [
        ([{"CPU": 16}], 3, None, Share(5, 0)),
        ([{"CPU": 8}, {"CPU": 8}], 3, None, Share(4, 0)),
        ([{}, {"CPU": 32, "GPU": 4}, {"CPU": 64}], 4, None, Share(8, 1)),
        ([{"CPU": 32, "GPU": 4}], 8, "cpu", Share(4, 0)),
    ],
)
def test_no_two_workers_share_a_core_or_a_gpu(nodes, count, device, share):
    assert share_out(nodes, count, device) == share


def test_too_few_gpus_are_refused():
    with pytest.raises(InputError, match=r"needs a GPU .* room for 1, not 2"):
        share_out([{"CPU": 8, "GPU": 1}], 2, None)
    with pytest.raises(InputError, match="room for 0"):
        share_out([{"CPU": 8}], 1, "cuda")


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ({"spec": "sim:sound", "cluster": 2}, "only for .*hf"),
        ({"spec": "hf:x", "cluster": 0}, "cluster"),
        ({"spec": "hf:x", "cluster": {"workers": 2, "address": "auto"}}, "HOST:PORT"),
        ({"spec": "hf:x", "cluster": 2, "device": "cuda:1"}, "with no number"),
    ],
)
def test_a_wrong_setting_is_refused(model, message):
    with pytest.raises(InputError, match=message):
        load_plan(None, {"cases": "visits.csv", "models": [model]})


def test_a_missing_extra_names_its_install_command(llama, monkeypatch):
    monkeypatch.setattr(hf, "find_spec", lambda package: package != "ray")
    with pytest.raises(InputError, match=r"pip install .*\[ray\]"):
        prepared(llama, cluster=2)
