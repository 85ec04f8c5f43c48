// Strokes shown at once, over the board, until the server's reply has them.

import { $ } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const wet = [];

/** "start" or "goal" if that end is on the cell. */
export const endAt = (cell) => ["start", "goal"].find((end) => $(`[data-${end}="${cell}"]`));

/** What the user sees in a cell. The server has the last word. */
export function isWall(cell) {
  const stroke = wet.findLast((ink) => ink.cells.has(String(cell)));
  if (stroke) return stroke.kind === "wall";
  const { top, left, rows, cols } = $("#grid").dataset;
  const picture = $("#walls");
  const x = Math.floor(((cell[1] - left + 0.5) / cols) * picture.naturalWidth);
  const y = Math.floor(((cell[0] - top + 0.5) / rows) * picture.naturalHeight);
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(picture, -x, -y);
  return probe.getImageData(0, 0, 1, 1).data[3] > 127;
}

export class Ink {
  cells = new Set();
  #outline = "";
  #path = document.createElementNS(SVG, "path");

  /** `kind` is wall, open, start or goal. */
  constructor(kind) {
    this.kind = kind;
    this.#path.classList.add(kind);
    $("#ink").append(this.#path);
    wet.push(this);
  }

  add(cells) {
    const ends = new Set(
      [...$("#pins").children].map((pin) => pin.dataset.start ?? pin.dataset.goal),
    );
    for (const [row, col] of cells) {
      const key = `${row},${col}`;
      if (!this.cells.has(key) && !ends.has(key)) this.#outline += `M${col} ${row}h1v1h-1z`;
      this.cells.add(key);
    }
    this.#path.setAttribute("d", this.#outline);
    return this;
  }

  replace(cells) {
    this.cells.clear();
    this.#outline = "";
    return this.add(cells);
  }

  remove() {
    this.#path.remove();
    wet.splice(wet.indexOf(this), 1);
  }

  /** Stay until the request is answered and the new picture is ready to take over. */
  async dryAfter(request) {
    await request;
    if (!$("#walls").complete)
      await $("#walls")
        .decode()
        .catch(() => {});
    this.remove();
  }
}
