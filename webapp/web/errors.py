"""Errors as each kind of client wants them: JSON, a notice for the page, or plain text."""

from flask import Response, jsonify, make_response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from webapp.core import MazeError, TooLargeError
from webapp.formats.write.results import error_json
from webapp.grading.answers import MAX_ANSWERS
from webapp.web.board.scenes import lost_scene
from webapp.web.replies import error_reply, from_htmx, page
from webapp.web.services import services


def explain_error(error: MazeError) -> Response:
    if from_htmx():
        response = error_reply(error, "_notice.html", "#notice")
    elif request.path.startswith("/api/") or request.blueprint in ("downloads", "pictures"):
        response = make_response(jsonify(error_json(error)), error.status)
    elif error.status in (400, 405, 500):
        response = Response(error.message + "\n", error.status, mimetype="text/plain")
    else:
        response = page(lost_scene(), error.status, error=error)
    if seconds := getattr(error, "retry_after", 0):
        response.headers["Retry-After"] = str(seconds)
    return response


def explain_http_error(failure: HTTPException) -> Response:
    if isinstance(failure, RequestEntityTooLarge):
        limit = services().settings.max_upload_mb
        return explain_error(
            TooLargeError(
                f"This request is past a limit: {limit:,} MB in all, {MAX_ANSWERS:,} files, "
                "or 4 MB in a text field."
            )
        )
    lost = "There is nothing at this address. Check that all of the link was copied."
    error = MazeError(lost if failure.code == 404 else failure.description or failure.name)
    error.status = failure.code or 500
    response = explain_error(error)
    response.headers.extend(header for header in failure.get_headers() if header[0] == "Allow")
    return response
