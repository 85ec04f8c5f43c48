// Share: make the link permanent, copy it, and show the card.

import { $, on } from "./dom.js";
import { load } from "./panel.js";
import { settled } from "./requests.js";
import { copy } from "./transfer.js";

async function showCard(fields) {
  await settled();
  if (!(await load("share", $("#share-card"), fields))) return null;
  $("#share-card").togglePopover(true);
  return $("#share-link");
}

async function share(fields) {
  const link = showCard(fields);
  const copied = await copy(link);
  if (await link) $("#copied").textContent = copied ? "Link copied" : "Copy this link";
}

on("click", "#share", () => share([]));
on("click", "[data-share]", ({ dataset }) => share([["as", dataset.share]]));
on("focusin", "#share-link", (input) => input.select());
