"""Pictures that need a closer look: smooth, compressed, photographed, or not square."""

import io
import json
import tomllib
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import ExifTags, Image, ImageDraw, ImageFont

from tests.helpers import SHARED
from tests.pictures import circular, grid_of, hexagonal, shot, square
from webapp.cli.main import main
from webapp.core import MazeError, solve
from webapp.formats import Choices, NeedsChoiceError, read_maze

PLAN = square()
PLAIN = shot(PLAN)


def read(picture, **choices):
    return read_maze(picture.file("JPEG", quality=85), Choices(**choices))


def pixels(reading):
    return reading.picture.pixels(solve(reading.maze).path)


def framed(picture):
    far = complex(*picture.image.size) - 30 - 30j
    corners = [30 + 30j, far.real + 30j, far, 30 + far.imag * 1j, 30 + 30j]
    return picture.penned(corners, "black", 3)


def on_graph_paper(picture):
    paper = picture
    for place in np.arange(0.2, 14) * picture.pitch:
        paper = paper.penned([place, place + 999j], "#b8d4ec", 1)
        paper = paper.penned([place * 1j, place * 1j + 999], "#b8d4ec", 1)
    return replace(picture, image=Image.fromarray(np.minimum(paper.image, picture.image)))


SQUARES = {
    "plain": lambda: PLAIN,
    "hairlines": lambda: shot(PLAN, pitch=12, wall=0.08),
    "blocks": lambda: shot(PLAN, wall=0.5),
    "captioned": lambda: PLAIN.captioned(),
    "framed": lambda: framed(PLAIN),
    "on graph paper": lambda: on_graph_paper(PLAIN),
    "light on dark": lambda: shot(PLAN, ink="#eee", paper="#123"),
    "blue on yellow": lambda: shot(PLAN, ink="#1030c0", paper="#ffe640"),
    "with a black dot in a room": lambda: PLAIN.dotted(3, "black"),
    "half solved in red": lambda: PLAIN.penned(PLAIN.plan.route[:12], "#d22"),
    "photographed": lambda: PLAIN.captioned().photographed(),
    "on a curled page": lambda: shot(PLAN, pitch=30).photographed(turn=-0.2, curl=0.07),
}


@pytest.mark.parametrize("kind", SQUARES)
def test_a_square_maze_becomes_its_exact_grid(kind):
    reading = read(picture := SQUARES[kind]())
    assert reading.maze.walls.tolist() == grid_of(PLAN).tolist()
    assert picture.is_solved_by(pixels(reading))


OTHER_SHAPES = {
    "hexagonal": lambda: shot(hexagonal()),
    "hexagonal, photographed": lambda: shot(hexagonal(seed=2)).captioned().photographed(),
    "L-shaped": lambda: shot(square(9, 9, without=[(r, c) for r in range(5) for c in range(4, 9)])),
}


@pytest.mark.parametrize("kind", OTHER_SHAPES)
def test_any_other_shape_is_traced_and_its_path_keeps_to_the_middle(kind):
    reading = read(picture := OTHER_SHAPES[kind]())
    assert reading.maze.style.notation == "traced"
    path = pixels(reading)
    assert picture.is_solved_by(path)
    corners = np.ravel(picture.plan.walls)
    gaps = np.abs(np.array(path) @ (1, 1j) - corners[:, None]).min(axis=0)
    assert np.percentile(gaps, 5) > 0.22 * picture.pitch


def test_walls_of_many_colours_are_all_walls():
    picture = shot(hexagonal(8, 14))
    for wall in picture.plan.walls:
        hue = round(360 * wall[0].real / picture.image.width)
        picture = picture.penned(wall, f"hsl({hue}, 90%, 40%)", 4)
    assert picture.is_solved_by(pixels(read(picture)))


def test_a_slanting_wall_is_never_lost_to_a_grid():
    room = PLAIN.plan.route[9]
    slash = [room + way * PLAIN.pitch * (0.5 + 0.5j) for way in (-1, 1)]
    crossed = PLAIN.penned(slash, "black", 3).penned([slash[0] + 24, slash[1] - 24], "black", 3)
    picture = read(crossed).picture
    assert picture.maze.missing_ends == ["goal"]
    with pytest.raises(MazeError, match="No way between the ends could be traced"):
        picture.require_ends()


