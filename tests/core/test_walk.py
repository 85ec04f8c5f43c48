import numpy as np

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


def test_a_slide_stops_at_a_doorway_and_not_beside_a_thin_wall():
    walk = Walk(rooms_from("#########", "#       #", "##### ###", "#       #", "#########"))
    walk.slide("R")
    assert walk.at == (0, 2)


def test_a_finger_that_clips_a_corner_goes_the_way_that_is_clear():
    walk = Walk(rooms_from("#####", "#   #", "# # #", "# # #", "#####"))
    walk.follow(np.array([(1, 1)]))
    assert walk.moves == "RD"
