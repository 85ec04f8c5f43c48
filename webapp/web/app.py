"""The app factory."""

import mimetypes
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from flask import Flask
from flask_compress import Compress
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.core import MazeError
from webapp.grading.answers import MAX_ANSWERS
from webapp.settings import MB, Settings
from webapp.shipped import ROOT
from webapp.web import errors
from webapp.web.assets import static_version
from webapp.web.hosting import admission, guards
from webapp.web.hosting.uploads import InMemoryRequest
from webapp.web.hosting.warmup import warm_up_soon
from webapp.web.routes.answers import answers
from webapp.web.routes.api import api
from webapp.web.routes.downloads import downloads
from webapp.web.routes.editing import editing
from webapp.web.routes.files import files
from webapp.web.routes.grading import grading
from webapp.web.routes.pages import pages
from webapp.web.routes.panels import panels
from webapp.web.routes.pictures import pictures
from webapp.web.routes.sets import sets
from webapp.web.routes.sources import sources
from webapp.web.routes.text import text
from webapp.web.services import Services
from webapp.web.templating import furnish_templates

BLUEPRINTS = (
    pages,
    files,
    sources,
    editing,
    panels,
    pictures,
    text,
    downloads,
    answers,
    grading,
    sets,
    api,
)


def create_app(settings: Settings | None = None, exposed: bool = False) -> Flask:
    """`exposed` says that the server is bound beyond loopback, so any host name may be its own."""
    settings = settings or Settings.from_environment()
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise
    app = Flask(
        "webapp",
        template_folder=ROOT / "templates",
        static_folder=ROOT / "static",
        static_url_path=f"/static/{static_version()}",
    )
    app.request_class = InMemoryRequest
    app.extensions["maze"] = Services(settings)
    app.config.update(
        DEBUG=False,
        MAX_CONTENT_LENGTH=settings.max_bytes,
        MAX_FORM_MEMORY_SIZE=4 * MB,
        MAX_FORM_PARTS=MAX_ANSWERS + 200,
        COMPRESS_ALGORITHM=["zstd", "gzip"],
        COMPRESS_ALGORITHM_STREAMING=["zstd", "gzip"],
        COMPRESS_LEVEL=1,
        COMPRESS_ZSTD_LEVEL=1,
    )
    Compress(app)
    app.logger.addFilter(guards.hide_links)
    furnish_templates(app, settings)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    if not exposed:
        app.before_request(guards.refuse_foreign_hosts)
    app.before_request(admission.begin_request)
    app.before_request(guards.admit_body)
    app.after_request(guards.add_headers)
    app.teardown_request(admission.end_request)
    app.register_error_handler(MazeError, errors.explain_error)
    app.register_error_handler(HTTPException, errors.explain_http_error)
    _sit_behind_proxies(app, settings)
    if settings.warm_up:
        warm_up_soon()
    return app


def _sit_behind_proxies(app: Flask, settings: Settings) -> None:
    wsgi: WSGIApplication = app.wsgi_app
    if prefix := urlsplit(settings.public_url).path.rstrip("/"):
        wsgi = guards.under_prefix(wsgi, prefix)
    if settings.proxies:
        wsgi = ProxyFix(wsgi, x_for=settings.proxies)
    app.wsgi_app = wsgi  # type: ignore[method-assign, assignment]
