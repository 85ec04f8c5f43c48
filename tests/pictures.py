"""Pictures of mazes whose walls and route are known, for the tests and the benchmark."""

import io
import math
import random
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import networkx as nx
import numpy as np
from PIL import Image, ImageDraw, ImageFont

FINE = 2  # pictures are drawn this many times larger, and reduced


@dataclass(frozen=True)
class Plan:
    """Points are complex numbers, a room is about 1 across, and a wall is a pair of points."""

    walls: list
    route: list  # from the middle of one door, through each room and opening, to the other


def _carved(sides, doors, seed):
    """`sides` has the line round each room as {(room, neighbour): points}; rooms are points."""
    dice, graph = random.Random(seed), nx.Graph()
    for pair in sides:
        if None not in pair:
            graph.add_edge(*pair, weight=dice.random())
    tree = nx.minimum_spanning_tree(graph)
    gaps = {pair: line for pair, line in sides.items() if tree.has_edge(*pair)}
    middles = {frozenset(pair): np.mean(line) for pair, line in gaps.items()}
    rooms = nx.shortest_path(tree, doors[0][0], doors[1][0])
    route = [doors[0][1]]
    for room, following in pairwise(rooms):
        route += [room, middles[frozenset((room, following))]]
    walls = [wall for pair in sides if pair not in gaps for wall in pairwise(sides[pair])]
    return walls, [*route, rooms[-1], doors[1][1]]


def _tiled(rooms, corners, seed, door_count):
    """Rooms of one shape, with `corners` round each. Doors face up and down."""
    sides, outer = {}, []
    for room in rooms:
        for a, b in pairwise([*corners, corners[0]]):
            beyond = next((other for other in rooms if abs(other - room - a - b) < 0.01), None)
            if beyond is None:
                outer.append((room, (room + a, room + b)))
            elif (beyond, room) not in sides:
                sides[room, beyond] = [room + a, room + b]
    outer.sort(key=lambda side: (round(np.mean(side[1]).imag, 3), side[0].real))
    doors = [outer[1], outer[-2]]
    walls, route = _carved(sides, [(room, np.mean(line)) for room, line in doors], seed)
    return Plan(walls + [side[1] for side in outer if side not in doors[:door_count]], route)


def square(rows=7, cols=9, seed=1, doors=2, without=()):
    rooms = [complex(c + 0.5, r + 0.5) for r in range(rows) for c in range(cols)]
    rooms = [room for room in rooms if (int(room.imag), int(room.real)) not in without]
    return _tiled(rooms, [0.5 + 0.5j, -0.5 + 0.5j, -0.5 - 0.5j, 0.5 - 0.5j], seed, doors)


def hexagonal(rows=8, cols=8, seed=1, doors=2):
    rooms = [complex(c + r % 2 / 2, r * 3**0.5 / 2) for r in range(rows) for c in range(cols)]
    corners = [1j * np.exp(1j * math.pi * k / 3) / 3**0.5 for k in range(6)]
    return _tiled(rooms, corners, seed, doors)


def circular(rings=4, seed=1):
    """One door, from which the route leads to the middle."""
    count, sides = 12, {}

    def at(radius, sector):
        return (radius + 1.5) * np.exp(2j * math.pi * sector / count)

    def room(ring, sector):
        return at(ring + 0.5, sector % count + 0.5) if ring < rings else None

    def arc(radius, first, last):
        return list(at(radius, np.linspace(first, last, 5)))

    fixed = []
    for sector in range(count):
        for ring in range(rings):
            radial = [at(ring, sector + 1), at(ring + 1, sector + 1)]
            sides[room(ring, sector), room(ring, sector + 1)] = radial
        for radius in range(rings + 1):  # an opening is one room wide, however long its arc
            spare = max(0, (1 - count / (2 * math.pi * (radius + 1.5))) / 2)
            middle = arc(radius, sector + spare, sector + 1 - spare)
            fixed += [
                arc(radius, sector, sector + spare),
                arc(radius, sector + 1 - spare, sector + 1),
            ]
            if 0 < radius < rings:
                sides[room(radius - 1, sector), room(radius, sector)] = middle
            elif sector:
                fixed.append(middle)
    walls, route = _carved(sides, [(room(rings - 1, 0), at(rings, 0.5)), (room(0, 0), 0j)], seed)
    return Plan(walls + [wall for line in fixed for wall in pairwise(line)], route)


def grid_of(plan):
    """A square plan's walls, 2n+1 across."""
    corner = 2 * np.max(plan.walls)
    grid = np.zeros((round(corner.imag) + 1, round(corner.real) + 1), bool)
    grid[::2, ::2] = True
    for a, b in plan.walls:
        grid[round((a + b).imag), round((a + b).real)] = True
    return grid


