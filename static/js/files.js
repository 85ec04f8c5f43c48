// Getting a maze in: chosen, dropped or pasted. The file is kept, to be read again another way.

import { checkFiles, checkText } from "./check.js";
import { $, complain, isTyping, on, showStage, when } from "./dom.js";
import { origin } from "./undo.js";
import { isShowing, showTab } from "./panel.js";
import { open } from "./requests.js";
import { inMemory } from "./transfer.js";

let file = null; // the one that "Read as" describes
let described = null; // the origin of the mazes that came from it

/** The file that the maze on screen came from, or that a question is being asked about. */
export const openedFile = () => (described === origin() ? file : null);

export async function openBlob(blob, choices = [], options = {}) {
  const ok = await open([["maze", blob], ...choices], { ...options, file: blob });
  if (ok && !options.quiet) showStage();
  return ok;
}

async function openFile(chosen) {
  const [blob] = await inMemory([chosen]);
  if (blob) openBlob(blob);
}

when("maze:board", (job) => {
  if (job.path === "open") [file, described] = [job.file, origin()];
  if (!job.passing) $("#reading").hidden = described !== origin();
});

when("maze:refused", (job) => {
  const question = $("#reading-form[data-asking]:not([data-seen])");
  if (!question) return;
  question.dataset.seen = "";
  [file, described] = [job.file, origin()];
  $("#reading").hidden = false;
  showTab("maze");
  question.querySelector("button").focus();
});

on("change", "#upload", async (input) => {
  if (input.files.length) await openFile(input.files[0]);
  input.value = "";
});

on("change", "#reading-form", (form, { target }) => {
  if (target.name === "grid") return openBlob(file, [["grid", target.value]], { quiet: true });
  const others = [...form.querySelectorAll("select")].filter((select) => select !== target);
  const rivals = others.filter((select) => select.value === target.value);
  if (target.value === "start") for (const rival of rivals) rival.value = "open";
  // Turning the only open symbol into wall means that the two were the wrong way round.
  if (target.value === "wall" && !others.some((select) => select.value === "open")) {
    for (const rival of rivals) rival.value = "open";
  }
  openBlob(file, [...new FormData(form)], { quiet: true, push: false });
});
on("submit", "#reading-form", (_, event) => event.preventDefault());

on("click", "[data-wall]", ({ dataset, form }) => {
  openBlob(file, Object.entries({ wall: dataset.wall, grid: form.elements.grid.value }));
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
  if (isShowing("check")) checkFiles(files);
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
