// The Check tab. Files stay in the browser, and all are sent again whenever something changes.

import { $, board, complain, on, showStage, when } from "./dom.js";
import { droppedFiles, withPath } from "./folders.js";
import { openRow, reopenRow, showTable, tokenIn } from "./grades.js";
import { load } from "./panel.js";
import { send, settled } from "./requests.js";
import { inMemory } from "./transfer.js";
import { origin } from "./undo.js";

// Each answer is a file and the round in which it was added. `link` is the maze that they are for
// if there is no set: drawing on the board afterwards changes no mark.
const NO_CLASS = { answers: [], set: null, link: "", origin: null };
let graded = NO_CLASS;
let updates = Promise.resolve();
let pasted = null; // the text whose verdict is on the board

const rules = () => ({
  require: $("#require").value,
  order: board().order,
  diagonal: board().diagonal,
});
let shownRules = rules();

const hasSet = () => Boolean($(".grades[data-set]"));
const isOtherMaze = () => !hasSet() && tokenIn(graded.link) !== tokenIn(board().link);

function showWhichMaze() {
  if (!isOtherMaze()) graded = { ...graded, origin: origin() };
  if ($("#other-maze")) $("#other-maze").hidden = !isOtherMaze();
}

/** Grade the class that `change` makes of the last one. If that is refused, the last one stays. */
function update(change) {
  updates = updates.then(async () => {
    await settled();
    const { answers, set, link } = change(graded);
    const wanted = { answers, set, link: link || board().link.split("?")[0], origin: origin() };
    const fields = [
      ...Object.entries({ ...rules(), link: wanted.link }),
      ["rounds", answers.map(({ round }) => round).join(" ")],
      ...answers.map(({ file }) => ["answer", file]),
      ...(set ? [["set", set]] : []),
    ];
    if (!(await load("panel/grades", $("#grades"), fields))) return false;
    graded = link ? { ...wanted, origin: graded.origin } : wanted;
    complain("");
    showTable(graded.link);
    showWhichMaze();
    return true;
  });
  return updates;
}

async function regrade(change = (same) => same) {
  await updates; // the first table may be on its way, under the old rules
  if (!$(".grades")) return;
  $("#grades").ariaBusy = true;
  const ok = await update(change);
  $("#grades").ariaBusy = false;
  if ($("#stale-grades")) $("#stale-grades").hidden = ok;
  if (ok) reopenRow();
}

async function addAnswers(chosen) {
  const files = await inMemory(chosen);
  if (!files.length) return;
  // Two downloads from a course site have one name, so a zip never replaces another.
  const names = new Set(files.map(({ name }) => name).filter((name) => !/\.zip$/i.test(name)));
  const ok = await update((before) => {
    const isNewJob = isOtherMaze() && before.origin !== origin(); // another maze was opened
    const { answers, ...rest } = isNewJob ? NO_CLASS : before;
    const round = (answers.at(-1)?.round ?? 0) + 1;
    const kept = answers.filter(({ file }) => !names.has(file.name));
    return { ...rest, answers: [...kept, ...files.map((file) => ({ file, round }))] };
  });
  if (!ok) return;
  const { rows } = $(".grades tbody");
  if (rows.length === 1 && rows[0].dataset.answer) return openRow(rows[0]);
  reopenRow();
  $("#grades").scrollIntoView({ block: "start" });
}

export const checkDropped = async (transfer) => addAnswers(await droppedFiles(transfer));

export async function checkText(text) {
  $("#answer-text").value = text;
  const fields = { text: new Blob([text]), require: $("#require").value };
  if (await send("answer/text", fields, { pasted: text })) showStage();
}

function showRules() {
  const { require, order, diagonal } = rules();
  $("#required-order").hidden = !["backtrack", "dfs"].includes(require);
  $("#required-order select").value = order;
  $("#allow-diagonal").checked = diagonal === "1";
}

function followRules() {
  if (JSON.stringify(rules()) === JSON.stringify(shownRules)) return false;
  shownRules = rules();
  showRules();
  regrade();
  if (pasted !== null) checkText(pasted);
  return true;
}

when("maze:board", (request) => {
  const staysOnAnswer = request.passing || (request.path === "answer" && !request.row);
  if (request.path !== "search" && !staysOnAnswer) pasted = request.pasted ?? null;
  if (!followRules() && request.path === "search") pasted = null;
  if (!request.passing) showWhichMaze();
});
when("maze:refused", showRules);
showRules();

on("change", "#require", followRules);
on("click", "#check-answer", () => checkText($("#answer-text").value));
on("change", "#answers, #answer-folder", async (input) => {
  const files = [...input.files].map((file) => withPath(file, file.webkitRelativePath));
  await addAnswers(files);
  input.value = "";
});
on("change", "#maze-set", async (input) => {
  const [set] = await inMemory([...input.files]);
  input.value = "";
  if (set && (await update((before) => ({ ...before, set })))) reopenRow();
});
on("click", "#regrade", () => regrade((before) => ({ ...before, link: "" })));
on("click", "#retry-grades", () => regrade());
on("click", "#clear-grades", () => {
  graded = NO_CLASS;
  $("#grades").replaceChildren();
  $("#answers").focus();
});