@dataclass(frozen=True)
class Shot:
    """A picture, with its plan in its pixels."""

    image: Image.Image
    plan: Plan
    pitch: float

    def file(self, kind="PNG", **options):
        out = io.BytesIO()
        self.image.save(out, kind, **options)
        return out.getvalue()

    def _drawn(self, draw):
        image = self.image.copy()
        draw(ImageDraw.Draw(image))
        return replace(self, image=image)

    def dotted(self, step, colour):
        """With a dot in a room of the route, counted from 0."""
        room = self.plan.route[1::2][step]
        return self._drawn(lambda pen: pen.circle(_xy(room), self.pitch / 4, colour))

    def penned(self, points, colour, width=2):
        return self._drawn(lambda pen: pen.line([_xy(point) for point in points], colour, width))

    def captioned(self, colour="black"):
        font, top = ImageFont.load_default(self.pitch * 0.8), (self.image.width / 2, self.pitch)
        return self._drawn(lambda pen: pen.text(top, "Find the way out", colour, font, "mm"))

    def photographed(self, turn=0.1, curl=0.0, glare=0.0, size=None):
        """On a table, at an angle, in uneven light."""
        width, height = size or (self.image.width * 5 // 4, self.image.height * 5 // 4)
        middle, half = complex(*self.image.size) / 2, complex(width, height) / 2
        zoom = 0.82 * min(width / self.image.width, height / self.image.height)

        def source(places):
            z = (places - half) / zoom * np.exp(-1j * turn)
            z /= 1 + 0.08 * z.imag / middle.imag
            return z + middle + 1j * curl * middle.imag * np.cos(2.2 * z.real / middle.real + 1)

        def target(points):
            places = (np.array(points) - middle) * zoom + half
            for _ in range(40):
                places += (np.array(points) - source(places)) * zoom * np.exp(1j * turn) / 2
            return places.tolist()

        x, y = np.meshgrid(np.arange(width, dtype="f4"), np.arange(height, dtype="f4"))
        maps = source(x + 1j * y).astype(np.complex64)[..., None].view(np.float32)
        page = cv2.remap(np.asarray(self.image), maps, None, 1, borderValue=(120, 84, 52))
        light = 0.95 - 0.2 * y / height - 0.25 / (1 + np.exp(30 * (0.6 - (x + y / 3) / width)))
        pixels = (page * np.float32(0.85) + 28) * light[..., None] * np.float32([1, 0.97, 0.9])
        shine = glare * np.exp(-(np.abs(x + 1j * y - half) ** 2) / (2.2 * self.pitch * zoom) ** 2)
        pixels += (262 - pixels) * np.minimum(shine, 1)[..., None]
        pixels += 3 * np.random.default_rng(0).standard_normal((height, width, 1), np.float32)
        plan = Plan(target(self.plan.walls), target(self.plan.route))
        return Shot(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), plan, self.pitch * zoom)

    def is_solved_by(self, pixels):
        """Whether a path joins the ends of the route and, on its way, crosses no wall."""
        path = np.array(pixels) @ (1, 1j) + (0.5 + 0.5j)
        ends = np.array([self.plan.route[0], self.plan.route[-1]])
        joins = any(
            (abs(path[[0, -1]] - way) < 0.8 * self.pitch).all() for way in (ends, ends[::-1])
        )
        inside = cv2.convexHull(np.float32([_xy(point) for point in np.ravel(self.plan.walls)]))
        depths = [cv2.pointPolygonTest(inside, _xy(point), True) for point in path]
        return joins and not self.is_crossed_by(path) and min(depths) > -0.2 * self.pitch

    def is_crossed_by(self, path):
        (a, b), p, q = np.array(self.plan.walls).T, path[:-1, None], path[1:, None]

        def parts(start, end, one, other):
            return ((one - start) / (end - start + 1e-9)).imag * (
                (other - start) / (end - start + 1e-9)
            ).imag < 0

        return bool((parts(a, b, p, q) & parts(p, q, a, b)).any())


def _xy(point):
    return float(point.real), float(point.imag)


def shot(plan, pitch=24, wall=0.14, ink="black", paper="white", margin=2.2):
    """A plan as a program would draw it, with smooth edges."""
    points = np.ravel(plan.walls)
    corner = complex(points.real.min(), points.imag.min()) - margin * (1 + 1j)
    far = (complex(points.real.max(), points.imag.max()) - corner + margin * (1 + 1j)) * pitch
    walls, route = ((np.array(part) - corner) * pitch for part in (plan.walls, plan.route))
    image = Image.new("RGB", (int(far.real) * FINE, int(far.imag) * FINE), paper)
    pen = ImageDraw.Draw(image)
    for a, b in walls * FINE:
        reach = np.exp(1j * np.angle(b - a)) * wall * pitch * FINE / 2
        outline = (
            a - reach * (1 + 1j),
            a - reach * (1 - 1j),
            b + reach * (1 + 1j),
            b + reach * (1 - 1j),
        )
        pen.polygon([_xy(point) for point in outline], ink)
    return Shot(image.reduce(FINE), Plan(walls.tolist(), route.tolist()), pitch)
