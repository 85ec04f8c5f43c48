"""An output as statements. Each reader takes its own kind, and leaves less for the next."""

from webapp.core.errors import TooLargeError
from webapp.formats.read.lines import check_extent
from webapp.grading.paths.ground import Ground
from webapp.grading.statements.cell_lists import take_cell_lists
from webapp.grading.statements.claims import claims_in, says_more
from webapp.grading.statements.colours import without_colours
from webapp.grading.statements.crashes import crash_in, is_source
from webapp.grading.statements.grids import GridReader
from webapp.grading.statements.move_lists import take_move_lists
from webapp.grading.statements.printout import Rest, tidied
from webapp.grading.statements.statement import Shown, Statements, Unmarked

MAX_BESIDE_GRIDS = 20_000_000  # characters


def statements_in(output: str, ground: Ground, with_grids: bool = True) -> Statements:
    """`output` may hold a terminal's colour codes."""
    check_extent(output.count("\n"))
    maze, text = ground.maze, tidied(without_colours(output))
    grids, unmarked, beside = list[Shown](), list[Unmarked](), Rest(text)
    if with_grids:
        grids, unmarked, beside = GridReader(ground).take(beside, output * ("\x1b" in output))
    if len(beside.text) > MAX_BESIDE_GRIDS:
        raise TooLargeError(
            f"An answer has at most {MAX_BESIDE_GRIDS:,} characters beside its grid."
        )
    cell_lists, rest = take_cell_lists(beside, maze)
    move_lists, rest = take_move_lists(rest, maze, ground.diagonal)
    return Statements(
        sorted([*grids, *cell_lists, *move_lists], key=lambda shown: shown.at),
        sorted(unmarked, key=lambda grid: grid.at),
        claims_in(rest),
        crash_in(beside.text),
        is_source(rest.text),
        says_more(rest.text),
    )
