// The Text tab: the maze as editable text.

import { $, on, when } from "./dom.js";
import { openBlob } from "./files.js";

const editor = $("#maze-text");
let timer;
let typed = false; // whether the editor holds the user's words, which a reply must not rewrite

function apply() {
  clearTimeout(timer);
  openBlob(new Blob([editor.value]), [], { push: false, key: "text", quiet: true });
}

editor.addEventListener("input", () => {
  typed = true;
  clearTimeout(timer);
  timer = setTimeout(apply, 600);
});
on("click", "#apply-text", apply);

when("maze:board", (job) => {
  if (job.key !== "text" && !job.passing) typed = false;
});

when("maze:loaded", (id) => {
  if (id !== "solution") return;
  const text = $("#fresh-text")?.content.textContent;
  $("#too-large").hidden = Boolean(text);
  for (const part of [editor, $("#apply-text"), $("[data-copy='#maze-text']")]) part.hidden = !text;
  if (!typed) editor.value = text ?? "";
});
