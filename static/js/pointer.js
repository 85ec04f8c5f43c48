// Mouse, pen and fingers on the board, routed to a gesture.

import { walking } from "./challenge.js";
import { $, board, on } from "./dom.js";
import { approaching, gestureFor, isTooSmall, panning, showPointerFor } from "./tools.js";
import { cellAt, centreOn, contains, fit, pan, placeOverview, zoom } from "./viewport.js";

const stage = $("#stage");
const pressed = new Map(); // every pointer that is down, wherever on the page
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
  const end = () => {
    stage.classList.remove("steering");
    placeOverview();
  };
  stage.classList.add("steering"); // the overview must not change corners under the pointer
  move(pointer);
  return { move, end, cancel: end };
}

function begin(event) {
  if (pressed.size > 1) return pinching();
  // A press that closes a card does nothing else, and nor does a finger beside a scrolling one.
  if ($(":popover-open") || (event.pointerType === "touch" && !event.isPrimary)) return null;
  if (event.target.closest("#overview")) return steering(event);
  if (event.button !== 0) return panning(event);
  if (board().scene !== "challenge") return gestureFor(event);
  return isTooSmall() ? approaching(event) : walking(event);
}

document.addEventListener("pointerdown", (event) => {
  const isOnBoard = event.target.closest?.("#viewport");
  if (event.isPrimary) pressed.clear();
  pressed.set(event.pointerId, event);
  if (!isOnBoard && !gesture) return;
  gesture?.cancel?.();
  gesture = isOnBoard || pressed.size > 1 ? begin(event) : null;
  if (isOnBoard && event.isTrusted) stage.setPointerCapture(event.pointerId);
});

// WebKit would otherwise select the page's text once a drag leaves the board.
on("mousedown", "#viewport", (_, event) => {
  event.preventDefault();
  getSelection().removeAllRanges();
  $("#grid").focus({ preventScroll: true });
});
document.addEventListener("selectstart", (event) => gesture && event.preventDefault());

document.addEventListener("pointermove", (event) => {
  if (pressed.has(event.pointerId)) {
    pressed.set(event.pointerId, event);
    const between = event.getCoalescedEvents?.() ?? [];
    for (const pointer of between.length ? between : [event]) gesture?.move?.(pointer);
  }
});
stage.addEventListener("pointermove", hover);

for (const [type, outcome] of Object.entries({ pointerup: "end", pointercancel: "cancel" })) {
  document.addEventListener(type, (event) => {
    if (!pressed.delete(event.pointerId)) return;
    gesture?.[outcome]?.(event);
    gesture = null;
  });
}

function hover(event) {
  const cell = cellAt(event);
  const overGrid = gesture || event.target.id === "grid";
  const shown = Boolean(overGrid) && event.type !== "pointerleave" && contains(cell);
  $("#place").textContent = shown ? `row ${cell[0]}, col ${cell[1]}` : "";
  $("#hover").classList.toggle("shown", shown && !gesture && event.pointerType !== "touch");
  if (shown && !gesture) showPointerFor(event);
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
    hover(event);
  },
  { passive: false },
);

stage.addEventListener("contextmenu", (event) => {
  if (event.target === stage || event.target.closest("#viewport")) event.preventDefault();
});

on("click", "#zoom-in", () => zoom(2));
on("click", "#zoom-out", () => zoom(0.5));
on("click", "#zoom-fit", fit);
