// The table of grades: sorting it, and opening a row on the board.

import { $, $$, board, on, showStage, when } from "./dom.js";
import { send } from "./requests.js";

const collator = new Intl.Collator(undefined, { numeric: true });

let mazeLink = ""; // of the maze that rows without one of their own answer
let sorting = null; // a column's key, and 1 or -1
let opened = null; // the open row's name, and which of the rows with that name it is
let lastOpened = null; // the row that a change of option took off the board

export const tokenIn = (link) => link.split("?")[0].split("/").at(-1);

const rows = () => $$(".grades tbody tr");
const rowsNamed = (name) =>
  rows()
    .filter((row) => row.dataset.name === name)
    .sort((a, b) => a.dataset.number - b.dataset.number);
const rowFor = (which) => which && rowsNamed(which.name)[which.index];

function sort() {
  if (!sorting) return;
  const { key, direction } = sorting;
  const compare = ({ dataset: a }, { dataset: b }) =>
    !a[key] - !b[key] || direction * collator.compare(a[key], b[key]) || a.number - b.number;
  $(".grades tbody").append(...rows().sort(compare));
  for (const button of $$(".grades [data-sort]")) {
    const order = direction > 0 ? "ascending" : "descending";
    button.parentElement.ariaSort = button.dataset.sort === key ? order : null;
  }
}

function highlight() {
  const [row, linkBox] = [rowFor(opened), $("#row-link")];
  if ($("#whose")) $("#whose").textContent = row?.dataset.name ?? "";
  if (!linkBox || row?.ariaCurrent) return;
  $(".grades [aria-current]")?.removeAttribute("aria-current");
  linkBox.hidden = !row;
  if (!row) return;
  row.ariaCurrent = "true";
  $("#student-link").setAttribute("value", row.querySelector("a")?.href ?? "");
  row.lastElementChild.append(linkBox);
}

/** Arrange a table that has just arrived as the last one was. */
export function showTable(link) {
  mazeLink = link;
  for (const [number, row] of rows().entries()) row.dataset.number = number;
  sort();
  highlight();
}

export async function openRow(row, { quiet } = {}) {
  const { name, answer, maze = tokenIn(mazeLink) } = row.dataset;
  const { algorithm, order, diagonal, scene, link } = board();
  const which = { name, index: rowsNamed(name).indexOf(row) };
  const options = { key: "row", row: which, replaces: maze !== tokenIn(link) };
  const fields = { link: `/m/${maze}`, answer, algorithm, order, diagonal };
  const ok = await send("answer", fields, { ...options, push: scene !== "answer" && !quiet });
  if (ok && !quiet) showStage();
}

/** After regrading, the board shows the new verdict of the row that was open. */
export function reopenRow() {
  const row = rowFor(opened ?? lastOpened);
  if (row?.dataset.answer) openRow(row, { quiet: true });
}

when("maze:board", ({ row, path, passing }) => {
  if (!passing) {
    lastOpened = path === "search" ? (opened ?? lastOpened) : null;
    opened = row ?? (path === "answer" ? opened : null);
  }
  highlight();
});

on("click", ".grades [data-sort]", ({ dataset: { sort: key } }) => {
  sorting = { key, direction: sorting?.key === key ? -sorting.direction : 1 };
  sort();
});

on("click", ".grades [data-answer]", (row, event) => {
  const wantsNewTab =
    event.target.closest("a") && (event.ctrlKey || event.metaKey || event.shiftKey);
  if (wantsNewTab || event.target.closest("#row-link")) return;
  event.preventDefault();
  openRow(row);
});
