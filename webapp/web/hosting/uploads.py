"""Keeping students' work off the disk.

Waitress and Werkzeug each put a large upload in a temporary file. One that is to be graded stays in
memory instead, and all of those together get as much of it as the largest request may have.
"""

import io
from typing import IO, Any, ClassVar
from weakref import WeakSet

from flask import Request
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error

GRADING_PATHS = ("/api/check", "/panel/grades")


class InMemoryRequest(Request):
    def _get_file_stream(self, *args: Any, **options: Any) -> IO[bytes]:
        if self.path in GRADING_PATHS:
            return io.BytesIO()
        return super()._get_file_stream(*args, **options)


class _BusyError(Error):
    code, reason = 503, "Service Unavailable"


class _Parser(HTTPRequestParser):
    _held: ClassVar[WeakSet["_Parser"]] = WeakSet()  # only the server's main thread changes this
    _is_closed = False
    path: str  # set by `parse_header`

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None and self.path.endswith(GRADING_PATHS):
            self.body_rcv.buf.overflow = 2 * self.adj.max_request_body_size
            self._held.add(self)

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self in self._held and self.body_bytes_received > self.adj.inbuf_overflow:
            held = sum(other.body_bytes_received for other in self._held if not other._is_closed)
            if held > self.adj.max_request_body_size and not self.error:
                self.error, self.completed = _BusyError("The server is busy. Try again soon."), True
        return consumed

    def close(self) -> None:
        self._is_closed = True
        super().close()


class InMemoryChannel(HTTPChannel):
    parser_class = _Parser
