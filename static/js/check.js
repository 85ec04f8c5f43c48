// The Check tab. Answers stay in the browser, and are sent again whenever one is drawn.

import { $, on, showStage } from "./dom.js";
import { load } from "./panel.js";
import { send } from "./requests.js";
import { inMemory } from "./transfer.js";

let answers = [];

async function draw(answer, name) {
  await send("answer", { answer, name });
  showStage();
}

export function checkText(text) {
  $("#answer-text").value = text;
  return draw(new Blob([text]), "");
}

export async function checkFiles(files) {
  const chosen = await inMemory(files);
  if (!chosen.length) return;
  const fields = chosen.map((file) => ["answer", file]);
  if (!(await load("panel/grades", $("#grades"), fields))) return;
  answers = chosen;
  if (answers.length === 1) draw(answers[0], answers[0].name);
  else $("#grades").scrollIntoView({ block: "start" });
}

on("change", "#answers", async (input) => {
  await checkFiles([...input.files]);
  input.value = "";
});
on("click", "[data-answer]", ({ dataset }) => {
  draw(answers[dataset.answer], answers[dataset.answer].name);
});
