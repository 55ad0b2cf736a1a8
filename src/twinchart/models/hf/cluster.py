"""Copies of a local model on Ray workers, which take batches from one queue. The driver keeps the store."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from twinchart.console import notify
from twinchart.core import Reply, Request
from twinchart.errors import InputError, TwinchartError
from twinchart.models.hf.cluster_ray import ray_session
from twinchart.models.hf.cluster_worker import Worker
from twinchart.models.model import Ask
from twinchart.plan import ModelSpec

_SECONDS_TO_PLACE = 120
_MOST_DEATHS = 3
_RESUME = "The answers so far are stored: the same command resumes the run."


@asynccontextmanager
async def connect(spec: ModelSpec, seed: int, fingerprint: str) -> AsyncIterator[Ask]:
    assert spec.cluster
    with ray_session(spec.cluster.address):
        import ray

        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]  # type: ignore[no-untyped-call]
        share = share_out(nodes, spec.cluster.workers, spec.device)
        each = "a GPU" if share.gpus else f"{share.cores} core{'s' * (share.cores > 1)}"
        where = spec.cluster.address or "this machine"
        notify(f"{spec.title}: Ray workers at {where}: {spec.cluster.workers}, each with {each}.")
        pool = _Pool(_for_worker(spec, share), seed, fingerprint, share)
        supervisors = [asyncio.create_task(pool.supervise_worker()) for _ in range(spec.cluster.workers)]

        async def ask(requests: Sequence[Request]) -> Sequence[Reply]:
            replies = pool.submit(requests)
            done, _ = await asyncio.wait([replies, *supervisors], return_when=asyncio.FIRST_COMPLETED)
            return (replies if replies in done else done.pop()).result()  # a supervisor ends only by raising

        try:
            yield ask
        finally:
            for supervisor in supervisors:
                supervisor.cancel()
            await asyncio.gather(*supervisors, return_exceptions=True)


@dataclass(frozen=True)
class Share:
    cores: int
    gpus: int


def share_out(nodes: Sequence[Mapping[str, float]], workers: int, device: str | None) -> Share:
    """The most cores that every worker can have to itself on one machine, and a GPU where there are any."""
    gpus = int(any(node.get("GPU") for node in nodes) if device is None else device != "cpu")

    def room(cores: int) -> int:
        places = ((node.get("CPU", 0) // cores, node.get("GPU", 0)) for node in nodes)
        return int(sum(min(place) if gpus else place[0] for place in places))

    if room(1) < workers:
        need, remedy = ("a GPU", ", or set its `device` to cpu") if gpus else ("a core", "")
        raise InputError(
            f"Each worker needs {need} of its own, and there is room for {room(1)}, not {workers}. "
            f"Lower the number in the model's `cluster`{remedy}."
        )
    most = int(max(node.get("CPU", 0) for node in nodes))
    return Share(next(cores for cores in range(most, 0, -1) if room(cores) >= workers), gpus)


def _for_worker(spec: ModelSpec, share: Share) -> ModelSpec:
    """A worker has another working directory, and may see a GPU that is not its own."""
    folder = Path(spec.target).expanduser()
    target = folder.resolve() if folder.is_dir() else spec.target
    device = spec.device if share.gpus else "cpu"
    return spec.model_copy(update={"spec": f"hf:{target}", "cluster": None, "device": device})


@dataclass
class _QueuedBatch:
    requests: Sequence[Request]
    replies: asyncio.Future[Sequence[Reply]]
    deaths: int = 0


class _Pool:
    def __init__(self, spec: ModelSpec, seed: int, fingerprint: str, share: Share) -> None:
        import ray

        self._actor = ray.remote(num_cpus=share.cores, num_gpus=share.gpus)(Worker)
        self._model = (spec, seed, fingerprint, share.cores)
        self._jobs: asyncio.Queue[_QueuedBatch] = asyncio.Queue()
        self._placed: set[Any] = set()

    def submit(self, requests: Sequence[Request]) -> asyncio.Future[Sequence[Reply]]:
        job = _QueuedBatch(requests, asyncio.get_running_loop().create_future())
        self._jobs.put_nowait(job)
        return job.replies

    async def supervise_worker(self) -> Sequence[Reply]:
        """Serve the queue until cancelled, with a new worker whenever one dies."""
        import ray

        failed_starts = 0
        while failed_starts < _MOST_DEATHS:
            worker: Any = self._actor.remote()
            failed_starts += 1
            try:
                with suppress(ray.exceptions.RayError):
                    await self._start(worker)
                    failed_starts = 0
                    await self._serve(worker)
            finally:
                self._placed.discard(worker)
                ray.kill(worker)
            if failed_starts < _MOST_DEATHS:
                notify("A Ray worker died. Another takes its place, and any batch it had is asked again.")
        raise TwinchartError(
            f"A Ray worker died {_MOST_DEATHS} times while it started. Check that each machine has twinchart "
            f"installed, and the memory for a copy of the model in every worker. {_RESUME}"
        )

    async def _start(self, worker: Any) -> None:
        placing = asyncio.wrap_future(worker.pid.remote().future())
        try:
            while not (await asyncio.wait([placing], timeout=_SECONDS_TO_PLACE))[0]:
                if not self._placed:
                    raise TwinchartError(
                        f"The Ray cluster has had no room for a worker for {_SECONDS_TO_PLACE} seconds. Free "
                        f"its cores or GPUs, or bring back its lost machines. {_RESUME}"
                    )
                notify("A Ray worker is waiting for room on the cluster. The others go on.")
        finally:
            placing.cancel()
        placing.result()
        self._placed.add(worker)
        if fault := await worker.load.remote(*self._model):
            raise TwinchartError(f"A Ray worker cannot load the model. {fault}")

    async def _serve(self, worker: Any) -> None:
        from ray.exceptions import RayError

        while True:
            job = await self._jobs.get()
            began = False
            try:
                await worker.pid.remote()  # a worker that died while idle is no fault of this batch
                began = True
                job.replies.set_result(await worker.answer.remote(job.requests))
            except RayError:
                job.deaths += began
                if job.deaths >= _MOST_DEATHS:
                    raise TwinchartError(
                        f"{_MOST_DEATHS} Ray workers died on the same batch, perhaps for lack of memory. "
                        f"Lower the number in the model's `cluster`. {_RESUME}"
                    ) from None
                self._jobs.put_nowait(job)
                raise
