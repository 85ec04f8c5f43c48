"""Serving more browsers than the process has open files for.

Each browser keeps up to six connections open, idle. Waitress alone would stop accepting at its
limit, and leave newcomers waiting for minutes until those time out.
"""

import socket
import sys
import time
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer

from webapp.web.hosting.uploads import InMemoryChannel

MOST_CONNECTIONS = 1000
FILES_EACH = 2  # the socket, and a file that is being sent or that holds a large upload
OTHER_FILES = 48  # the database, modules being imported, the kernels' cache
LEAST_IDLE = 1.0  # seconds; a connection that has only just opened is about to be used


def affordable_connections() -> int:
    """Raise this process's limit on open files as far as is needed and allowed."""
    if sys.platform == "win32":
        return 400  # select() takes 512 there
    import resource

    wanted = MOST_CONNECTIONS * FILES_EACH + OTHER_FILES
    files, hard = (
        wanted if limit == resource.RLIM_INFINITY else min(limit, wanted)
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if files < hard:
        with suppress(ValueError, OSError):
            ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, ceiling))
            files = hard
    return max(4, (files - OTHER_FILES) // FILES_EACH)


class CrowdServer(TcpWSGIServer):
    """Stops keeping connections alive as it fills up, and when full closes the longest idle."""

    channel_class = InMemoryChannel
    active_channels: dict[int, HTTPChannel]  # type: ignore[assignment]  # its stubs are wrong

    def __init__(self, app: WSGIApplication, listener: socket.socket, **options: Any) -> None:
        self._capacity = affordable_connections()
        super().__init__(
            app,
            _sock=listener,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            sockets=[listener],
            connection_limit=sys.maxsize,  # `readable` keeps the limit, without a warning each time
            **options,
        )

    def add_task(self, task: Any) -> None:
        """Waitress calls this with the channel that has a request to answer."""
        if len(self.active_channels) > 0.75 * self._capacity:
            task.requests[0].headers["CONNECTION"] = "close"  # and the reply will say so
        super().add_task(task)

    def readable(self) -> bool:
        """Whether to accept another connection."""
        accepting = super().readable()
        if len(self.active_channels) < self._capacity:
            return accepting
        if idle := list(filter(_is_idle, self.active_channels.values())):
            min(idle, key=lambda channel: channel.last_activity).will_close = True
        return False


def _is_idle(channel: HTTPChannel) -> bool:
    in_use = channel.request or channel.requests or channel.total_outbufs_len
    return not in_use and time.time() - channel.last_activity > LEAST_IDLE
