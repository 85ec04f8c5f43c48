"""A student's solver, to be run as a program: `solver.py METHOD [BUG] [FILE]`.

`backtrack` and `dfs` are the two classroom programs. `bfs` reads the first one's files, and prints
a list of cells. With no file, it reads standard input.
"""

import sys

RIGHT, LEFT, DOWN, UP = (0, 1), (0, -1), (1, 0), (-1, 0)
ORDERS = {"backtrack": [RIGHT, LEFT, DOWN, UP], "dfs": [RIGHT, DOWN, LEFT, UP]}
BUGS = ("stack", "no-up", "no-left", "negative", "no-visited", "swapped", "recursive")


def read_two_openings(text):
    grid = [list(line) for line in text.split()]
    last_row, last_col = len(grid) - 1, len(grid[0]) - 1
    border = [(row, col) for col in range(last_col + 1) for row in (0, last_row)]
    border += [(row, col) for row in range(1, last_row) for col in (0, last_col)]
    start, goal = (cell for cell in border if grid[cell[0]][cell[1]] == "0")
    return grid, start, goal


def read_size_grid_and_start(text):
    rows, cols, *cells, start_row, start_col = text.split()
    rows, cols = int(rows), int(cols)
    assert len(cells) == rows * cols
    grid = [cells[row * cols : (row + 1) * cols] for row in range(rows)]
    return grid, (int(start_row), int(start_col)), divmod(cells.index("2"), cols)


def neighbours(grid, cell, order, bug):
    rows, cols = (len(grid[0]), len(grid)) if bug == "swapped" else (len(grid), len(grid[0]))
    for step in order:
        row, col = cell[0] + step[0], cell[1] + step[1]
        if step == {"no-up": UP, "no-left": LEFT}.get(bug):
            continue
        is_inside = row < rows and col < cols and (bug == "negative" or min(row, col) >= 0)
        if is_inside and grid[row][col] != "1":
            yield row, col


def backtrack(grid, start, goal, order, bug):
    path, seen = [start], {start}
    while path and path[-1] != goal:
        onward = [cell for cell in neighbours(grid, path[-1], order, bug) if cell not in seen]
        if onward:
            seen.add(onward[0])
            path.append(onward[0])
        else:
            path.pop()
    return path


def recursive(grid, cell, goal, seen):
    seen.add(cell)
    for near in neighbours(grid, cell, ORDERS["dfs"], "") if cell != goal else ():
        if near not in seen and (rest := recursive(grid, near, goal, seen)):
            return [cell, *rest]
    return [cell] * (cell == goal)


def breadth_first(grid, start, goal, bug):
    queue, seen = [(start, None)], [[False] * len(row) for row in grid]
    seen[start[0]][start[1]] = True
    while queue:
        cell, _ = trail = queue.pop(-1 if bug == "stack" else 0)
        if cell == goal:
            path = []
            while trail:
                cell, trail = trail
                path.append(cell)
            return path[::-1]
        for row, col in neighbours(grid, cell, ORDERS["dfs"], bug):
            if not seen[row][col] or bug == "no-visited":
                seen[row][col] = True
                queue.append(((row, col), trail))
    return []


def answer(text, method, bug=""):
    grid, start, goal = (read_size_grid_and_start if " " in text else read_two_openings)(text)
    if bug == "recursive":
        path = recursive(grid, start, goal, set())
    elif method == "bfs":
        path = breadth_first(grid, start, goal, bug)
    else:
        path = backtrack(grid, start, goal, ORDERS[method], bug)
    if not path:
        return "No path found."
    if method == "bfs":
        return f"Path: {path}"
    for row, col in path if method == "backtrack" else path[:-1]:
        grid[row][col] = " " if method == "backtrack" else "*"
    return "\n".join(map(" ".join, grid))


if __name__ == "__main__":
    method, *rest = sys.argv[1:]
    bug = rest.pop(0) if rest and rest[0] in BUGS else ""
    with open(rest[0]) if rest else sys.stdin as file:  # noqa: PTH123
        print(answer(file.read(), method, bug))
