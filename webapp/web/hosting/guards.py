"""What is checked before every request, and added to every reply."""

import logging
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, abort, request

from webapp.web.hosting.admission import admit
from webapp.web.hosting.network import hostname, is_loopback
from webapp.web.services import services

SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}


def refuse_foreign_hosts() -> None:
    """Stop another site from reaching a local server by pointing its own name at 127.0.0.1."""
    peer = request.environ.get("werkzeug.proxy_fix.orig", request.environ).get("REMOTE_ADDR")
    host, public = hostname(f"//{request.host}"), hostname(services().settings.public_url)
    if is_loopback(peer or "") and not is_loopback(host) and not (public and host == public):
        abort(400, "This server answers only to localhost. Behind a proxy, set MAZE_PUBLIC_URL.")


def admit_body() -> None:
    """Refuse or queue a large request before reading any of it."""
    length, settings = request.content_length, services().settings
    if (length or 0) > settings.max_bytes:
        raise settings.oversize
    unknown = length is None and "Transfer-Encoding" in request.headers
    admit("body", settings.max_bytes if unknown else length or 0)


def add_headers(response: Response) -> Response:
    response.headers.extend(SECURITY_HEADERS.items())
    if request.endpoint == "static" and response.status_code < 400:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    else:
        response.headers["Cache-Control"] = "no-cache"
    if request.path.startswith("/m/"):
        response.headers["X-Robots-Tag"] = "noindex"
    return response


def hide_links(record: logging.LogRecord) -> bool:
    """A logging filter. Flask logs the path of a request that fails, and a link is the maze."""
    record.msg, record.args = re.sub(r"/m/[\w-]+", "/m/…", record.getMessage()), ()
    return True


def under_prefix(app: WSGIApplication, prefix: str) -> WSGIApplication:
    """Serve under a path prefix, whether or not the proxy strips it."""

    def prefixed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{prefix}/"):
            environ["PATH_INFO"] = path.removeprefix(prefix) or "/"
        environ["SCRIPT_NAME"] = prefix
        return app(environ, start_response)

    return prefixed