def test_a_square_maze_with_no_way_through_has_no_path():
    before, opening = PLAIN.plan.route[7:9]
    half = (opening - before) * 1j
    blocked = PLAIN.penned([opening - half, opening + half], "black", 3)
    assert solve(read(blocked).maze).status == "no-path"


def test_glare_that_hides_walls_is_refused():
    with pytest.raises(MazeError, match="Glare"):
        read(shot(square(12, 12)).photographed(glare=1.6))


@pytest.mark.parametrize(
    ("doors", "dots", "steps"),
    [
        (2, {2: "red", 6: "green"}, (6, 2)),
        (0, {2: "red", 6: "blue"}, (2, 6)),
        (0, {2: "black", 6: "green"}, (6, 2)),
        (1, {6: "red"}, (-0.5, 6)),
        (1, {6: "green"}, (6, -0.5)),
    ],
)
def test_marks_and_doors_are_the_ends(doors, dots, steps):
    picture = shot(square(doors=doors))
    for step, colour in dots.items():
        picture = picture.dotted(step, colour)
    path = pixels(read(picture))
    for (x, y), step in zip((path[0], path[-1]), steps, strict=True):
        assert abs(complex(x, y) - picture.plan.route[int(2 * step + 1)]) < 4


def test_a_maze_with_no_doors_or_marks_has_no_ends():
    assert read(shot(square(doors=0))).maze.missing_ends == ["start", "goal"]


def test_a_closed_light_wall_is_not_walked_along():
    plan = square(doors=0)
    picture = shot(plan, wall=0.5, ink="white", paper="black").dotted(0, "lime").dotted(-1, "red")
    assert read(picture).maze.walls.tolist() == grid_of(plan).tolist()


def tiled(walls, ends, wall="black", floor="white", lines=None, margin=0, frame=None):
    """A grid as games and plots draw it, with a green cell and a red one."""
    size, (rows, cols) = 20, walls.shape
    image = Image.new("RGB", (cols * size + 2 * margin, rows * size + 2 * margin), floor)
    pen, marks = ImageDraw.Draw(image), dict(zip(ends, ("lime", "red"), strict=True))
    for (row, col), is_wall in np.ndenumerate(walls):
        x, y = margin + col * size, margin + row * size
        colour = marks.get((row, col), wall if is_wall else floor)
        pen.rectangle((x, y, x + size - 1, y + size - 1), colour, lines)
    if frame:
        pen.rectangle((margin, margin, image.width - margin, image.height - margin), None, frame)
    return replace(PLAIN, image=image)


def field(density):
    walls = np.random.default_rng(3).random((12, 16)) < density
    walls[2, 1] = walls[9, 14] = False
    return walls, ((2, 1), (9, 14))


CLOSED = grid_of(square(doors=0)), ((1, 1), (13, 17))
TILED = {
    "dark lines round every cell": (CLOSED, {"wall": "#282828", "lines": "black"}),
    "a field in a plot's frame": (field(0.18), {"margin": 40, "frame": "black"}),
    "a field with faint lines": (field(0.25), {"margin": 40, "lines": "#ccc"}),
    "a white wall up to the edge": (CLOSED, {"wall": "white", "floor": "black"}),
}


@pytest.mark.parametrize("kind", TILED)
def test_a_grid_of_tiles_is_read_cell_for_cell(kind):
    (walls, ends), look = TILED[kind]
    maze = read_maze(tiled(walls, ends, **look).file()).maze
    assert (maze.walls.tolist(), maze.start, *maze.goals) == (walls.tolist(), *ends)


def test_marks_that_are_walled_apart_are_not_joined_through_the_walls():
    walls = grid_of(PLAN).copy()
    top, bottom = (int(np.argmin(walls[row])) for row in (0, -1))
    walls[7] = True
    maze = read(tiled(walls, ((0, top), (14, bottom)), margin=25)).maze
    assert (maze.walls.tolist(), solve(maze).status) == (walls.tolist(), "no-path")


