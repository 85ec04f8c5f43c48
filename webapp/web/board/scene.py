"""A scene: what the board says, and what it draws over the walls."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from webapp.core.maze import Cell, Cells, Mask
from webapp.web.state import PageState

NO_CELLS: Cells = np.empty((0, 2), np.int32)


@dataclass(frozen=True, eq=False)
class Scene:
    """templates/scenes/_<kind>.html writes the strip under the board, from `facts`."""

    kind: str
    state: PageState
    status: str
    headline: str
    moves: int | None = None
    path: Cells = field(default_factory=lambda: NO_CELLS)
    tints: dict[str, Mask] = field(default_factory=dict)
    crosses: Cells = field(default_factory=lambda: NO_CELLS)
    crosses_on_lattice: bool = False  # whether they mark thin walls, not cells
    current: Cell | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    step: int | None = None  # a scene that has steps is given the player
    last_step: int = 0
    # It shows something that its link does not hold. So the page redraws it by repeating the
    # request that made it, and takes no strokes on it.
    unlinked: bool = False
