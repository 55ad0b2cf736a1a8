"""The one way out to the network, under the SDKs and `http:` models alike.

Hosts are checked here, at every hop. Keys are added here too, so that the SDKs never hold one.
"""

import asyncio
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

import aiohttp
import httpx2
from yarl import URL

from twinchart.errors import TwinchartError
from twinchart.models.hosted.endpoint import Endpoint
from twinchart.models.hosted.hosts import (
    find_proxy,
    host_of,
    how_to_allow,
    is_loopback,
    may_receive,
    origin_of,
)
from twinchart.models.hosted.response import Response, StatusError
from twinchart.models.hosted.sign_in import REMEDIES, Sign, signer
from twinchart.models.model import RetryableError

_CONNECT_SECONDS = 10
_MOST_REDIRECTS = 5
_SET_HERE = {"host", "authorization", "x-api-key", "accept-encoding", "content-length", "transfer-encoding"}
_FOR_ANY_HOST = ("accept", "content-type", "anthropic-version")


class GuardedTransport(httpx2.AsyncBaseTransport):
    """Gives a 2xx response, or raises StatusError, RetryableError or TwinchartError."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._home = origin_of(endpoint.url)
        self._proxy = cache(lambda origin: find_proxy(origin, endpoint.allowed_hosts))
        self._sign: Sign | None = None
        self._signing = asyncio.Lock()  # so that one call renews a token for all
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=_trusted(endpoint)),  # the runner bounds the calls
            timeout=aiohttp.ClientTimeout(total=endpoint.timeout, connect=_CONNECT_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        url = URL(str(request.url), encoded=True).extend_query(self._endpoint.query)
        body = await request.aread()
        headers = {name: value for name, value in request.headers.items() if name not in _SET_HERE}
        if not self._endpoint.is_makers:  # the SDKs add the account's ids, and other headers, from variables
            headers = {name: headers[name] for name in (*_FOR_ANY_HOST, "user-agent") if name in headers}
        for _ in range(_MOST_REDIRECTS + 1):
            response, content = await self._send(request.method, url, headers, body)
            if 200 <= response.status < 300:
                kind = {"content-type": response.content_type}
                return httpx2.Response(response.status, headers=kind, content=content)
            if not 300 <= response.status < 400:
                raise StatusError(
                    Response(response.status, content.decode(errors="replace"), response.headers)
                )
            url = self._redirected(request.method, url, body, response)
        raise self._stop(f"{self._endpoint.host} redirects without end. Check the model's URL.")

    async def aclose(self) -> None:
        await self._session.close()

    async def _send(
        self, method: str, url: URL, headers: dict[str, str], body: bytes
    ) -> tuple[aiohttp.ClientResponse, bytes]:
        if not may_receive(url, self._endpoint.allowed_hosts):
            raise self._stop(
                f"a call was redirected to {host_of(url)}, and was not sent. {how_to_allow(url)}"
            )
        if origin_of(url) == self._home:
            headers = {**headers, **self._endpoint.headers, **await self._signed(method, url, body)}
        else:
            headers = {name: headers[name] for name in _FOR_ANY_HOST if name in headers}
        proxy = self._proxy(url.origin())
        with self._explained(url, proxy):
            async with self._session.request(
                method, url, headers=headers, data=body or None, proxy=proxy, allow_redirects=False
            ) as response:
                return response, await response.read()

    async def _signed(self, method: str, url: URL, body: bytes) -> Mapping[str, str]:
        endpoint = self._endpoint
        if not (endpoint.cloud and endpoint.signs_in):
            return {}
        try:
            async with self._signing:
                self._sign = self._sign or await asyncio.to_thread(signer, endpoint.cloud, endpoint.url)
                signed = await asyncio.to_thread(self._sign, method, url, body)
        except TwinchartError:
            raise
        except Exception as error:  # its message can quote a credential
            raise self._stop(
                f"could not sign in ({type(error).__name__}). {REMEDIES[endpoint.cloud]} "
                "The same command resumes the run."
            ) from None
        headers = {name.lower(): value for name, value in signed.items()}
        scheme, _, bearer = headers["authorization"].partition(" ")
        if token := bearer if scheme == "Bearer" else headers.get("x-amz-security-token"):
            endpoint.secrets.add(token)
        return headers

    def _redirected(self, method: str, url: URL, body: bytes, response: aiohttp.ClientResponse) -> URL:
        try:
            target = url.join(URL(response.headers["location"])).with_user(None)
        except (KeyError, ValueError):
            target = URL()
        if target.scheme not in ("http", "https") or not target.raw_host:
            problem = "to no usable URL"
        elif not may_receive(target, self._endpoint.allowed_hosts):
            return target  # refused where every call is checked
        elif method != "GET" and response.status not in (307, 308):
            problem = f"with HTTP {response.status}, as to a login page or a new address"
        elif url.scheme == "https" and target.scheme == "http" and not is_loopback(target):
            problem = "from https to plain http"
        elif origin_of(target) != self._home and self._holds_secret(target, body):
            problem = f"to {host_of(target)} with a key in the URL or the body"
        else:
            return target
        raise self._stop(f"{host_of(url)} redirects {problem}. Give the model the URL that answers directly.")

    def _holds_secret(self, url: URL, body: bytes) -> bool:
        shown = " ".join([url.path, *url.query.values(), body.decode(errors="replace")])
        return self._endpoint.redact(shown) != shown

    @contextmanager
    def _explained(self, url: URL, proxy: URL | None) -> Iterator[None]:
        """aiohttp's own messages hold URLs and headers, so none is passed on."""
        where = f"{url.host_port_subcomponent}{f' through the proxy {host_of(proxy)}' if proxy else ''}"
        try:
            yield
        except aiohttp.ClientConnectorCertificateError:
            raise self._stop(
                f"the certificate of {where} is not trusted, has expired or names another host. If your "
                "network has its own authority, give the model its PEM file as `ca_file`."
            ) from None
        except aiohttp.ClientSSLError:
            raise self._stop(f"{where} does not speak TLS. Check the URL's scheme and port.") from None
        except aiohttp.ClientHttpProxyError as error:
            remedy = (
                f"{self._endpoint.title}: cannot reach {where} (HTTP {error.status}). Check that the proxy "
                "allows this host, and that HTTPS_PROXY holds any login, as http://USER:PASSWORD@HOST:PORT."
            )
            raise RetryableError(f"the proxy answered HTTP {error.status}", remedy=remedy) from None
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            remedy = (
                f"{self._endpoint.title}: cannot reach {where}. Check the URL, that the server is running, "
                "and HTTPS_PROXY if your network needs one."
            )
            raise RetryableError("no connection", remedy=remedy) from None
        except TimeoutError:
            raise RetryableError(f"no reply within the `timeout` of {self._endpoint.timeout:g} s") from None
        except (aiohttp.ClientError, OSError):
            raise RetryableError("the connection was dropped") from None

    def _stop(self, problem: str) -> TwinchartError:
        return TwinchartError(self._endpoint.redact(f"{self._endpoint.title}: {problem}"))


@contextmanager
def unwrapped() -> Iterator[None]:
    """Raise the transport's own error, which an SDK wraps in one that holds the request."""
    try:
        yield
    except Exception as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, StatusError | RetryableError | TwinchartError):
            cause = cause.__cause__
        raise (cause or RetryableError(f"an unreadable response ({type(error).__name__})")) from None


def _trusted(endpoint: Endpoint) -> ssl.SSLContext:
    """The system's authorities, or those of SSL_CERT_FILE, and those of the plan."""
    context = httpx2.create_ssl_context()
    if endpoint.ca_file:
        context.load_verify_locations(endpoint.ca_file)
    return context
