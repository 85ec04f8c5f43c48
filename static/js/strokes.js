// The shapes of strokes. Each function begins a gesture, which the pointer then moves and ends.

import { Ink, isWall } from "./ink.js";
import { placeOf } from "./obstacles.js";
import { cellAt, contains, nearest, pointAt, within } from "./viewport.js";

const ON_WALL = 0.25; // how near to a thin wall, in rooms, counts as on it
const STICKY = 0.65; // how far from a post a drag goes before it takes the next

/** The cells after `from` up to `to`, each sharing a side with the last, so that none leaks. */
export function line([row, col], [toRow, toCol]) {
  const [down, across] = [Math.abs(toRow - row), Math.abs(toCol - col)];
  const [rowStep, colStep] = [Math.sign(toRow - row), Math.sign(toCol - col)];
  const cells = [];
  for (let r = 0, c = 0; r < down || c < across; ) {
    if ((2 * c + 1) * down < (2 * r + 1) * across) c += 1;
    else r += 1;
    cells.push([row + r * rowStep, col + c * colStep]);
  }
  return cells;
}

/** `to`, moved so that the line from `from` is level or upright. */
function straightened(from, to) {
  const level = Math.abs(to[1] - from[1]) >= Math.abs(to[0] - from[0]);
  return level ? [from[0], to[1]] : [to[0], from[1]];
}

const toggled = (place) => (isWall(place) ? "open" : "wall");

function brushing(first, ink, send) {
  let last = first;
  ink.add([first]);
  return {
    move(pointer) {
      let cell = cellAt(pointer);
      if (pointer.shiftKey) {
        cell = nearest(straightened(first, cell));
        ink.replace([first, ...line(first, cell)]);
      } else {
        ink.add(line(last, cell).filter(contains));
      }
      last = cell;
    },
    end: send,
    cancel: () => ink.remove(),
  };
}

/** Toggle cells, or one place on the lattice. */
export function painting(first) {
  const ink = new Ink(toggled(first));
  return brushing(first, ink, () => ink.send("paint"));
}

export function layingTerrain(first, cost) {
  const ink = new Ink("terrain");
  return brushing(first, ink, () => ink.send("terrain", cost));
}

const offsets = (point) => point.map((at) => Math.abs(at - Math.round(at)));

export const isMidRoom = (point) => Math.min(...offsets(point)) > ON_WALL;

/** The thin wall nearest to a point, as a place on the lattice. */
export function wallNear(point) {
  const [y, x] = within(point);
  const [row, col] = placeOf(nearest([Math.floor(y), Math.floor(x)]));
  const [fromLevel, fromUpright] = offsets([y, x]);
  return fromLevel <= fromUpright ? [2 * Math.round(y), col] : [row, 2 * Math.round(x)];
}

/** The wall that a point is plainly on, in a list: none in mid-room, and none by a post. */
function wallsUnder(point) {
  const isByPost = Math.max(...offsets(point)) <= ON_WALL;
  return isMidRoom(point) || isByPost ? [] : [wallNear(point)];
}

/** Among rooms: a click toggles the nearest wall, and a drag goes from post to post. */
export function walling(first) {
  const from = within(pointAt(first));
  const room = placeOf(nearest(cellAt(first)));
  const clicked = isMidRoom(from) && isWall(room) ? room : wallNear(from);
  const ink = new Ink(toggled(clicked)).add([clicked]);
  const firstPost = from.map(Math.round);
  let [post, passed] = [firstPost, []];
  return {
    move(pointer) {
      let to = within(pointAt(pointer));
      if (pointer.shiftKey) [to, post, passed] = [straightened(from, to), firstPost, []];
      const next = to.map((at, axis) => (Math.abs(at - post[axis]) > STICKY ? at : post[axis]));
      for (const step of line(post, next.map(Math.round))) {
        passed.push([post[0] + step[0], post[1] + step[1]]);
        post = step;
      }
      if (Math.hypot(to[0] - from[0], to[1] - from[1]) < 0.5 && !passed.length) return;
      const walls = [...wallsUnder(from), ...passed, ...wallsUnder(to)];
      if (!walls.length) return;
      ink.replace([]); // so that it does not hide what lies under its first wall
      ink.replace(walls, toggled(walls[0]));
    },
    end: () => ink.send("paint"),
    cancel: () => ink.remove(),
  };
}

/** `moved` is the "row,col" where the end was picked up, if it is being dragged. */
export function placing(end, first, moved = "") {
  const ink = new Ink(end, moved).add([first]);
  let cell = first;
  let dragged = false;
  return {
    move(pointer) {
      const under = nearest(cellAt(pointer));
      if (String(under) === String(cell)) return;
      [cell, dragged] = [under, true];
      ink.replace([cell]);
    },
    end: () => (moved && !dragged ? ink.remove() : ink.send(end, moved)),
    cancel: () => ink.remove(),
  };
}