def test_a_start_that_is_walled_in_has_no_path():
    walls = CLOSED[0].copy()
    walls[1, 2] = walls[2, 1] = True
    maze = read(tiled(walls, CLOSED[1], margin=25)).maze
    assert (maze.walls.tolist(), solve(maze).status) == (walls.tolist(), "no-path")


def test_a_face_drawn_on_a_door_is_not_both_ends():
    picture = shot(PLAN, pitch=30, margin=4)
    door, pen = picture.plan.route[0] - 32j, ImageDraw.Draw(picture.image)
    pen.circle((door.real, door.imag), 34, "tan", "black", 3)
    pen.circle((door.real - 8, door.imag), 5, "black")
    assert read(picture).maze.missing_ends == ["goal"]


def test_a_printed_solution_as_bold_as_the_walls_is_passed_over():
    picture = shot(plan := square(12, 12), pitch=16, wall=0.125)
    reading = read_maze(picture.penned(picture.plan.route, "red", 2).file())
    assert reading.maze.walls.tolist() == grid_of(plan).tolist()


def test_a_round_maze_with_one_door_offers_its_centre():
    picture = shot(circular())
    with pytest.raises(NeedsChoiceError) as question:
        read(picture).picture.require_ends()
    [offer] = question.value.readings
    assert picture.is_solved_by(pixels(read(picture, goal=offer.maze.goals[0])))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_picture_is_read_the_way_up_that_it_is_shown(kind):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    sideways = PLAIN.image.rotate(90, expand=True)
    if kind == "HEIF":
        from pillow_heif import from_pillow

        from_pillow(sideways).save(file, exif=exif.tobytes())
    else:
        sideways.save(file, kind, exif=exif)
    assert PLAIN.is_solved_by(pixels(read_maze(file.getvalue())))


def test_a_box_chooses_one_of_two_mazes():
    other, (width, height) = shot(square(seed=5)), PLAIN.image.size
    page = replace(PLAIN, image=Image.fromarray(np.hstack([PLAIN.image, other.image])))
    assert "more than one maze" in read(page).notes[0]
    path = pixels(read(page, box=(width, 0, 2 * width, height)))
    assert other.is_solved_by(np.array(path) - (width, 0))
    with pytest.raises(MazeError, match="too little"):
        read(page, box=(5000, 0, 6000, 100))


def words(pen):
    for line in range(12):
        pen.text(
            (20, 20 + 22 * line), "There is no maze on this page", 0, ImageFont.load_default(18)
        )


def table(pen):
    for place in range(30, 300, 40):
        pen.line((30, place, 270, place), 0, 2)
        pen.line((place, 30, place, 270), 0, 2)


def target(pen):
    for radius in range(30, 150, 22):
        pen.circle((150, 150), radius, None, 0, 3)


@pytest.mark.parametrize("draw", [words, table, target, lambda pen: None])
def test_a_picture_of_something_else_is_refused(draw):
    page = Image.new("L", (300, 300), 255)
    draw(ImageDraw.Draw(page))
    with pytest.raises(MazeError, match="No maze was found"):
        read(replace(PLAIN, image=page))


def test_the_command_draws_the_path_on_the_picture(tmp_path):
    (source := tmp_path / "maze.jpg").write_bytes(PLAIN.file("JPEG"))
    words = ["solve", str(source), "--json", "--output"]
    run = CliRunner().invoke(main, [*words, str(tmp_path / "solved.png")])
    path = json.loads(run.stdout)["picture_path"]
    with Image.open(tmp_path / "solved.png") as solved:
        assert solved.size == PLAIN.image.size
        assert {solved.getpixel(tuple(point)) for point in path[2:-2]} == {(37, 99, 235)}
    assert "the maze itself" in CliRunner().invoke(main, [*words, str(source)]).stdout
    assert source.read_bytes() == PLAIN.file("JPEG")


@pytest.mark.shared
def test_other_peoples_pictures():
    for case in tomllib.loads((SHARED / "cases/pictures.toml").read_text())["case"]:
        maze = read_maze((SHARED / "cases" / case["file"]).read_bytes()).maze
        found = {"rows": maze.rows, "cols": maze.cols, "moves": solve(maze).moves}
        assert case | found == found | case, case["name"]
