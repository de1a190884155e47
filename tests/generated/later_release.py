"""A relay that makes a service look like a later release, with fields and values of its own."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

_PASSED_ON = ("Authorization", "X-Api-Key")


def _grown(fields):
    """Every object gains a field, and one kind of event gets a new type."""
    renamed = {"type": "later"} if fields.get("type") == "dealt" else {}
    return fields | renamed | {"added_later": {"by": [2]}}


@contextmanager
def later_release(api):
    """Gives the relay's URL."""

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name: self.headers[name] for name in _PASSED_ON if name in self.headers}
            answer = api.send(self.command, self.path, headers=headers, content=sent)
            body, kind = answer.content, answer.headers["Content-Type"]
            if "json" in kind:
                body = json.dumps(json.loads(body, object_hook=_grown)).encode()
            self.send_response_only(answer.status_code)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = relay  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
