// The grid's one cursor, and the shortcuts.

import { go } from "./challenge.js";
import { $, announce, board, isTyping, on } from "./dom.js";
import { ends, isWall } from "./ink.js";
import { beside, hasRooms, placeOf, STEPS } from "./obstacles.js";
import { painting } from "./strokes.js";
import { isEditable, strokeOn } from "./tools.js";
import { redo, undo } from "./undo.js";
import { cellAt, contains, fit, nearest, reveal, zoom } from "./viewport.js";

const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
const SIDES = { U: "above", D: "below", L: "left", R: "right" };
const TOOLS = { s: "start", g: "goal", t: "terrain" };
const ANYWHERE = {
  "?": () => $("#help").showModal(),
  "+": () => zoom(2),
  "=": () => zoom(2),
  "-": () => zoom(0.5),
  0: fit,
};

let cursor = [0, 0];
let isChoosingWall = false; // among rooms, Space asks which side and an arrow answers
const stage = $("#stage").classList; // has "pointing" if the pointer, not a key, was used last

export const shownCursor = () => ($("#cursor").classList.contains("shown") ? cursor : null);

export function describeCursor() {
  const { top, left } = $("#grid").dataset;
  const onPath = $("#route").isPointInStroke(new DOMPoint(cursor[1] - left, cursor[0] - top));
  const wall = isWall(placeOf(cursor));
  const ground = wall ? "wall" : onPath ? "open, on the path" : "open";
  const what = ends().get(String(cursor)) ?? (wall === undefined ? "zoom in to hear it" : ground);
  const walled = Object.keys(SIDES).filter((side) => isWall(beside(placeOf(cursor), side)));
  const sides =
    hasRooms() && walled.length ? `, walls ${walled.map((s) => SIDES[s]).join(", ")}` : "";
  return `Row ${cursor[0]}, column ${cursor[1]}: ${what}${sides}.`;
}

function moveCursor(cell) {
  cursor = nearest(cell);
  $("#cursor").setAttribute("transform", `translate(${cursor[1]} ${cursor[0]})`);
  $("#cursor").classList.add("shown");
  $("#place").textContent = `row ${cursor[0]}, col ${cursor[1]}`;
  reveal(cursor);
  announce(describeCursor());
}

function act(tool) {
  moveCursor(cursor);
  const place = placeOf(cursor);
  const stroke = strokeOn(cursor, tool) ?? ((!hasRooms() || isWall(place)) && painting(place));
  if (stroke) return stroke.end();
  isChoosingWall = true;
  $("#place").textContent = "Which wall? Press an arrow.";
  announce($("#place").textContent);
}

function onGrid({ key, shiftKey }) {
  const [[row, col], letter, tool] = [cursor, ARROWS[key], TOOLS[key.toLowerCase()]];
  const stride = shiftKey ? 10 : 1;
  const wasChoosingWall = isChoosingWall;
  isChoosingWall = false;
  if (wasChoosingWall) {
    if (letter) painting(beside(placeOf(cursor), letter)).end();
    moveCursor(cursor);
    return Boolean(letter) || key === " ";
  }
  if (letter) moveCursor([row + STEPS[letter][0] * stride, col + STEPS[letter][1] * stride]);
  else if (key === "Home" || key === "End") moveCursor([row, key === "Home" ? 0 : Infinity]);
  else if (isEditable() && (tool || key === " " || key === "Enter")) act(tool);
  else return false;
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
  go(ARROWS[event.key]);
  return event.key in ARROWS;
}

document.addEventListener("keydown", (event) => {
  stage.remove("pointing");
  if (!isTyping(event) && !$("dialog[open]") && handle(event)) event.preventDefault();
});

on("focusin", "#grid", (grid) => {
  const byKey = !stage.contains("pointing") && grid.matches(":focus-visible");
  if (byKey && board().scene !== "challenge") moveCursor(cursor);
});
on("focusout", "#grid", () => $("#cursor").classList.remove("shown"));
on("pointerdown", "#viewport", (_, event) => {
  if (contains(cellAt(event))) cursor = cellAt(event);
  isChoosingWall = false;
  stage.add("pointing");
  $("#cursor").classList.remove("shown");
});
on("click", "#show-help", ANYWHERE["?"]);
