"""Who would get case text. Nothing here opens a connection or needs a key."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from yarl import URL

from twinchart.errors import InputError
from twinchart.models.hosted.endpoint import address
from twinchart.models.hosted.hosts import (
    find_proxy,
    host_of,
    how_to_allow,
    is_loopback,
    may_receive,
    read_host,
    system_proxy,
)
from twinchart.plan import HOSTED, ModelSpec, Plan


@dataclass(frozen=True)
class Destination:
    name: str
    role: str
    kind: Literal["host", "proxy", "cluster", "function", "sheet", "local"]
    host: str | None
    note: str
    allowed: bool = True
    """False where a run would be refused."""
    remedy: str | None = None


def of_model(spec: ModelSpec, role: str, plan: Plan) -> Iterator[Destination]:
    if spec.kind in HOSTED:
        yield from _hosts(spec, role, plan)
    elif spec.cluster:
        at = spec.cluster.address
        note = f"the machines of the Ray cluster at {at}" if at else "a Ray cluster started on this machine"
        yield Destination(spec.title, role, "cluster", at, note)
    elif spec.kind == "python":
        note = "your Python function, which can send it anywhere; twinchart cannot see where"
        yield Destination(spec.title, role, "function", None, note)
    elif spec.kind == "file":
        yield Destination(spec.title, role, "sheet", None, "whoever you give the exported sheet to")
    else:
        yield Destination(spec.title, role, "local", None, "it stays on this machine")


def of_raters(plan: Plan) -> Iterator[Destination]:
    for name in plan.raters.names if plan.raters else ():
        yield Destination(name, "rater", "sheet", None, "an exported sheet")


def _hosts(spec: ModelSpec, role: str, plan: Plan) -> Iterator[Destination]:
    url, named_by = address(spec)
    allowed = {*map(read_host, plan.allow_hosts), *([host_of(url)] if named_by == "plan" else [])}
    facts = [
        url.host_port_subcomponent or "",
        {"plan": "named in the plan", "default": "the maker's own API"}.get(named_by, f"from {named_by}"),
        *["on this machine"] * is_loopback(url),
        *["not encrypted"] * (url.scheme == "http" and not is_loopback(url)),
        *["as a batch, which is stored there until it is collected"] * spec.batch,
    ]
    proxy = system_proxy(url)
    if proxy and url.scheme == "https":
        facts.append(f"through the proxy {host_of(proxy)}, in a tunnel that it cannot read")
    remedy = None if may_receive(url, allowed) else how_to_allow(url)
    yield Destination(spec.title, role, "host", host_of(url), ", ".join(facts), not remedy, remedy)
    if proxy and url.scheme == "http":
        note, remedy = f"the proxy {host_of(proxy)}, which can read it", _refusal(url, allowed)
        yield Destination(spec.title, role, "proxy", host_of(proxy), note, not remedy, remedy)


def _refusal(url: URL, allowed: set[str]) -> str | None:
    try:
        find_proxy(url, allowed)
    except InputError as error:
        return str(error)
    return None
