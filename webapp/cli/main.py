"""The `maze` command, and the list of its subcommands."""

import io
import sys

import click

from webapp.cli.check import check_command
from webapp.cli.generate import generate_command
from webapp.cli.hosting import delete, serve
from webapp.cli.solve import solve_command

COMMANDS = [serve, solve_command, check_command, generate_command, delete]


@click.group(commands=COMMANDS)
@click.version_option(package_name="maze-solver")
def main() -> None:
    """Solve, check and make mazes.

    Exit status: 0 solved or right, 1 not solved or wrong, 2 bad input, 3 undecided.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
