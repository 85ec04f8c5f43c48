from tests.helpers import rooms_from
from webapp.core.walk import Walk

ROOMS = rooms_from(
    "#######",
    "#     #",
    "### ###",
    "# #   #",
    "#######",
)


def test_a_thin_wall_stops_a_step():
    assert Walk(ROOMS, "DRDLR").moves == "RDR"


def test_moves_after_the_goal_are_ignored():
    walk = Walk(ROOMS, "RDRLL")
    assert (walk.moves, walk.arrived) == ("RDR", True)
