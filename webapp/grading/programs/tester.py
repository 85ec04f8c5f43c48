"""Running a program on a whole suite, and then on ever smaller mazes that it fails."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.core.maze import Maze
from webapp.core.search.solve import Search
from webapp.grading.judge import Checker
from webapp.grading.programs.command import Command
from webapp.grading.programs.judging import judge_run
from webapp.grading.programs.process import Run, run
from webapp.grading.programs.sample import Sample
from webapp.grading.programs.shrinking import shrunk
from webapp.grading.programs.suite import Case, Sketcher
from webapp.grading.verdict import Verdict

MAX_SHRINKING_RUNS, MAX_SHRINKING_SECONDS = 400, 20
_LEAST_PATIENCE = 0.5  # seconds


class Trial(NamedTuple):
    case: Case
    text: str  # the file that the program was given
    run: Run
    verdict: Verdict

    @property
    def hung(self) -> bool:
        return self.run.stopped in ("timeout", "memory")


class _OutOfEffortError(Exception):
    pass


@dataclass
class Tester:
    command: Command
    sample: Sample
    search: Search = field(default_factory=Search)
    require: str = ""
    seed: int = 0
    timeout: float = 5

    def __post_init__(self) -> None:
        self._sketcher = Sketcher(self.sample, self.search, self.seed)
        self.cases = self._sketcher.suite()
        self.trials: list[Trial] = []

    def _trial(self, case: Case, timeout: float) -> Trial:
        checker, text = Checker(case.maze, self.search, self.require), self.sample.text(case.maze)
        result = run(self.command, text, timeout)
        return Trial(case, text, result, judge_run(checker, result, timeout))

    def run_suite(self, to_the_end: bool = False) -> Iterator[Trial]:
        """After a hang the rest, which are larger, are not worth the wait."""
        for case in self.cases:
            self.trials.append(trial := self._trial(case, self.timeout))
            yield trial
            if trial.hung and not to_the_end:
                return

    def smallest_failure(self) -> Trial | None:
        """A wrong answer, shrunk; or else the first output that could not be judged."""
        failures = [trial for trial in self.trials if trial.verdict.valid is False]
        if not failures:
            return next((trial for trial in self.trials if not trial.verdict.valid), None)
        first = failures[0]
        finished = [trial.run.seconds for trial in self.trials if not trial.run.stopped]
        patience = min(self.timeout, max(_LEAST_PATIENCE, 5 * max(finished, default=1)))
        tried: dict[Maze, Trial] = {trial.case.maze: trial for trial in self.trials}
        deadline = time.monotonic() + MAX_SHRINKING_SECONDS

        def fails(case: Case) -> bool:
            if case.maze not in tried:
                if len(tried) > MAX_SHRINKING_RUNS or time.monotonic() > deadline:
                    raise _OutOfEffortError
                tried[case.maze] = self._trial(case, patience)
            trial = tried[case.maze]
            return trial.verdict.valid is False and (first.hung or not trial.hung)

        smallest = first
        with suppress(_OutOfEffortError):
            for case in shrunk(first.case, self.sample, self._sketcher, fails):
                smallest = tried[case.maze]
        if smallest is not first and smallest.hung and patience < self.timeout:
            # It may only have been slow.
            smallest = self._trial(smallest.case, min(self.timeout, round(3 * patience)))
        return smallest if smallest.verdict.valid is False else first
