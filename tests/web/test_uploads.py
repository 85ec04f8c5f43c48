"""Uploads that are to be graded stay in memory, within a bound."""

import tempfile

import pytest
from waitress.adjustments import Adjustments

from webapp.settings import MB, Settings
from webapp.web.app import create_app
from webapp.web.hosting.connections import CrowdServer


@pytest.fixture
def no_disk(monkeypatch):
    def refuse(*_, **__):
        raise AssertionError("a temporary file was made")

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)


def receiving(megabytes):
    """A request to /api/check, of which so much has arrived."""
    request = CrowdServer.channel_class.parser_class(Adjustments(max_request_body_size=5 * MB))
    request.received(f"POST /api/check HTTP/1.1\r\nContent-Length: {4 * MB}\r\n\r\n".encode())
    for _ in range(megabytes):
        request.received(bytes(MB))
    return request


def test_uploads_share_a_bound_on_memory(no_disk):
    first, second = receiving(3), receiving(3)
    assert (first.error, second.error.code) == (None, 503)
    first.close()
    second.close()
    assert receiving(4).error is None


def test_a_large_answer_is_parsed_in_memory(no_disk, tmp_path):
    app = create_app(Settings(database_url=f"sqlite:///{tmp_path}/store.db"))
    answer = b"Loading the maze, please wait\n" * 30_000 + b"Path: RRD"
    part = b'--x\r\nContent-Disposition: form-data; name="%s"; filename="a.txt"\r\n\r\n%s\r\n'
    body = part % (b"maze", b"S00\n11E") + part % (b"answer", answer) + b"--x--\r\n"
    form = "multipart/form-data; boundary=x"
    assert app.test_client().post("/api/check", data=body, content_type=form).json["valid"]
