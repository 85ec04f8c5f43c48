"""`maze serve`: the app under waitress."""

import errno
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from waitress.server import create_server

from webapp.core import MazeError
from webapp.settings import MB, Settings
from webapp.web.app import create_app
from webapp.web.guards import is_loopback

LIGHT_THREADS = 4


def run(
    settings: Settings, host: str, port: int, open_browser: bool, announce: Callable[[str], None]
) -> None:
    listener = _listen(host, port)
    bound, port = listener.getsockname()[:2]
    server = create_server(
        create_app(settings, exposed=not is_loopback(bound)),
        sockets=[listener],
        threads=settings.heavy_jobs + settings.heavy_queue + LIGHT_THREADS,
        connection_limit=1000 if sys.platform != "win32" else 400,  # select() takes 512 there
        asyncore_use_poll=True,
        recv_bytes=MB // 4,
        # Past the limit the app explains; only far past it is the connection simply dropped.
        max_request_body_size=2 * settings.max_bytes + MB,
        clear_untrusted_proxy_headers=not settings.proxies,
        ident="maze",
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    sys.setswitchinterval(
        0.001
    )  # a small edit should not wait 5 ms at each turn behind a large job
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
    announce(f"Maze Solver is at {address} (Ctrl+C stops it)")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise MazeError(
                f"Port {port} is already in use, perhaps by another copy of this app. "
                f"Stop that, or choose another: maze serve --port {port % 65535 + 1}"
            ) from None
        raise MazeError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
