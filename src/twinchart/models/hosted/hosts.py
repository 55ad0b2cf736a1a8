"""Which hosts may be sent case text, and the way to them."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.request import getproxies, proxy_bypass

from yarl import URL

from twinchart.errors import InputError


def host_of(url: URL) -> str:
    return (url.raw_host or "").lower().rstrip(".")


def origin_of(url: URL) -> tuple[str, str, int | None]:
    return url.scheme, host_of(url), url.port


def read_host(entry: str) -> str:
    """An entry of `allow_hosts`, in the form that `host_of` gives."""
    try:
        host = host_of(URL.build(scheme="https", host=entry.strip("[]")))
    except ValueError:
        host = ""
    if not host or "*" in host:
        raise InputError(
            "An allowed host is one name or address, such as api.openai.com: no scheme, port, path or `*`."
        )
    return host


def is_loopback(url: URL) -> bool:
    """By the URL alone. A name that merely resolves to this machine could resolve elsewhere tomorrow."""
    try:
        return ip_address(url.raw_host or "").is_loopback
    except ValueError:
        return url.raw_host == "localhost"


def may_receive(url: URL, allowed: Collection[str]) -> bool:
    return is_loopback(url) or host_of(url) in allowed


def how_to_allow(url: URL) -> str:
    host = host_of(url)
    return (
        f"If {host} is approved for these cases, pass --allow-host {host}, "
        f"or add this line to the plan: allow_hosts: [{host}]"
    )


def system_proxy(url: URL) -> URL | None:
    """The proxy that the system or its variables set for `url`. A loopback call never takes one."""
    if is_loopback(url):
        return None
    proxies = getproxies()
    setting = proxies.get(url.scheme) or proxies.get("all")
    if not setting or proxy_bypass(url.host_port_subcomponent or ""):
        return None
    try:
        proxy = URL(setting if "://" in setting else f"http://{setting}")
    except ValueError:
        proxy = URL()
    if proxy.scheme not in ("http", "https") or not proxy.raw_host:
        raise InputError(
            f"The proxy for {host_of(url)} is not an HTTP proxy. Set {url.scheme.upper()}_PROXY to "
            "http://HOST:PORT, or list the host in NO_PROXY."
        )
    return proxy


def find_proxy(url: URL, allowed: Collection[str]) -> URL | None:
    """The system's proxy for `url`, which must be allowed if it could read the text."""
    proxy = system_proxy(url)
    # Under https the proxy carries a tunnel and sees no text.
    if proxy and url.scheme == "http" and not may_receive(proxy, allowed):
        raise InputError(
            f"Calls to {host_of(url)} are not encrypted, so the proxy {host_of(proxy)} would read case text. "
            f"Use https, or list {host_of(url)} in NO_PROXY. {how_to_allow(proxy)}"
        )
    return proxy
