"""The `maze` command, and the list of its subcommands."""

import io
import sys
from typing import Any

import click

from webapp.cli.check import check_command
from webapp.cli.failures import exit_on_failure
from webapp.cli.generate import generate_command
from webapp.cli.hosting import delete, serve
from webapp.cli.sets import set_command
from webapp.cli.solve import solve_command
from webapp.cli.test import test_command

COMMANDS = [serve, solve_command, check_command, test_command, generate_command, set_command, delete]


class MazeGroup(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        # On Windows click would expand every word, even a quoted --wall "*". See file_names.py.
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def invoke(self, context: click.Context) -> Any:
        # Left to click, Ctrl+C, a broken pipe and any EOFError would all exit 1, "not solved".
        with exit_on_failure(expected=(click.ClickException, click.exceptions.Exit)):
            return super().invoke(context)


@click.group(cls=MazeGroup, commands=COMMANDS)
@click.version_option(package_name="maze-solver")
def main() -> None:
    """Solve, check and make mazes.

    Exit status: 0 solved or right, 1 not solved or wrong, 2 bad input, 3 undecided,
    4 this program failed.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
