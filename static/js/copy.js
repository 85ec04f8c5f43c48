// Copy buttons. The text comes from the server, so they wait until it has every stroke.

import { $, announce, complain, on } from "./dom.js";
import { caughtUp } from "./panel.js";
import { copy } from "./transfer.js";
import { isOffline } from "./wire.js";

on("click", "[data-copy]", async (button) => {
  if (isOffline()) {
    return complain(
      "Nothing was copied: this text lacks your latest changes until the server is back.",
    );
  }
  const selector = button.dataset.copy;
  const copied = await copy(caughtUp().then(() => $(selector)));
  const shown = $(`[data-copy="${selector}"]`) ?? button; // it may have been loaded afresh
  shown.dataset.label ??= shown.textContent;
  shown.textContent = copied ? "Copied" : "Press Ctrl+C";
  announce(shown.textContent);
  setTimeout(() => {
    shown.textContent = shown.dataset.label;
  }, 1500);
});
