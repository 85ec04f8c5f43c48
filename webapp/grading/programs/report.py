"""What testing a program found, in words, as JSON, and for Gradescope."""

from collections import Counter
from dataclasses import dataclass

from webapp.core.errors import counted, printable
from webapp.core.maze import named
from webapp.formats.tokens import whole_token
from webapp.formats.write.results import Json
from webapp.grading.classes.links import answer_link, pack
from webapp.grading.programs.tester import Tester, Trial
from webapp.grading.reports import problem_json

_SHOWN_LINES, _SHOWN_COLUMNS = 12, 100


def title(trial: Trial) -> str:
    return f"{trial.case.name}, {trial.case.maze.rows} × {trial.case.maze.cols}"


def fault(trial: Trial) -> str:
    verdict = trial.verdict
    if verdict.problem is None:
        return f"{verdict.headline}."
    return (
        verdict.problem.message
        if verdict.valid is False
        else f"{verdict.headline}. {verdict.problem.message}"
    )


@dataclass(frozen=True)
class Report:
    tester: Tester
    smallest: Trial | None
    site: str  # where links lead

    @property
    def counts(self) -> dict[str, int]:
        marks = Counter(trial.verdict.valid for trial in self.tester.trials)
        skipped = len(self.tester.cases) - marks.total()
        return {
            "passed": marks[True],
            "failed": marks[False],
            "undecided": marks[None],
            "skipped": skipped,
        }

    @property
    def summary(self) -> str:
        passed, failed, undecided, skipped = self.counts.values()
        parts = [f"Passed {passed} of {counted(len(self.tester.cases), 'maze')}"]
        parts += [f"{failed} failed"] * bool(failed)
        parts += [f"{undecided} could not be judged"] * bool(undecided)
        parts += [f"{skipped} not run, after a hang"] * bool(skipped)
        return f"{'; '.join(parts)} (seed {self.tester.seed})."

    def _url(self, trial: Trial) -> str | None:
        """The maze with the program's answer on it or, if that is too long, the maze alone."""
        if (token := whole_token(trial.case.maze)) is None:
            return None
        link, diagonal = f"{self.site}/m/{token}", self.tester.search.diagonal
        return answer_link(link, pack(trial.verdict), trial.verdict, diagonal) or link

    def text(self) -> str:
        if (trial := self.smallest) is None:
            return self.summary + "\n"
        maze = trial.case.maze
        which = (
            "smallest maze found that fails" if trial.verdict.valid is False else "first of those"
        )
        ends = f"from {named(maze.require_start())} to {named(maze.goals[0])}"
        paragraphs = [
            self.summary,
            f"The {which} is {maze.rows} × {maze.cols}, {ends}:",
            trial.text.replace("\r", "").rstrip("\n"),
            _excerpt(trial.run.output + trial.run.errors),
            "\n".join(filter(None, [fault(trial), trial.verdict.reading, self._url(trial)])),
        ]
        return "\n\n".join(filter(None, paragraphs)) + "\n"

    def json(self) -> Json:
        smallest = self.smallest and {
            "maze": self.smallest.text,
            "verdict": self.smallest.verdict.outcome,
            "problem": problem_json(self.smallest.verdict.problem),
            "url": self._url(self.smallest),
        }
        return {**self.counts, "seed": self.tester.seed, "smallest": smallest}

    def gradescope(self) -> Json:
        """A point for each maze."""
        tests = [
            {
                "name": f"Maze {number}: {title(trial)}"
                + " (not judged)" * (trial.verdict.valid is None),
                "score": int(bool(trial.verdict.valid)),
                "max_score": 1,
                "output": fault(trial),
            }
            for number, trial in enumerate(self.tester.trials, 1)
        ]
        return {"output": self.text(), "tests": tests}


def _excerpt(printed: bytes) -> str:
    """The end of what a program printed, safe for a terminal."""
    lines = printed[-10_000:].decode(errors="replace").expandtabs().rstrip().splitlines()
    shown = [
        f"  {printable(line[:_SHOWN_COLUMNS])}{'…' * (len(line) > _SHOWN_COLUMNS)}"
        for line in lines
    ]
    cut = ["  …"] * (len(shown) > _SHOWN_LINES)
    return "\n".join(["The program printed:", *cut, *shown[-_SHOWN_LINES:]]) if shown else ""
