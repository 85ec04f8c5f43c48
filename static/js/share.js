// The Share card: show it and copy its link, and close it once that link is out of date.

import { $, board, on, when } from "./dom.js";
import { copy } from "./transfer.js";

const card = $("#share-card");
let shared; // the board's link when the card was filled

when("maze:loading", async ({ target, done }) => {
  if (target !== card) return;
  const link = done.then((ok) => {
    if (!ok) return null;
    shared = board().link;
    card.togglePopover(true);
    return $("#share-link");
  });
  const copied = await copy(link);
  if (await link) $("#copied").textContent = copied ? "Link copied" : "Copy this link";
});

function close() {
  card.togglePopover(false);
  card.replaceChildren();
}
when("maze:queued", (job) => job.key === "look" || !card.hasChildNodes() || close());
when("maze:board", () => board().link === shared || !card.hasChildNodes() || close());

on("focusin", "#share-link", (input) => input.select());
