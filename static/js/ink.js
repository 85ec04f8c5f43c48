// Strokes shown at once, over the board, until the server's reply has them.

import { $, $$, when } from "./dom.js";
import { hasRooms, isBlocked } from "./obstacles.js";
import { draw } from "./undo.js";

const SVG = "http://www.w3.org/2000/svg";
const ENDS = ["start", "goal"];
const wet = [];

/** Where the ends are, as a map from "row,col" to "start" or "goal", once all ink has landed. */
export function ends() {
  const found = new Map();
  for (const end of ENDS) for (const pin of $$(`#pins > .${end}`)) found.set(pin.dataset[end], end);
  for (const { kind, places, moved } of wet.filter((ink) => ENDS.includes(ink.kind))) {
    const [cell] = places;
    const left = moved ? [moved] : [...found.keys()].filter((key) => found.get(key) === kind);
    const displaced = found.get(cell);
    for (const key of left) found.delete(key);
    if (left.length && displaced && displaced !== kind) found.set(left[0], displaced);
    found.set(cell, kind);
  }
  return found;
}

/** What the user sees at a place. The server has the last word. */
export function isWall(place) {
  const isPaint = (ink) => ink.kind === "wall" || ink.kind === "open";
  const stroke = wet.findLast((ink) => isPaint(ink) && ink.places.has(String(place)));
  return stroke ? stroke.kind === "wall" : isBlocked(place);
}

/** SVG path data for a cell. */
export const cellShape = ([row, col]) => `M${col} ${row}h1v1h-1z`;

/** SVG path data for a place on the lattice: a thin wall, or a whole room. */
export function latticeShape([row, col]) {
  if (row % 2 && col % 2) return cellShape([row >> 1, col >> 1]);
  const [width, height] = [(col % 2) + 0.14, (row % 2) + 0.14];
  return `M${(col >> 1) - 0.07} ${(row >> 1) - 0.07}h${width}v${height}h${-width}z`;
}

export class Ink {
  places = new Set();
  #outline = "";
  #path = document.createElementNS(SVG, "path");

  /** `kind` is wall, open, terrain, start or goal; `moved` is the cell that an end has left. */
  constructor(kind, moved = "") {
    Object.assign(this, { kind, moved });
    $("#ink").append(this.#path);
    wet.push(this);
  }

  add(places) {
    const isThin = hasRooms() && (this.kind === "wall" || this.kind === "open");
    const spared = isThin || ENDS.includes(this.kind) ? new Map() : ends();
    for (const place of places) {
      const key = String(place);
      if (!this.places.has(key) && !spared.has(key)) {
        this.#outline += (isThin ? latticeShape : cellShape)(place);
      }
      this.places.add(key);
    }
    this.#path.setAttribute("class", this.kind);
    this.#path.setAttribute("d", this.#outline);
    return this;
  }

  replace(places, kind = this.kind) {
    this.kind = kind;
    this.places.clear();
    this.#outline = "";
    return this.add(places);
  }

  remove() {
    this.#path.remove();
    this.#dry();
  }

  #dry() {
    if (wet.includes(this)) wet.splice(wet.indexOf(this), 1);
  }

  /** Send the ink as a stroke of a tool. */
  send(tool, detail = "") {
    const places = [...this.places];
    const saved = { kind: this.kind, moved: this.moved, places };
    return this.dryAfter(draw(`${tool} ${places} ${detail}`.trim(), saved));
  }

  /** Stay until the request is answered and the new picture is ready to take over. */
  async dryAfter(request) {
    await request;
    this.#dry();
    const picture = $("#walls");
    if (!picture.complete) await picture.decode().catch(() => {});
    this.remove();
  }
}

when("maze:queued", ({ isResumed, ink, done }) => {
  if (!isResumed || !ink) return;
  const places = ink.places.map((place) => place.split(",").map(Number));
  new Ink(ink.kind, ink.moved).add(places).dryAfter(done);
});
