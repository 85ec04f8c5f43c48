"""The `maze` command, and the list of its subcommands."""

import io
import sys
from collections import UserDict
from typing import Any

import click

from webapp.cli.failures import exit_on_failure
from webapp.cli.loading import load

COMMANDS = {
    "check": "webapp.cli.check:check_command",
    "delete": "webapp.cli.hosting:delete",
    "generate": "webapp.cli.generate:generate_command",
    "serve": "webapp.cli.hosting:serve",
    "set": "webapp.cli.sets:set_command",
    "solve": "webapp.cli.solve:solve_command",
    "test": "webapp.cli.test:test_command",
}


class LazyCommands(UserDict[str, Any]):
    """Each is imported only when it is wanted, so that none waits for the others' code."""

    def __getitem__(self, name: str) -> Any:
        return load(self.data[name])


class MazeGroup(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        # On Windows click would expand every word, even a quoted --wall "*". See file_names.py.
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def invoke(self, context: click.Context) -> Any:
        # Left to click, Ctrl+C, a broken pipe and any EOFError would all exit 1, "not solved".
        with exit_on_failure(expected=(click.ClickException, click.exceptions.Exit)):
            return super().invoke(context)


@click.group(cls=MazeGroup, commands=LazyCommands(COMMANDS))
@click.version_option(package_name="maze-solver")
def main() -> None:
    """Solve, check and make mazes.

    Exit status: 0 solved or right, 1 not solved or wrong, 2 bad input, 3 undecided,
    4 this program failed.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
