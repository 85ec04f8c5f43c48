"""Checking answers within the server's limits."""

from webapp.core import Maze, Search
from webapp.grading.answers import check_answer_count
from webapp.grading.judge import Checker
from webapp.web.hosting.admission import admit


def checker_for(maze: Maze, search: Search, answers: int) -> Checker:
    check_answer_count(answers, maze)
    admit("check", maze.size)
    admit("answer", answers * max(maze.size, 5_000))
    return Checker(maze, search)
