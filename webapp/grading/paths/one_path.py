"""Whether a set of cells can be walked as one path that visits each once.

This is the Hamiltonian path problem, so effort is bounded. Each cell needs two links (an end needs
one); forced links are made first, which settles corridors outright, and the rest are guessed in
reading order.
"""

from collections.abc import Sequence

MAX_THREADED_CELLS = 50_000
EFFORT = 400_000  # links made or ruled out


class _OutOfEffortError(Exception):
    pass


def thread(count: int, links: Sequence[tuple[int, int]], start: int, goal: int) -> list[int] | None:
    """The cells, numbered below `count`, in order: empty if there is none, None if undecided."""
    threader = _Threader(count, links, start, goal)
    try:
        return threader.walk(start, goal) if threader.search() else []
    except _OutOfEffortError:
        return None


class _Threader:
    def __init__(self, count: int, links: Sequence[tuple[int, int]], start: int, goal: int) -> None:
        self.links = links
        self.links_at: list[list[int]] = [[] for _ in range(count)]
        for link, pair in enumerate(links):
            for cell in pair:
                self.links_at[cell].append(link)
        self.undecided = [1] * len(links)
        self.used = [0] * len(links)
        self.wanted = [2] * count
        self.far_end = list(range(count))  # of the piece of path that a cell ends
        self.pieces = [count - 1]
        # With the ends joined behind the scenes, the path is the one loop that takes in every cell.
        self.wanted[start] = self.wanted[goal] = 1
        self.far_end[start], self.far_end[goal] = goal, start
        self.trail: list[tuple[list[int], int, int]] = []
        self.effort = EFFORT + len(links)

    def search(self) -> bool:
        todo: list[int]
        guesses: list[tuple[int, int]] = []
        consistent, link = self._settle(list(range(len(self.wanted)))), 0
        while True:
            if consistent:
                while link < len(self.links) and not self.undecided[link]:
                    link += 1
                if link == len(self.links):
                    return True
                guesses.append((link, len(self.trail)))
                consistent = self._decide(link, True, todo := []) and self._settle(todo)
            elif guesses:
                link, depth = guesses.pop()
                while len(self.trail) > depth:
                    values, index, old = self.trail.pop()
                    values[index] = old
                consistent = self._decide(link, False, todo := []) and self._settle(todo)
            else:
                return False

    def walk(self, start: int, goal: int) -> list[int]:
        """Follow the links that a successful search made."""
        path, came_by = [start], -1
        while (cell := path[-1]) != goal:
            came_by = next(n for n in self.links_at[cell] if self.used[n] and n != came_by)
            path.append(sum(self.links[came_by]) - cell)
        return path

    def _set(self, values: list[int], index: int, value: int) -> None:
        self.trail.append((values, index, values[index]))
        values[index] = value

    def _decide(self, link: int, used: bool, todo: list[int]) -> bool:
        self.effort -= 1
        if self.effort < 0:
            raise _OutOfEffortError
        first, second = self.links[link]
        self._set(self.undecided, link, 0)
        todo += (first, second)
        if not used:
            return True
        self._set(self.used, link, 1)
        head, tail = self.far_end[first], self.far_end[second]
        if not (self.wanted[first] and self.wanted[second]) or (
            head == second and self.pieces[0] > 1
        ):
            return False
        for cell in (first, second):
            self._set(self.wanted, cell, self.wanted[cell] - 1)
        self._set(self.far_end, head, tail)
        self._set(self.far_end, tail, head)
        self._set(self.pieces, 0, self.pieces[0] - 1)
        for shortcut in self.links_at[head]:
            if self.undecided[shortcut] and tail in self.links[shortcut] and self.pieces[0] > 1:
                self._decide(shortcut, False, todo)
        return True

    def _settle(self, todo: list[int]) -> bool:
        """Make every forced choice; false on a contradiction."""
        while todo:
            cell = todo.pop()
            spare = [link for link in self.links_at[cell] if self.undecided[link]]
            wanted = self.wanted[cell]
            if len(spare) < wanted:
                return False
            forced = spare and wanted in (0, len(spare))
            if forced and not self._decide(spare[0], bool(wanted), todo):
                return False
        return True
