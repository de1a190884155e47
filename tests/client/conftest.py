import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from muggins_client import Client
from tests.support.api import unique


@pytest.fixture
def client(api):
    with Client(api.url) as client:
        yield client


@pytest.fixture
def account(api):
    """Makes a client with a key of its own, and a `name`."""
    clients = []

    def register(name, kind=None):
        clients.append(client := Client(api.url))
        client.name = unique(name)
        client.register(client.name, kind=kind)
        return client

    yield register
    for client in clients:
        client.close()


class Proxy(ThreadingHTTPServer):
    """Stands before the service. Each of its `mishaps` befalls one request.

    One is "lose the reply", "fall silent", or the status, headers and body to answer with in the
    service's place.
    """

    def __init__(self, api):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.api, self.mishaps, self.requests = api, [], []
        self.url = f"http://127.0.0.1:{self.server_port}"


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.headers, body))
        mishap = self.server.mishaps.pop(0) if self.server.mishaps else None
        if mishap == "fall silent":
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n: heartbeat\n\n")
            self.rfile.read()  # Until the client hangs up.
            return
        if isinstance(mishap, tuple):
            status, headers, content = mishap
        else:
            answer = self.server.api.http.request(
                self.command, self.path, content=body, headers=self.headers.items()
            )
            if mishap == "lose the reply":
                return
            status, headers, content = answer.status_code, {}, answer.content
        self.send_response_only(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = relay  # noqa: N815


@pytest.fixture
def proxy(api):
    with Proxy(api) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield proxy
        proxy.shutdown()
