"""The Flask application."""

from flask import Flask, redirect

from ..usecases.service import Service
from .docs import register_docs
from .errors import register_error_handlers
from .headers import register_headers
from .routes import advice, batch, games, health, live, moves, players, reference
from .spec import Api


def create_app(service: Service) -> Flask:
    app = Flask("muggins", static_folder=None)
    app.extensions["muggins"] = service
    # Otherwise a doubled slash is answered with an HTML redirect.
    app.url_map.merge_slashes = False
    api = Api(
        app,
        [each.routes for each in (games, moves, live, batch, players, advice, reference, health)],
    )
    register_docs(app, api)
    app.add_url_rule("/", "home", lambda: redirect("docs"))
    register_error_handlers(app)
    register_headers(app, service.settings.cors_origins)
    return app
