// The walls of the window that the server last drew. They only preview what the server will say.
//
// A place is a cell or, in a maze of rooms, a point on the lattice, where room (r, c) is at
// (2r+1, 2c+1) and a wall has one even coordinate.

import { $, board } from "./dom.js";

export const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

export const hasRooms = () => "rooms" in $("#grid").dataset;

export const placeOf = (cell) => (hasRooms() ? cell.map((index) => 2 * index + 1) : cell);

export const beside = ([row, col], letter) => [row + STEPS[letter][0], col + STEPS[letter][1]];

let decoded = { from: "", bytes: "" };

/** Whether there is a wall at a place; undefined if the server has not said. */
export function isBlocked([row, col]) {
  const { obstacles } = board();
  if (decoded.from !== obstacles) decoded = { from: obstacles, bytes: atob(obstacles) };
  const { top, left, rows, cols } = $("#grid").dataset;
  const [scale, rim] = hasRooms() ? [2, 1] : [1, 0];
  const [y, x] = [row - scale * top, col - scale * left];
  const [height, width] = [scale * rows + rim, scale * cols + rim];
  if (!obstacles || y < 0 || x < 0 || y >= height || x >= width) return undefined;
  const bit = y * width + x;
  return Boolean(decoded.bytes.charCodeAt(bit >> 3) & (128 >> (bit & 7)));
}

/** Whether a move is known to be clear. */
export function canStep(cell, letter) {
  const places = [beside(placeOf(cell), letter), placeOf(beside(cell, letter))];
  return places.every((place) => isBlocked(place) === false);
}
