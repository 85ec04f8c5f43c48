// Where the maze stands in the viewport: fit, zoom and pan. CSS does the placing.

import { $, board, clamp, emit } from "./dom.js";

const LARGEST_CELL = 96;
const LARGEST_FITTED_CELL = 64;
const LEGIBLE = 11;
const RIM = 2; // pixels left round a fitted maze, for its outline

const stage = $("#stage");
const view = { cell: 1, x: 0, y: 0, fitted: true };
let room = { width: 1, height: 1 };
let size = { rows: 0, cols: 0 };

export const cellSize = () => view.cell;

/** Whole device pixels keep cells square and crisp, where that costs little room. */
function snapped(cell) {
  const pixels = cell * devicePixelRatio;
  return pixels >= 6 ? Math.floor(pixels + 1e-6) / devicePixelRatio : cell;
}

function fittedCell() {
  const cell = Math.min((room.width - 2 * RIM) / size.cols, (room.height - 2 * RIM) / size.rows);
  return snapped(clamp(cell, 1e-4, LARGEST_FITTED_CELL));
}

function held(offset, extent, space) {
  const place = extent <= space ? (space - extent) / 2 : clamp(offset, space - extent - RIM, RIM);
  return Math.round(place);
}

function place() {
  if (view.fitted) view.cell = fittedCell();
  view.x = held(view.x, size.cols * view.cell, room.width);
  view.y = held(view.y, size.rows * view.cell, room.height);
  const { top, left, rows, cols } = $("#grid").dataset;
  const thin = Math.max(size.rows / size.cols, size.cols / size.rows) > 8;
  const overview = thin
    ? (size.cols > size.rows ? room.width : room.height) - 20
    : Math.min(room.width, room.height) / 4;
  const numbers = { cell: view.cell, x: view.x, y: view.y, top, left, rows, cols, overview };
  for (const [name, value] of Object.entries({ ...numbers, height: size.rows, width: size.cols })) {
    stage.style.setProperty(`--${name}`, value);
  }
  stage.classList.toggle("legible", view.cell >= LEGIBLE);
  stage.classList.toggle("distant", view.cell * devicePixelRatio < 3);
  stage.classList.toggle("fitted", view.fitted);
  stage.classList.add("placed");
}

function moved() {
  place();
  emit("maze:moved");
}

/** The fields that tell the server which cells to draw, and how large. */
export function framing(whole) {
  if (whole || view.fitted) {
    return { screen: [room.width, room.height].map((side) => Math.round(side - 2 * RIM) || 1) };
  }
  const span = (offset, space, count) => {
    const first = clamp(Math.floor(-offset / view.cell), 0, count - 1);
    return [first, Math.min(count, Math.ceil((space - offset) / view.cell)) - first];
  };
  const [top, rows] = span(view.y, room.height, size.rows);
  const [left, cols] = span(view.x, room.width, size.cols);
  const screen = [cols, rows].map((count) => Math.ceil(count * view.cell));
  return { window: [top, left, rows, cols], screen };
}

/** Follow a new board. Another maze is fitted, unless it is so thin that it would be a sliver. */
export function adopt(isAnother) {
  const before = size;
  size = { rows: Number(board().height), cols: Number(board().width) };
  const resized = before.rows !== size.rows || before.cols !== size.cols;
  if (!isAnother && !resized) return place();
  const drawnWhole = isAnother || view.fitted;
  view.fitted = true;
  place();
  const breadth = Math.min(size.rows, size.cols);
  if (view.cell < 6 && breadth * view.cell < 70 && breadth <= 20) {
    Object.assign(view, { cell: breadth > 10 ? 16 : 28, fitted: false });
    centreOn(($("[data-start]")?.dataset.start ?? "0,0").split(",").map(Number));
  } else if (!drawnWhole) {
    moved();
  }
}

function local({ clientX, clientY }) {
  const box = $("#viewport").getBoundingClientRect();
  return [clientX - box.left, clientY - box.top];
}

/** The [row, col] under a pointer, which may lie outside the maze. */
export function cellAt(pointer) {
  const [x, y] = local(pointer);
  return [Math.floor((y - view.y) / view.cell), Math.floor((x - view.x) / view.cell)];
}

export const contains = ([row, col]) => row >= 0 && col >= 0 && row < size.rows && col < size.cols;
export const nearest = ([row, col]) => [clamp(row, 0, size.rows - 1), clamp(col, 0, size.cols - 1)];

export function fit() {
  view.fitted = true;
  moved();
}

let wanted = 1; // the zoom before snapping, so that many small steps add up
export function zoom(factor, pointer) {
  const [x, y] = pointer ? local(pointer) : [room.width / 2, room.height / 2];
  if (snapped(wanted) !== view.cell) wanted = view.cell;
  wanted = clamp(wanted * factor, fittedCell(), LARGEST_CELL);
  const ratio = snapped(wanted) / view.cell;
  view.x = x - (x - view.x) * ratio;
  view.y = y - (y - view.y) * ratio;
  view.cell = snapped(wanted);
  view.fitted = view.cell <= fittedCell();
  moved();
}

export function pan(across, down) {
  if (view.fitted) return;
  view.x += across;
  view.y += down;
  moved();
}

export function centreOn([row, col]) {
  view.x = room.width / 2 - (col + 0.5) * view.cell;
  view.y = room.height / 2 - (row + 0.5) * view.cell;
  moved();
}

/** Bring a cell into sight, if it is not. */
export function reveal([row, col]) {
  const [x, y] = [view.x + col * view.cell, view.y + row * view.cell];
  const seen = x >= 0 && y >= 0 && x + view.cell <= room.width && y + view.cell <= room.height;
  if (!seen && !view.fitted) centreOn([row, col]);
}

function measure() {
  const { width, height } = $("#overlay").getBoundingClientRect();
  const changed = width > 0 && (width !== room.width || height !== room.height);
  if (changed) room = { width, height };
  return changed;
}

export function start() {
  measure();
  adopt(true);
  new ResizeObserver(() => measure() && moved()).observe($("#viewport"));
}
