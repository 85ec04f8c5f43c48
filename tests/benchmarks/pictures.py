"""Reading pictures: photographs, and the clean PNGs that need no OpenCV."""

import io
import time
from dataclasses import replace

import numpy as np
from PIL import Image

from tests.benchmarks.measure import MAZE, SEED, command, maze_of, milliseconds, table
from tests.pictures import hexagonal, shot, square
from webapp.core import solve
from webapp.formats import read_maze


def _photographs():
    for name, plan in (("square", square(24, 32, SEED)), ("hexagonal", hexagonal(20, 24, SEED))):
        photo = shot(plan, pitch=60).captioned().photographed(curl=0.03, size=(4000, 3000))
        yield f"{name}, 12 megapixels", photo, 1
    yield f"{name}, 48 megapixels", replace(photo, image=photo.image.resize((8000, 6000))), 2


def run(folder):
    columns = "Read and solved, ms", "Times a bare decoding", "`maze solve`, ms", "Its peak, MB"
    row = table("Pictures", "Picture", *columns)

    def measure(name, data):
        (file := folder / "picture").write_bytes(data)
        took = milliseconds(lambda: solve(read_maze(data).maze), 2)
        bare = milliseconds(lambda: Image.open(io.BytesIO(data)).load(), 2)
        began = time.perf_counter()
        peak = command(*MAZE, "solve", str(file), "--summary")
        row(name, took, took / bare, 1000 * (time.perf_counter() - began), peak)

    for name, photo, enlarged in _photographs():
        reading = read_maze(data := photo.file("JPEG", quality=90))
        pixels = reading.picture.pixels(solve(reading.maze).path)
        assert photo.is_solved_by(np.array(pixels) / enlarged), name
        measure(f"Photograph, {name}", data)
    for side, scale in ((2001, 1), (201, 10)):
        image = Image.fromarray(~maze_of("perfect", side).walls).resize((side * scale,) * 2)
        image.save(png := io.BytesIO(), "PNG")
        measure(f"Clean PNG, {side:,}² cells of {scale}² pixels", png.getvalue())
