"""The Flask application."""

from flask import Flask

from ..usecases.service import Service
from .errors import register_error_handlers
from .headers import with_common_headers
from .observing import observed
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
    # As WSGI middleware these cost a fraction of what Flask's hooks do.
    inner = with_common_headers(app.wsgi_app, service.settings.cors_origins)
    app.wsgi_app = observed(inner, service.settings)  # type: ignore[assignment]
    return app
