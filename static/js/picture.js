// The user's own picture over the grid, with the path on it. It stays in the browser: the server
// is sent only its `frame`, which says where the maze lies in it, and replies with what to draw.

import { $, $$, board, clamp, complain, on, when } from "./dom.js";
import { load } from "./panel.js";
import { openedFile } from "./reading.js";
import { open, send, settled } from "./requests.js";
import { download } from "./transfer.js";
import { bodyOf, root } from "./wire.js";

const SCENES = ["plain", "blocked", "needs_ends"]; // the others need the grid
const SMALLEST_BOX = 12; // pixels on screen

let opened = null; // the picture that the maze came from: its file, size, frame and maze's shape
let boxing = null; // the picture, perhaps a refused one, on which a box is to be drawn
let shown = null; // the file in the <img>
let view = "picture";
let corner = null; // where the drag of a box began

const shape = () => String([board().height, board().width]);
const sizeIn = ({ dataset }) => dataset.size.split(",").map(Number);
const isCurrent = () =>
  opened?.file === openedFile() && opened.shape === shape() && SCENES.includes(board().scene);

/** The end that a tap would place, if any. */
function endToPlace() {
  const { tool } = $("[data-tool][aria-pressed=true]").dataset;
  return tool === "start" || tool === "goal" ? tool : board().missing.split(" ")[0];
}

function setImage(blob) {
  URL.revokeObjectURL($("#picture-image").src);
  $("#picture-image").src = URL.createObjectURL(blob);
}

function render() {
  const picture = boxing ?? (isCurrent() && view === "picture" && opened);
  $("#picture").hidden = !picture;
  $("#picture").classList.toggle("boxing", Boolean(boxing));
  $("#picture-controls").hidden = Boolean(boxing) || !isCurrent();
  $("#save-picture").disabled = board().status !== "solved";
  for (const button of $$("[data-view]")) button.ariaPressed = button.dataset.view === view;
  if (!picture) return;
  $("#picture").style.setProperty("--shape", picture.size[0] / picture.size[1]);
  if (shown !== picture.file) {
    shown = picture.file;
    setImage(shown);
    $("#picture-image").dataset.original = "";
  }
  if (!boxing) load("picture/overlay", $("#picture-overlay"), [["frame", opened.frame]]);
}

function showView(name) {
  view = name;
  render();
}

function boxOn(picture) {
  boxing = picture;
  corner = null;
  $("#picture-box").hidden = true;
  render();
}

// Few browsers can show HEIC, so the server makes a JPEG of it.
$("#picture-image").addEventListener("error", async ({ target }) => {
  if (!("original" in target.dataset)) return;
  delete target.dataset.original;
  const file = shown;
  const request = { method: "POST", body: bodyOf([["maze", file]]) };
  const reply = await fetch(`${root}/picture/preview`, request).catch(() => null);
  const preview = reply?.ok && (await reply.blob());
  if (shown !== file) return;
  if (preview) return setImage(preview);
  [shown, view] = [null, "grid"];
  boxOn(null);
  complain("The picture cannot be shown just now, so this is its grid.");
});

when("maze:board", ({ path, key }) => {
  if (key === "look") return;
  const facts = $("#choose-box");
  if (path === "open" && facts) {
    const { frame, first } = facts.dataset;
    opened = { file: openedFile(), size: sizeIn(facts), frame, shape: shape() };
    view = first;
    for (const part of $$("#picture-overlay, #picture-offer")) part.replaceChildren();
  }
  boxOn(null);
});
when("maze:refused", ({ path }) => {
  if (path !== "open") return;
  const refusal = $("#no-maze");
  boxOn(refusal && { file: $("#refused-file").files[0], size: sizeIn(refusal) });
});

on("click", "[data-view]", ({ dataset }) => showView(dataset.view));
on("focusin", "#grid", () => $("#picture").hidden || boxing || showView("grid"));
on("click", "#choose-box", () => {
  boxOn(opened);
  $("#picture").scrollIntoView({ block: "nearest" });
});
on("click", "#cancel-box, #dismiss", (button) => {
  if (boxing) boxOn(null);
  if (button.id === "cancel-box") $("#dismiss")?.click();
});
on("click", "#save-picture", async () => {
  await settled();
  const fields = { maze: opened.file, frame: opened.frame, link: board().link };
  download(`${root}/picture/solved`, { method: "POST", body: bodyOf(Object.entries(fields)) });
});

/** How far across and down the picture a pointer is, from 0 to 1. */
function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = $("#picture-sheet").getBoundingClientRect();
  return [clamp((clientX - left) / width, 0, 1), clamp((clientY - top) / height, 0, 1)];
}

const inPixels = (shares, { size }) => shares.map((share, n) => Math.floor(share * size[n % 2]));

/** Left, top, right and bottom of the box being dragged. */
function boxTo(pointer) {
  const place = placeOf(pointer);
  return [Math.min, Math.max].flatMap((pick) => place.map((at, axis) => pick(at, corner[axis])));
}

on("click", "#picture-sheet", (_, event) => {
  if (boxing) return;
  const end = endToPlace();
  if (!end) return showView("grid"); // where the drawing is done
  const [x, y] = inPixels(placeOf(event), opened);
  send("picture/tap", { frame: opened.frame, end, x, y });
  if ($("[data-tool=draw]").ariaPressed !== "true") $("[data-tool=draw]").click();
});

on("pointerdown", "#picture.boxing", (picture, event) => {
  if (event.target.closest("button")) return;
  picture.setPointerCapture(event.pointerId);
  corner = placeOf(event);
});
on("pointermove", "#picture.boxing", (_, event) => {
  if (!corner) return;
  const [left, top, right, bottom] = boxTo(event);
  const inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`);
  $("#picture-box").style.inset = inset.join(" ");
  $("#picture-box").hidden = false;
});
on("pointercancel", "#picture.boxing", () => boxOn(boxing));
on("pointerup", "#picture.boxing", (_, event) => {
  if (!corner) return;
  const { offsetWidth, offsetHeight } = $("#picture-box");
  if (Math.min(offsetWidth, offsetHeight) < SMALLEST_BOX) return boxOn(boxing);
  const box = inPixels(boxTo(event), boxing);
  corner = null;
  open({ maze: boxing.file, box: String(box) }, { file: boxing.file });
});
