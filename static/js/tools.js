// What a press, drag and release do with each tool. Each gesture is one request and one undo step.

import { $, $$, board, on } from "./dom.js";
import { endAt, Ink, isWall } from "./ink.js";
import { send } from "./requests.js";
import { cellAt, cellSize, contains, nearest, pan } from "./viewport.js";

let tool = "draw";

function choose(name) {
  tool = name;
  for (const button of $$("[data-tool]")) button.ariaPressed = button.dataset.tool === name;
}
on("click", "[data-tool]", (button) => choose(button.dataset.tool));

/** The cells after `from` up to `to`, each sharing a side with the last, so that none leaks. */
export function line([row, col], [toRow, toCol]) {
  const [down, across] = [Math.abs(toRow - row), Math.abs(toCol - col)];
  const [rowStep, colStep] = [Math.sign(toRow - row), Math.sign(toCol - col)];
  const cells = [];
  for (let r = 0, c = 0; r < down || c < across; ) {
    if ((2 * c + 1) * down < (2 * r + 1) * across) c += 1;
    else r += 1;
    cells.push([row + r * rowStep, col + c * colStep]);
  }
  return cells;
}

export function painting(first) {
  const ink = new Ink(isWall(first) ? "open" : "wall").add([first]);
  let last = first;
  return {
    move(pointer) {
      let cell = cellAt(pointer);
      if (pointer.shiftKey) {
        const level = Math.abs(cell[1] - first[1]) >= Math.abs(cell[0] - first[0]);
        cell = nearest(level ? [first[0], cell[1]] : [cell[0], first[1]]);
        ink.replace([first, ...line(first, cell)]);
      } else {
        ink.add(line(last, cell).filter(contains));
      }
      last = cell;
    },
    end: () => ink.dryAfter(send({ edit: "paint", cells: [...ink.cells].join(",") })),
    cancel: () => ink.remove(),
  };
}

/** `moved` is where the end was picked up, if it is being dragged. */
export function placing(end, first, moved = "") {
  const ink = new Ink(end).add([first]);
  let cell = first;
  let dragged = false;
  return {
    move(pointer) {
      const under = nearest(cellAt(pointer));
      if (String(under) === String(cell)) return;
      [cell, dragged] = [under, true];
      ink.replace([cell]);
    },
    end() {
      if (moved && !dragged) return ink.remove();
      choose("draw");
      const edit = () => ({ edit: end === "missing" ? board().missing : end, cells: cell, moved });
      return ink.dryAfter(send(edit));
    },
    cancel: () => ink.remove(),
  };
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

/** The end under a pointer. Zoomed far out, its mark is wider than its cell. */
function grabbedEnd(pointer) {
  const cell = cellAt(pointer);
  if (endAt(cell)) return [endAt(cell), cell];
  if (cellSize() >= 3) return null;
  for (const pin of $$("#pins > .start, #pins > .goal")) {
    const { left, right, top, bottom } = pin.firstElementChild.getBoundingClientRect();
    const { clientX: x, clientY: y } = pointer;
    const [end] = pin.classList;
    if (x >= left && x <= right && y >= top && y <= bottom) {
      return [end, pin.dataset[end].split(",").map(Number)];
    }
  }
  return null;
}

export function gestureFor(pointer) {
  const cell = cellAt(pointer);
  if (tool === "pan" || !contains(cell)) return panning(pointer);
  if (tool !== "draw") return placing(tool, cell);
  const grabbed = grabbedEnd(pointer);
  if (grabbed) return placing(grabbed[0], cell, grabbed[1]);
  return board().missing ? placing("missing", cell) : painting(cell);
}

export function showPointerFor(pointer) {
  const grabs = tool === "pan" || (tool === "draw" && grabbedEnd(pointer));
  $("#stage").classList.toggle("grabs", Boolean(grabs));
}
