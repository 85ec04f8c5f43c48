"""`maze serve`: the app under waitress."""

import ctypes
import errno
import logging
import platform
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from webapp.core import MazeError
from webapp.settings import MB, Settings
from webapp.web.app import create_app
from webapp.web.hosting.connections import CrowdServer
from webapp.web.hosting.network import is_loopback, network_roots, root_url

LIGHT_THREADS = 4
# M_ARENA_MAX, M_MMAP_THRESHOLD and M_TRIM_THRESHOLD, as malloc.h numbers them.
MALLOC_OPTIONS = {-8: 1, -3: 32 * MB, -1: 512 * MB}


def run(
    settings: Settings, host: str, port: int, open_browser: bool, announce: Callable[[str], None]
) -> None:
    _tune_for_mixed_jobs()
    listener = _listen(host, port)
    bound, port = listener.getsockname()[:2]
    try:
        app = create_app(settings, exposed=not is_loopback(bound))
    except MazeError:
        listener.close()
        raise
    app.extensions["maze"].bound = bound, port
    server = CrowdServer(
        app,
        listener,
        threads=settings.heavy_jobs + settings.heavy_queue + LIGHT_THREADS,
        asyncore_use_poll=True,
        recv_bytes=MB // 4,
        # Past the limit the app explains; only far past it is the connection simply dropped.
        max_request_body_size=2 * settings.max_bytes + MB,
        clear_untrusted_proxy_headers=not settings.proxies,
        ident="maze",
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    address = root_url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, host), port) + "/"
    announce(f"Maze Solver is at {address} (Ctrl+C stops it)")
    if roots := network_roots(bound, port):
        announce(f"Others on your network can open {'/ or '.join(roots)}/")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _tune_for_mixed_jobs() -> None:
    """Call this before any thread starts."""
    # An edit gives up the GIL dozens of times, and by default waits 5 ms for it each time
    # that a large job is running.
    sys.setswitchinterval(0.001)
    if platform.libc_ver()[0] == "glibc":
        # One heap, reused. By default each thread keeps the memory of its own largest job.
        for option, value in MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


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
