// The tools, and which gesture a press begins. Each stroke is one undo step.

import { $, $$, board, on, showStage, when } from "./dom.js";
import { cellShape, ends, latticeShape } from "./ink.js";
import { hasRooms } from "./obstacles.js";
import { isMidRoom, layingTerrain, painting, placing, walling, wallNear } from "./strokes.js";
import { cellAt, cellSize, contains, nearest, pan, pointAt, within, zoom } from "./viewport.js";

const COMFORTABLE = 14; // pixels a cell
const STILL = 6; // pixels that a click may slip

let tool = "draw";

function choose(name) {
  tool = name;
  for (const button of $$("[data-tool]")) button.ariaPressed = button.dataset.tool === name;
}

on("click", "[data-tool]", ({ dataset }) => {
  choose(dataset.tool === tool ? "draw" : dataset.tool);
  showStage();
});
when("maze:queued", ({ stroke, replaces }) => {
  const isSpent = stroke && (tool === "start" || tool === "goal");
  if (isSpent || (replaces && tool === "terrain")) choose("draw");
});

export const isEditable = () => !["answer", "challenge", "lost"].includes(board().scene);

export const isTooSmall = () => cellSize() < (hasRooms() ? 4 : 2);

/** The end that the maze lacks, and that no stroke on its way supplies. */
function missingEnd() {
  const placed = [...ends().values()];
  return board()
    .missing.split(" ")
    .find((end) => end && !placed.includes(end));
}

/** The stroke that a tool begins on a cell, or null if that is a matter of walls. */
export function strokeOn(cell, name = tool) {
  if (name === "terrain") {
    const cost = $("#terrain-cost");
    return cost.reportValidity() ? layingTerrain(cell, cost.valueAsNumber) : { end() {} };
  }
  const end = name === "start" || name === "goal" ? name : missingEnd();
  return end ? placing(end, cell) : null;
}

export function panning(pointer) {
  let last = pointer;
  return {
    move(next) {
      pan(next.clientX - last.clientX, next.clientY - last.clientY);
      last = next;
    },
  };
}

/** Where cells are too small to aim at, a click zooms in, and a drag does `dragging`. */
export function approaching(first, dragging = panning(first)) {
  let isStill = true;
  return {
    ...dragging,
    move(pointer) {
      isStill &&=
        Math.hypot(pointer.clientX - first.clientX, pointer.clientY - first.clientY) < STILL;
      if (!isStill) dragging.move(pointer);
    },
    end(pointer) {
      if (!isStill) return dragging.end?.(pointer);
      dragging.cancel?.();
      zoom(COMFORTABLE / cellSize(), first);
    },
  };
}

/** The end under a pointer, as ["row,col", end]. Zoomed far out, its mark is wider than its cell. */
function grabbedEnd(pointer) {
  const point = pointAt(pointer);
  if (hasRooms() && !isTooSmall() && !isMidRoom(point)) return undefined;
  const reach = cellSize() < 3 ? 8.5 / cellSize() : 0.5;
  const isNear = (index, axis) => Math.abs(Number(index) + 0.5 - point[axis]) <= reach;
  return [...ends()].find(([cell]) => cell.split(",").every(isNear));
}

/** The outer wall of rooms stands half outside them. */
function isOnMaze(pointer) {
  const point = pointAt(pointer);
  const isByRim = within(point).every((at, axis) => Math.abs(at - point[axis]) < 0.25);
  return contains(cellAt(pointer)) || (hasRooms() && isByRim);
}

export function gestureFor(pointer) {
  if (tool === "pan" || !isEditable() || !isOnMaze(pointer)) return panning(pointer);
  const cell = nearest(cellAt(pointer));
  const grabbed = (tool === "draw" || tool === "terrain") && grabbedEnd(pointer);
  const dragging = grabbed ? placing(grabbed[1], cell, grabbed[0]) : undefined;
  if (isTooSmall()) return approaching(pointer, dragging);
  return dragging ?? strokeOn(cell) ?? (hasRooms() ? walling(pointer) : painting(cell));
}

/** Show what a press would do: in the mouse's shape, and by outlining its target. */
export function showPointerFor(pointer) {
  const grabs = tool === "pan" || !isEditable() || (tool === "draw" && grabbedEnd(pointer));
  $("#stage").classList.toggle("grabs", Boolean(grabs));
  $("#stage").classList.toggle("zooms", !grabs && isTooSmall());
  const isOnWall = hasRooms() && tool === "draw" && !grabs && !board().missing;
  const shape = isOnWall ? latticeShape(wallNear(pointAt(pointer))) : cellShape(cellAt(pointer));
  $("#hover").setAttribute("d", shape);
}
