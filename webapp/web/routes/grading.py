"""Verdicts on one answer or a whole class, for the API and for the page's table."""

from dataclasses import replace
from functools import cache

from flask import Blueprint, Response, render_template, request

from webapp.core import Maze, MazeError
from webapp.grading import reports
from webapp.grading.classes.files import File, Unpacker, is_zip
from webapp.grading.classes.grades import tally
from webapp.grading.classes.hand_ins import set_among_answers
from webapp.grading.classes.index import MazeSet, require_set
from webapp.grading.judge import Checker
from webapp.web.data_urls import data_url
from webapp.web.grading import admitted, posted_files, posted_rules
from webapp.web.routes.api import json_reply
from webapp.web.services import link_to, read_upload, services
from webapp.web.state import PageState, link_values

grading = Blueprint("grading", __name__)


@grading.post("/api/check")
def check_answers() -> Response:
    values = request.args.to_dict() | request.form.to_dict()
    mazes = posted_files("maze") or [
        File("", text.encode()) for text in request.form.getlist("maze")
    ]
    if not mazes or "answer" not in request.files:
        raise MazeError("Send two multipart files, named maze and answer.")
    rules, unpacker = posted_rules(values), Unpacker(services().settings.max_bytes)
    job = admitted(
        require_set(unpacker.flatten(mazes[:1]))
        if is_zip(mazes[0])
        else read_upload(mazes[0].data, rules.choices).maze,
        unpacker.flatten(posted_files("answer")),
        rules,
    )
    if values.get("format", "json") not in ("json", "csv"):
        raise MazeError("format is json or csv.")
    if values.get("format") == "csv":
        return Response(reports.grades_csv(job.grades()), mimetype="text/csv")
    return json_reply(reports.grades_json(job.grades(strict=True), job.is_one_answer))


@grading.post("/panel/grades")
def table() -> str:
    """Grade against the `set`, or a set that was dropped among the answers, or else the link."""
    unpacker = Unpacker(services().settings.max_bytes)
    files = unpacker.flatten(_page_files())
    against: Maze | MazeSet
    if "set" in request.files:
        against = require_set(unpacker.flatten(posted_files("set")))
    elif found := set_among_answers(files):
        against, files = found, found.others_in(files)
    else:
        against = PageState.from_form().complete_maze
    grades = admitted(against, files, posted_rules(link_values())).grades()

    @cache
    def token_of(checker: Checker) -> str:
        return link_to(checker.maze).token

    # The mark that tells Excel of UTF-8 is always there, since no script reads this copy.
    sheet = reports.grades_csv(grades).decode("utf-8-sig").encode("utf-8-sig")
    return render_template(
        "_grades.html",
        grades=grades,
        tally=tally(grades),
        standings=reports.STANDINGS,
        against=against,
        is_set=isinstance(against, MazeSet),
        token_of=token_of,
        csv=data_url("text/csv", sheet),
    )


def _page_files() -> list[File]:
    """`rounds` says in which go each was added. One from a folder has that in its name."""
    files, rounds = posted_files("answer"), request.form.get("rounds", "").split()
    if len(rounds) != len(files) or not all(n.isdecimal() and len(n) < 9 for n in rounds):
        rounds = ["0"] * len(files)
    return [
        replace(file, loose="/" not in file.path, round=int(number))
        for file, number in zip(files, rounds, strict=True)
    ]
