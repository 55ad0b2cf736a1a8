"""An HTTP proxy on loopback. Whatever host is asked for, it connects to that port of 127.0.0.1."""

import re
import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class _Relay(BaseRequestHandler):
    def handle(self):
        head = b""
        while b"\r\n\r\n" not in head and (more := self.request.recv(65536)):
            head += more
        self.server.seen.append(head)
        port = int(re.match(rb"\w+ \S*:(\d+)", head)[1])
        with socket.create_connection(("127.0.0.1", port)) as target, suppress(OSError):
            if head.startswith(b"CONNECT"):
                self.request.sendall(b"HTTP/1.1 200 Connection established\r\n\r\n")
            else:
                target.sendall(head)
            other = {self.request: target, target: self.request}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                self.server.seen.append(data)
                other[ready].sendall(data)


@contextmanager
def running_proxy():
    """Gives the proxy, with its `port`, and in `seen` every byte that passed through it."""
    with ThreadingTCPServer(("127.0.0.1", 0), _Relay) as proxy:
        proxy.daemon_threads = True
        proxy.seen, proxy.port = [], proxy.server_address[1]
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
