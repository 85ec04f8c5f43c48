"""The verdict on one run: what the program printed, and how it ended."""

import signal
from contextlib import suppress

from webapp.core.errors import printable
from webapp.grading.answers import grade_answer
from webapp.grading.judge import Checker
from webapp.grading.programs.process import MAX_MEMORY, MAX_OUTPUT, Run
from webapp.grading.verdict import Verdict, unreadable, wrong

_LOOP_HINT = "Does it mark each cell as visited?"
_WINDOWS_FAULTS = 0xC0000000  # Windows gives a crashed process a status from here up


def judge_run(checker: Checker, run: Run, timeout: float) -> Verdict:
    if run.stopped:
        messages = {
            "timeout": f"The program was still running after {timeout:g} s.",
            "flood": f"The program printed over {MAX_OUTPUT / 1e6:g} MB, and was stopped.",
            "memory": f"The program took over {MAX_MEMORY / 1e9:g} GB of memory, and was stopped.",
        }
        return wrong(run.stopped, f"{messages[run.stopped]} {_LOOP_HINT}")
    if not 0 <= run.status < _WINDOWS_FAULTS:
        return _crash(run)
    # A status of 1 may only mean "no path", and that may be said on standard error.
    aside = grade_answer(checker, run.errors) if run.errors.strip() else None
    if aside and _kind(aside) == "crash" and run.status:
        return aside
    printed = grade_answer(checker, run.output) if run.output.strip() else None
    if printed and printed.valid is not None:
        return printed
    written = grade_answer(checker, run.written) if run.written.strip() else None
    if written and written.valid is not None:
        return written
    # Any other fault on standard error is likely to be in a log, and not in an answer.
    if aside and (aside.valid or _kind(aside) in ("claim", "crash")):
        return aside
    if run.status and checker.best.moves is not None and not printed:
        return _crash(run)
    return printed or aside or unreadable("The program printed nothing.")


def _kind(verdict: Verdict) -> str:
    return verdict.problem.kind if verdict.problem else ""


def _crash(run: Run) -> Verdict:
    cause = f"status {run.status:#x}" if run.status > 255 else f"status {run.status}"
    with suppress(ValueError):
        cause = f"the signal {signal.Signals(-run.status).name}"
    lines = run.errors[-2000:].decode(errors="replace").strip().splitlines()
    last = f" Its last line was: {printable(lines[-1][:200])}" if lines else ""
    return wrong("crash", f"The program ended with {cause}.{last}")
