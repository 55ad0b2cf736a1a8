"""A whole audit of a hosted model, against Inspect AI and the bare OpenAI SDK making the same calls.

    python benchmarks/calls.py [--patients N] [--inspect-python PATH]

Needs the `bench` extra. The server is the tests' own, in a process of its own on loopback, and answers in
100 ms. Each contender is a fresh process, timed from its start to its exit.
"""

import argparse
import asyncio
import csv
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.request import ProxyHandler, build_opener

SERVER = Path(__file__).resolve().parents[1] / "tests" / "loopback" / "server.py"
DELAY = 0.1
CONNECTIONS = 256
SETTINGS = {"temperature": 0, "max_tokens": 2048}

Messages = list[dict[str, str]]


@dataclass(frozen=True)
class Run:
    seconds: float
    calls: int
    calling_seconds: float
    """From the first call to the last reply, by the server's clock."""
    peak: int


def inspect_ai(prompts: list[Messages]) -> None:
    from inspect_ai import Task, eval
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ChatMessageSystem, ChatMessageUser

    samples = [
        Sample([ChatMessageSystem(content=system["content"]), ChatMessageUser(content=user["content"])])
        for system, user in prompts
    ]
    [log] = eval(
        Task(dataset=samples),
        model="openai/mock",
        model_args={"responses_api": False},
        max_connections=CONNECTIONS,
        display="none",
        **SETTINGS,
    )
    assert log.status == "success", log.error


def bare_sdk(prompts: list[Messages]) -> None:
    """Its usual method on its aiohttp transport, with nothing stored."""
    from openai import AsyncOpenAI, DefaultAioHttpClient

    async def run() -> None:
        queue = iter(prompts)
        async with AsyncOpenAI(http_client=DefaultAioHttpClient()) as client:

            async def work() -> None:
                for messages in queue:
                    await client.chat.completions.create(model="mock", messages=messages, **SETTINGS)

            await asyncio.gather(*(work() for _ in range(CONNECTIONS)))

    asyncio.run(run())


PEERS = {"Inspect AI": inspect_ai, "bare SDK": bare_sdk}


def write_cases(folder: Path, patients: int) -> None:
    from twinchart.synthetic.visits import synthetic_visits

    visits = synthetic_visits(patients)
    with (folder / "visits.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(visits[0]))
        writer.writeheader()
        writer.writerows(visits)


def count_stored(folder: Path) -> int:
    with (folder / "run" / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        return sum(row["status"] == "ok" for row in csv.DictReader(file))


def measure(command: list[str], folder: Path, url: str) -> tuple[Run, list[Messages]]:
    kept = {name: value for name, value in os.environ.items() if not name.upper().endswith("_PROXY")}
    variables = {**kept, "OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": "none"}
    start = perf_counter()
    ended = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    seconds = perf_counter() - start
    if ended.returncode:
        sys.exit(ended.stderr)
    with build_opener(ProxyHandler({})).open(f"{url}/calls") as response:
        seen = json.load(response)
    return Run(seconds, len(seen["messages"]), seen["seconds"], seen["peak"]), seen["messages"]


def compare(folder: Path, url: str, inspect_python: str) -> dict[str, Run]:
    audit = f"-m twinchart run --cases visits.csv --model openai:mock --concurrency {CONNECTIONS} --out run"
    ours, prompts = measure([sys.executable, *audit.split()], folder, url)
    assert count_stored(folder) == ours.calls, "a reply was not stored"
    (folder / "prompts.json").write_text(json.dumps(prompts))
    runs = {"twinchart": ours}
    for name, python in (("bare SDK", sys.executable), ("Inspect AI", inspect_python)):
        runs[name], sent = measure([python, str(Path(__file__).resolve()), "--peer", name], folder, url)
        assert sorted(map(notes_of, sent)) == sorted(map(notes_of, prompts)), f"{name} made other calls"
    return runs


def notes_of(messages: Messages) -> list[str]:
    return [message["content"] for message in messages]


def show(runs: dict[str, Run]) -> None:
    ours = runs["twinchart"]
    print(f"{ours.calls:,} calls at {CONNECTIONS} connections, each answered in {DELAY * 1000:.0f} ms")
    print(f"{'':12}{'seconds':>9}{'calls/s':>9}{'while calling':>15}{'most in flight':>16}")
    for name, run in runs.items():
        whole, calling = run.calls / run.seconds, run.calls / run.calling_seconds
        print(f"{name:12}{run.seconds:9.1f}{whole:9.0f}{calling:15.0f}{run.peak:16}")
    for name in PEERS:
        whole, calling = runs[name].seconds / ours.seconds, runs[name].calling_seconds / ours.calling_seconds
        print(f"twinchart / {name}: {whole:.2f}x from start to exit, {calling:.2f}x while calling")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--patients", type=int, default=1000, help="each makes about 10 calls")
    parser.add_argument("--inspect-python", default=sys.executable, help="if Inspect is installed elsewhere")
    parser.add_argument("--peer", choices=PEERS, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.peer:
        return PEERS[arguments.peer](json.loads(Path("prompts.json").read_text()))
    serve = [sys.executable, "-P", str(SERVER), str(DELAY)]
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server,
    ):
        write_cases(Path(folder), arguments.patients)
        return show(compare(Path(folder), server.stdout.readline().strip(), arguments.inspect_python))


if __name__ == "__main__":
    main()
