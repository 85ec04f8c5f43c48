// Mouse, pen and fingers on the board, routed to a gesture.

import { walking } from "./challenge.js";
import { $, board, on } from "./dom.js";
import { isReplacing } from "./requests.js";
import { gestureFor, panning, showPointerFor } from "./tools.js";
import { cellAt, centreOn, contains, fit, pan, zoom } from "./viewport.js";

const stage = $("#stage");
const pressed = new Map();
let gesture = null;

function pinching() {
  const measure = () => {
    const [a, b] = pressed.values();
    const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    return { ...middle, gap: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1 };
  };
  let last = measure();
  return {
    move() {
      const now = measure();
      zoom(now.gap / last.gap, last);
      pan(now.clientX - last.clientX, now.clientY - last.clientY);
      last = now;
    },
  };
}

function steering(pointer) {
  const box = $("#overview").getBoundingClientRect();
  const move = ({ clientX, clientY }) =>
    centreOn([
      ((clientY - box.top) / box.height) * board().height,
      ((clientX - box.left) / box.width) * board().width,
    ]);
  move(pointer);
  return { move };
}

function begin(event) {
  if (pressed.size > 1) return pinching();
  if (event.target.closest("#overview")) return steering(event);
  if (event.button !== 0) return panning(event);
  if (isReplacing()) return null;
  return board().scene === "challenge" ? walking(event) : gestureFor(event);
}

on("pointerdown", "#viewport", (_, event) => {
  pressed.set(event.pointerId, event);
  gesture?.cancel?.();
  gesture = begin(event);
  if (event.isTrusted) stage.setPointerCapture(event.pointerId);
});

stage.addEventListener("pointermove", (event) => {
  if (pressed.has(event.pointerId)) {
    pressed.set(event.pointerId, event);
    const between = event.getCoalescedEvents?.() ?? [];
    for (const pointer of between.length ? between : [event]) gesture?.move(pointer);
  }
  hover(event);
});

for (const type of ["pointerup", "pointercancel"]) {
  stage.addEventListener(type, (event) => {
    if (!pressed.delete(event.pointerId)) return;
    gesture?.end?.(event);
    gesture = null;
  });
}

function hover(event) {
  const cell = cellAt(event);
  const overGrid = pressed.size > 0 || event.target.id === "grid";
  const shown = overGrid && event.type !== "pointerleave" && contains(cell);
  $("#place").textContent = shown ? `row ${cell[0]}, col ${cell[1]}` : "";
  $("#hover").classList.toggle("shown", shown && event.pointerType !== "touch");
  $("#hover").setAttribute("transform", `translate(${cell[1]} ${cell[0]})`);
  if (shown && !pressed.size) showPointerFor(event);
}
stage.addEventListener("pointerleave", hover);

stage.addEventListener(
  "wheel",
  (event) => {
    if (!event.target.closest("#viewport")) return;
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) return pan(-event.deltaX, 0);
    // A trackpad's pinch arrives as a small wheel movement with Ctrl held.
    const rate = event.deltaMode
      ? 0.08
      : event.ctrlKey && Math.abs(event.deltaY) < 50
        ? 0.01
        : 0.003;
    zoom(Math.exp(-event.deltaY * rate), event);
  },
  { passive: false },
);

stage.addEventListener("contextmenu", (event) => {
  if (event.target === stage || event.target.closest("#viewport")) event.preventDefault();
});

on("click", "#zoom-in", () => zoom(2));
on("click", "#zoom-out", () => zoom(0.5));
on("click", "#zoom-fit", fit);
