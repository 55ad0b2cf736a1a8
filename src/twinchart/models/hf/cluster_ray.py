"""Start Ray on loopback, or join the cluster that the plan names, and let it contact nothing else."""

import logging
import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from twinchart.errors import InputError, TwinchartError

_ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # On any system, this keeps a node on loopback. Otherwise Ray finds its address by a socket to 8.8.8.8.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    # Under `uv run`, Ray would upload the working directory, and the cases in it.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    # By default its workers give way to every other program, and crawl on a busy machine.
    "RAY_worker_niceness": "0",
}
# Ray's other variables can name a cluster, a Redis server, a collector of events or code to run.
_HARMLESS = ("RAY_TMPDIR", "RAY_AUTH_", "RAY_USE_TLS", "RAY_TLS_")
_OBJECT_STORE_BYTES = 512 * 2**20
_SECONDS_TO_CONNECT = 10


@contextmanager
def ray_session(address: str | None) -> Iterator[None]:
    """On leaving, a cluster that was started here is stopped, and one that was joined runs on."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith("RAY_") or name.startswith(_HARMLESS)
    }
    with ExitStack() as undo:
        undo.enter_context(patch.dict(os.environ, kept | _ENVIRONMENT, clear=True))
        import ray
        from ray._private import node, ray_constants, worker

        if ray.is_initialized():
            if address != ray.get_runtime_context().gcs_address:
                raise InputError(
                    "This program is connected to a Ray cluster that the plan does not name. Set the model's "
                    f"`cluster.address` to {ray.get_runtime_context().gcs_address}, or call ray.shutdown()."
                )
            yield
            return
        # Ray reads these two as it is imported, which may have been earlier.
        for constant in ("ENABLE_RAY_CLUSTER", "RAY_ENABLE_UV_RUN_RUNTIME_ENV"):
            undo.enter_context(patch.object(ray_constants, constant, False))
        # With the dashboard and usage statistics both off, this server still asks three clouds' metadata
        # addresses where it is running. No setting prevents that, so it is never started.
        undo.enter_context(patch.object(node.Node, "start_api_server"))
        undo.enter_context(patch.object(worker, "print_to_stdstream"))  # standard output is for results
        if threading.current_thread() is threading.main_thread():  # Ray leaves a handler of its own
            undo.callback(signal.signal, signal.SIGTERM, signal.getsignal(signal.SIGTERM))
        undo.callback(ray.shutdown, wait_for_processes=True)
        options = _joining(address) if address else _starting()
        try:
            ray.init(logging_level=logging.CRITICAL, log_to_driver=False, **options)
        except Exception as error:  # Ray raises plain Exception too
            raise TwinchartError(_explain(address, error)) from error
        yield


def _starting() -> dict[str, Any]:
    return {
        "address": "local",
        "include_dashboard": False,
        "object_store_memory": _OBJECT_STORE_BYTES,
        "resources": {"TPU": 0},  # on finding one, Ray would ask Google's metadata address about it
    }


def _joining(address: str) -> dict[str, Any]:
    host, _, port = address.rpartition(":")
    try:
        socket.create_connection((host.strip("[]"), int(port)), _SECONDS_TO_CONNECT).close()
    except (OSError, OverflowError):  # Ray itself would go on trying for minutes
        raise TwinchartError(
            f"No Ray cluster answers at {address}. Check the model's `cluster.address`, or remove it to "
            "run the workers on this machine."
        ) from None
    return {"address": address}


def _explain(address: str | None, error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0].rstrip(". ") or type(error).__name__
    if address is None:
        return f"Ray did not start: {cause}. Without the model's `cluster`, the run goes on in one process."
    return (
        f"Cannot join the Ray cluster at {address}: {cause}. Run twinchart on one of its machines, with the "
        "cluster's token, and the same versions of Python and Ray."
    )
