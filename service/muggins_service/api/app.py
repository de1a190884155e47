"""The Flask application."""

from flask import Flask

from ..usecases.service import Service
from .errors import register_error_handlers
from .headers import register_headers
from .observing import register_observers
from .pages import register_pages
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
    register_pages(app, api)
    register_error_handlers(app)
    register_observers(app, service.settings)
    register_headers(app, service.settings.cors_origins)
    return app
