// Walking a challenge. The server keeps the rules; this only says where the player pushed.

import { board } from "./dom.js";
import { send } from "./requests.js";
import { line } from "./tools.js";
import { cellAt, cellSize, contains } from "./viewport.js";

const SWIPE = 24; // pixels

export const go = (values) => send(values, { history: "none" });

/** A drag from the player leads it; a swipe elsewhere slides it; a tap walks towards the cell. */
export function walking(first) {
  const player = board().current.split(",").map(Number);
  let last = cellAt(first);
  const reach = Math.max(0, Math.floor(SWIPE / cellSize()));
  const leading = last.every((index, axis) => Math.abs(index - player[axis]) <= reach);
  const unsent = [];
  const lead = (from, to) => {
    unsent.push(...line(from, to).filter(contains));
    go(() => (unsent.length ? { cells: unsent.splice(0).join(",") } : null));
  };
  return {
    move(pointer) {
      const cell = cellAt(pointer);
      if (leading && String(cell) !== String(last)) lead(last, cell);
      last = cell;
    },
    end(pointer) {
      const [across, down] = [pointer.clientX - first.clientX, pointer.clientY - first.clientY];
      if (Math.hypot(across, down) < SWIPE) {
        if (String(last) === String(cellAt(first))) lead(player, last);
      } else if (!leading) {
        const level = Math.abs(across) > Math.abs(down);
        go({ slide: level ? (across > 0 ? "R" : "L") : down > 0 ? "D" : "U" });
      }
    },
  };
}
