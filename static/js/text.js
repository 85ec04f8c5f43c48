// The Text tab: the maze as editable text, and copying.

import { $, announce, on, when } from "./dom.js";
import { openBlob } from "./files.js";
import { copy } from "./transfer.js";

const editor = $("#maze-text");
let timer;
let typed = false; // whether the editor holds the user's words, which a reply must not rewrite

function apply() {
  clearTimeout(timer);
  openBlob(new Blob([editor.value]), [], { history: "replace", key: "text", quiet: true });
}

editor.addEventListener("input", () => {
  typed = true;
  clearTimeout(timer);
  timer = setTimeout(apply, 600);
});
on("click", "#apply-text", apply);

when("maze:board", (job) => {
  if (job.key !== "text" && job.history !== "none") typed = false;
});

when("maze:loaded", (id) => {
  if (id !== "solution") return;
  const text = $("#fresh-text")?.content.textContent;
  $("#too-large").hidden = Boolean(text);
  for (const part of [editor, $("#apply-text"), $("[data-copy='#maze-text']")]) part.hidden = !text;
  if (!typed) editor.value = text ?? "";
});

on("click", "[data-copy]", async (button) => {
  button.dataset.label ??= button.textContent;
  button.textContent = (await copy($(button.dataset.copy))) ? "Copied" : "Press Ctrl+C";
  announce(button.textContent);
  setTimeout(() => {
    button.textContent = button.dataset.label;
  }, 1500);
});
