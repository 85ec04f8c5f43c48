// The grid's one cursor, and the shortcuts.

import { go } from "./challenge.js";
import { $, announce, board, isTyping, on } from "./dom.js";
import { redo, undo } from "./history.js";
import { endAt, isWall } from "./ink.js";
import { isReplacing } from "./requests.js";
import { painting, placing } from "./tools.js";
import { cellAt, contains, fit, nearest, reveal, zoom } from "./viewport.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ANYWHERE = {
  "?": () => $("#shortcuts").showModal(),
  "+": () => zoom(2),
  "=": () => zoom(2),
  "-": () => zoom(0.5),
  0: fit,
};

let cursor = [0, 0];

export function describeCursor() {
  const { top, left } = $("#grid").dataset;
  const onPath = $("#route").isPointInStroke(new DOMPoint(cursor[1] - left, cursor[0] - top));
  const what = endAt(cursor) ?? (isWall(cursor) ? "wall" : onPath ? "open, on the path" : "open");
  return `Row ${cursor[0]}, column ${cursor[1]}: ${what}.`;
}

export const usesCursor = () => $("#cursor").classList.contains("shown");

function moveCursor(cell) {
  cursor = nearest(cell);
  $("#cursor").setAttribute("transform", `translate(${cursor[1]} ${cursor[0]})`);
  $("#cursor").classList.add("shown");
  $("#place").textContent = `row ${cursor[0]}, col ${cursor[1]}`;
  reveal(cursor);
  announce(describeCursor());
}

function onGrid({ key, shiftKey }) {
  const [row, col] = cursor;
  const stride = shiftKey ? 10 : 1;
  const end = { s: "start", g: "goal" }[key.toLowerCase()];
  if (ARROWS[key]) moveCursor([row + ARROWS[key][0] * stride, col + ARROWS[key][1] * stride]);
  else if (key === "Home" || key === "End") moveCursor([row, key === "Home" ? 0 : Infinity]);
  else if (isReplacing() || !(end || key === " " || key === "Enter")) return false;
  else {
    moveCursor(cursor);
    const placed = end ?? (board().missing && "missing");
    (placed ? placing(placed, cursor) : painting(cursor)).end();
  }
  return true;
}

function handle(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") (event.shiftKey ? redo : undo)();
    if (key === "y" && event.ctrlKey) redo();
    return key === "z" || (key === "y" && event.ctrlKey);
  }
  if (event.altKey || event.target.matches("select")) return false;
  if (ANYWHERE[key]) {
    ANYWHERE[key]();
    return true;
  }
  if (board().scene !== "challenge") return event.target.id === "grid" && onGrid(event);
  if (ARROWS[event.key]) go({ go: event.key["Arrow".length] });
  return event.key in ARROWS;
}

document.addEventListener("keydown", (event) => {
  if (!isTyping(event) && !$("#shortcuts").open && handle(event)) event.preventDefault();
});

on("focusin", "#grid", (grid) => {
  if (grid.matches(":focus-visible") && board().scene !== "challenge") moveCursor(cursor);
});
on("focusout", "#grid", () => $("#cursor").classList.remove("shown"));
on("pointerdown", "#grid", (_, event) => {
  if (contains(cellAt(event))) cursor = cellAt(event);
  $("#cursor").classList.remove("shown");
});
on("click", "#show-shortcuts", ANYWHERE["?"]);
