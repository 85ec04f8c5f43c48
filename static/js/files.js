// Getting a maze in: chosen, dropped or pasted.

import { checkDropped, checkText } from "./check.js";
import { $, complain, isTyping, on, showStage } from "./dom.js";
import { isShowing } from "./panel.js";
import { showRefusal } from "./refusal.js";
import { open } from "./requests.js";
import { inMemory } from "./transfer.js";

async function openFile(chosen) {
  const [file] = await inMemory([chosen]);
  if (!file) showRefusal();
  else if (await open([["maze", file]], { file })) showStage();
}

on("change", "#upload, #camera", async (input) => {
  if (input.files.length) await openFile(input.files[0]);
  input.value = "";
});

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  $("#drop-cover").textContent = isShowing("check") ? "Drop answers to check" : "Drop to open";
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) document.body.classList.remove("dropping");
});
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!carriesFiles(event)) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  if (isShowing("check")) checkDropped(event.dataTransfer);
  else if (files.length === 1) openFile(files[0]);
  else complain("Drop one maze at a time. To grade many answers, open the Check tab first.");
});

addEventListener("paste", (event) => {
  if (isTyping(event)) return;
  // A spreadsheet copies a picture of its cells too, so text comes first.
  const text = event.clipboardData.getData("text/plain");
  const [picture] = event.clipboardData.files;
  if (picture && !text.includes("\n")) openFile(picture);
  else if (text && isShowing("check")) checkText(text);
  else if (text) openFile(new File([text], "pasted.txt"));
});
