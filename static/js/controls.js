// Controls say in their templates what they post and what they replace. This file gives each of
// their requests its turn behind the gestures, and keeps their values in step with the board.

import { $, $$, board, complain, on, showStage, when } from "./dom.js";
import { load } from "./panel.js";
import { queue, send } from "./requests.js";
import { root } from "./wire.js";

document.addEventListener("htmx:config:request", async (event) => {
  const { fields: isOurs, request, target, swap, push, vals, sourceElement } = event.detail.ctx;
  if (isOurs) return;
  event.preventDefault();
  const path = request.action.slice(`${root}/`.length);
  // A form's own link is for browsers without JavaScript, and is as old as the page.
  const fields = [...request.body].filter(([name]) => name !== "link" || vals?.link);
  if (target.id !== "board") return load(path, target, fields, swap);
  const overtakes = sourceElement.getAttribute("hx-sync") === "this:replace";
  const key = overtakes ? sourceElement.id : undefined;
  sourceElement.closest("[popover]")?.hidePopover();
  const replaces = path.startsWith("open");
  const ok = await send(path, fields, { key, replaces, push: Boolean(push) });
  if (ok && !overtakes) showStage();
});

// Enter leaves the focus in the field, where Ctrl+Z would undo the typing and not the maze.
on("submit", "#resize-form", (form) => form.querySelector("button").focus());

const shown = {};

/** Only what changed is touched: most replies change neither the options nor the size. */
export function showControls() {
  const { scene, algorithm, order, diagonal, height, width } = board();
  if (document.body.dataset.showing !== scene) document.body.dataset.showing = scene;
  const [search, size] = [String([algorithm, order, diagonal]), String([height, width])];
  if (search !== shown.search && !queue.some((job) => job.path === "search")) {
    shown.search = search;
    $("#algorithm").value = algorithm;
    $("#order").value = order;
    $("#diagonal").checked = diagonal === "1";
    for (const text of $$(".about")) text.hidden = text.id !== `about-${algorithm}`;
    for (const card of $$(".trials button")) card.ariaPressed = card.value === algorithm;
  }
  if (size !== shown.size) {
    shown.size = size;
    $("#resize-form").elements.rows.value = height;
    $("#resize-form").elements.cols.value = width;
  }
}

when("maze:queued", ({ path }) => {
  if (path === "search") shown.search = null;
});
when("maze:board", showControls);
when("maze:refused", showControls);

on("click", "#notice", (_, { target }) => {
  if (target.closest("#dismiss") || target.id === "notice") complain("");
});
