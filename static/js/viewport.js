// Where the maze stands in the viewport: fit, zoom and pan. CSS does the placing.

import { $, board, clamp, emit } from "./dom.js";

const LARGEST_CELL = 96;
const LARGEST_FITTED_CELL = 64;
const LEGIBLE = 11;
const OVERVIEW_MARGIN = 16; // pixels
const STEADY = 8; // pixels that a pointer may slip and still aim at the same place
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
  placeOverview();
}

/** The overview leaves its corner when the cells under it could not be panned into the clear. */
export function placeOverview() {
  if (stage.classList.contains("steering")) return;
  const beyond = [
    view.x + size.cols * view.cell - room.width,
    view.y + size.rows * view.cell - room.height,
  ];
  const reach = Number(stage.style.getPropertyValue("--overview")) + OVERVIEW_MARGIN;
  const isNearerTheEnd = beyond[0] + beyond[1] <= -view.x - view.y;
  stage.classList.toggle("at-the-end", isNearerTheEnd && Math.max(...beyond) < reach);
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

/** Where a pointer is, in rows and columns with their fractions. It may lie outside the maze. */
export function pointAt(pointer) {
  const [x, y] = local(pointer);
  return [(y - view.y) / view.cell, (x - view.x) / view.cell];
}

export const cellAt = (pointer) => pointAt(pointer).map(Math.floor);

export const within = ([y, x]) => [clamp(y, 0, size.rows), clamp(x, 0, size.cols)];
export const contains = ([row, col]) => row >= 0 && col >= 0 && row < size.rows && col < size.cols;
export const nearest = ([row, col]) => [clamp(row, 0, size.rows - 1), clamp(col, 0, size.cols - 1)];

export function fit() {
  view.fitted = true;
  moved();
}

let heldInSight = () => null;

/** `cellFor(pointer)` names the cell, if any, that a zoom must not lose. */
export function zoomAround(cellFor) {
  heldInSight = cellFor;
}

const middleOf = ([row, col]) => [
  view.x + (col + 0.5) * view.cell,
  view.y + (row + 0.5) * view.cell,
];

// Near an edge the maze cannot stay under the pointer as it grows, so a run of zooms keeps to
// the place that the first one aimed at.
let run = null;
const standing = () => String([view.x, view.y, view.cell]);

function aimedAt(x, y) {
  const goesOn = run?.left === standing() && Math.hypot(x - run.x, y - run.y) < STEADY;
  return goesOn ? run.aim : [(y - view.y) / view.cell, (x - view.x) / view.cell];
}

let wanted = 1; // the zoom before snapping, so that many small steps add up
export function zoom(factor, pointer) {
  const kept = heldInSight(pointer);
  const [x, y] = kept
    ? middleOf(kept)
    : pointer
      ? local(pointer)
      : [room.width / 2, room.height / 2];
  if (snapped(wanted) !== view.cell) wanted = view.cell;
  wanted = clamp(wanted * factor, fittedCell(), LARGEST_CELL);
  const aim = aimedAt(x, y);
  view.cell = snapped(wanted);
  view.x = x - aim[1] * view.cell;
  view.y = y - aim[0] * view.cell;
  view.fitted = view.cell <= fittedCell();
  moved();
  run = factor >= 1 ? { x, y, aim, left: standing() } : null;
  if (kept) reveal(kept);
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

function isUnderOverview([x, y]) {
  const { offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight } = $("#overview") ?? {};
  const reach = view.cell / 2;
  const isAcross = x > left - reach && x < left + offsetWidth + reach;
  return isAcross && y > top - reach && y < top + offsetHeight + reach;
}

/** Bring a cell and its neighbours into sight, if they are not. */
export function reveal(cell) {
  if (view.fitted) return;
  const isInSight = (near) => {
    const [[x, y], half] = [middleOf(nearest(near)), view.cell / 2 - 1];
    return x >= half && y >= half && x + half <= room.width && y + half <= room.height;
  };
  const corners = [-1, 1].map((step) => cell.map((index) => index + step));
  if (!corners.every(isInSight) || isUnderOverview(middleOf(cell))) centreOn(cell);
}

function measure() {
  const { width, height } = $("#viewport").getBoundingClientRect();
  const changed = width > 0 && (width !== room.width || height !== room.height);
  if (changed) room = { width, height };
  return changed;
}

export function start() {
  measure();
  adopt(true);
  new ResizeObserver(() => measure() && moved()).observe($("#viewport"));
}
