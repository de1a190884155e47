"""The spec and its browser, served with nothing from another host."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, send_from_directory

from .replies import encode, with_etag
from .spec import Api

_SWAGGER_UI = Path(str(files("flask_swagger_ui") / "dist"))
_OWN = Path(__file__).with_name("docs_page")
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


def register_docs(app: Flask, api: Api) -> None:
    @cache
    def encoded_spec() -> bytes:
        return encode(api.document())

    @app.get("/openapi.json")
    def spec() -> Response:
        return with_etag(Response(encoded_spec(), content_type="application/json"))

    @app.get("/docs")
    def docs_page() -> Response:
        response = _file(_OWN, "index.html")
        response.headers["Content-Security-Policy"] = _POLICY
        return response

    @app.get("/docs/<name>")
    def docs_asset(name: str) -> Response:
        return _file(_OWN if name == "start.js" else _SWAGGER_UI, name)


def _file(folder: Path, name: str) -> Response:
    response = send_from_directory(folder, name, conditional=False, etag=False)
    response.direct_passthrough = False
    return with_etag(response)
