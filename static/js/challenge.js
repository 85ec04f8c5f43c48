// Walking a challenge. The server keeps the rules; the player is shown ahead of its reply.

import { $, board, when } from "./dom.js";
import { ends } from "./ink.js";
import { beside, canStep } from "./obstacles.js";
import { gatherWith, queue, send } from "./requests.js";
import { line } from "./strokes.js";
import { cellAt, cellSize, pointAt, reveal } from "./viewport.js";

const SWIPE = 24; // pixels
const SMALLEST_LED = 14; // pixels a cell, under which a finger cannot steer

export const go = (letters) => letters && send("walk", [], { letters });

gatherWith("walk", (jobs) => {
  const walk = (board().walk ?? "") + jobs.map((job) => job.letters).join("");
  return { path: "board", count: jobs.length, fields: [["walk", walk]] };
});

const canWalk = (cell, letter) => ends().get(String(cell)) !== "goal" && canStep(cell, letter);

/** The cells from where the server has the player to where the moves on their way will. */
function trail() {
  const cells = [board().current.split(",").map(Number)];
  for (const letter of queue.map((job) => job.letters ?? "").join("")) {
    if (canWalk(cells.at(-1), letter)) cells.push(beside(cells.at(-1), letter));
  }
  return cells;
}

export const player = () => trail().at(-1);

function showPlayer() {
  const cells = board().scene === "challenge" ? trail() : [];
  const points = cells.map(([row, col]) => `${col + 0.5},${row + 0.5}`);
  $("#trail").setAttribute("points", cells.length > 1 ? points.join(" ") : "");
  const pin = cells.length && $("#pins > .current");
  if (!pin) return;
  const [[row, col], { top, left, rows, cols }] = [cells.at(-1), $("#grid").dataset];
  pin.dataset.current = [row, col];
  pin.setAttribute("x", `${(100 * (col - left + 0.5)) / cols}%`);
  pin.setAttribute("y", `${(100 * (row - top + 0.5)) / rows}%`);
}

when("maze:board", showPlayer);
when("maze:refused", showPlayer);
when("maze:queued", ({ letters }) => {
  if (!letters || board().scene !== "challenge") return;
  showPlayer();
  queueMicrotask(() => reveal(player()));
});

/** Straight on, until a wall or a side turning. */
function slide(letter) {
  const sides = "LR".includes(letter) ? ["U", "D"] : ["L", "R"];
  let [cell, letters] = [beside(player(), letter), letter];
  if (!canWalk(player(), letter)) return go(letter); // the wall may just be out of sight
  while (canWalk(cell, letter) && !sides.some((side) => canStep(cell, side))) {
    [cell, letters] = [beside(cell, letter), letters + letter];
  }
  return go(letters);
}

/** Follow a finger, which may clip a corner: step to each cell that is within two moves. */
function follow(cells) {
  let [at, letters] = [player(), ""];
  for (const [row, col] of cells) {
    const [down, across] = [row - at[0], col - at[1]];
    if (Math.abs(down) + Math.abs(across) > 2) continue;
    const way = [
      ...(down > 0 ? "D" : "U").repeat(Math.abs(down)),
      ...(across > 0 ? "R" : "L").repeat(Math.abs(across)),
    ];
    const isClear = ([first, second]) =>
      first && canWalk(at, first) && (!second || canWalk(beside(at, first), second));
    const clear = [way, way.toReversed()].find(isClear);
    if (clear) [at, letters] = [[row, col], letters + clear.join("")];
  }
  return Boolean(go(letters));
}

/** A drag from the player leads it; any other swipe slides it; a tap walks towards the cell. */
export function walking(first) {
  const [start, pressed] = [player(), pointAt(first)];
  const isOnPlayer = start.every((index, axis) => Math.abs(index + 0.5 - pressed[axis]) <= 0.75);
  const isLeading = isOnPlayer && (cellSize() >= SMALLEST_LED || first.pointerType === "mouse");
  let [last, hasLed] = [start, false];
  return {
    move(pointer) {
      if (!isLeading) return;
      // Counted from the press, so that one a little off the player does not pull it that way.
      const cell = pointAt(pointer).map((at, axis) => start[axis] + Math.round(at - pressed[axis]));
      hasLed = follow(line(last, cell)) || hasLed;
      last = cell;
    },
    end(pointer) {
      const [across, down] = [pointer.clientX - first.clientX, pointer.clientY - first.clientY];
      if (hasLed) return;
      if (Math.hypot(across, down) < SWIPE) follow(line(start, cellAt(pointer)));
      else if (Math.abs(across) > Math.abs(down)) slide(across > 0 ? "R" : "L");
      else slide(down > 0 ? "D" : "U");
    },
  };
}
