// Menus, forms and buttons: what they send, and how they follow the board.

import { $, $$, board, complain, on, showStage, when } from "./dom.js";
import { load } from "./panel.js";
import { open, send, settled } from "./requests.js";
import { download } from "./transfer.js";
import { root } from "./wire.js";

const fieldsOf = (form, submitter) =>
  [...new FormData(form, submitter)].filter(([name]) => name !== "link");

function fileUrl(name, fields = []) {
  const [path, query] = board().link.split("?");
  const search = new URLSearchParams([...new URLSearchParams(query), ...fields]);
  return `${path}/${name}${search.size ? "?" : ""}${search}`;
}

function showOptions() {
  const options = new URL(board().link, location.href).searchParams;
  const algorithm = options.get("algorithm") ?? "shortest";
  $("#algorithm").value = algorithm;
  $("#order").value = options.get("order") ?? "";
  $("#diagonal").checked = options.has("diagonal");
  for (const text of $$("[data-explains]")) text.hidden = text.dataset.explains !== algorithm;
  for (const card of $$("[data-algorithm]"))
    card.ariaPressed = card.dataset.algorithm === algorithm;
  document.body.toggleAttribute("data-challenge", options.has("challenge"));
}

const shown = {};

/** Only what changed is touched: most replies change neither the options nor the size. */
export function showControls() {
  const { link, height, width } = board();
  const [query, size] = [link.split("?")[1] ?? "", `${height},${width}`];
  if (query !== shown.query) showOptions();
  if (size !== shown.size) {
    $("#resize-form").elements.rows.value = height;
    $("#resize-form").elements.cols.value = width;
  }
  Object.assign(shown, { query, size });
  for (const file of $$("[data-file]")) file.href = fileUrl(file.dataset.file);
}

when("maze:board", (job) => job.history === "none" || showControls());
when("maze:refused", showOptions);

function setOption(values) {
  $("#comparison").replaceChildren();
  send({ ...values, step: "" });
}
on("change", "#algorithm", (menu) => send({ algorithm: menu.value, step: "" }));
on("change", "#order", (menu) => setOption({ order: menu.value }));
on("change", "#diagonal", (box) => setOption({ diagonal: Number(box.checked) }));
on("change", "#examples", (menu) => {
  open({ example: menu.value });
  menu.value = "";
});

on("submit", "[data-opens]", async (form, event) => {
  event.preventDefault();
  if (form.popover) form.hidePopover();
  if (await open(fieldsOf(form))) showStage();
});
on("submit", "[data-edits]", (form, event) => {
  event.preventDefault();
  send(fieldsOf(form, event.submitter));
});
on("click", "[data-edit]", ({ dataset }) => send({ ...dataset }));
on("click", "[data-set]", ({ dataset }) => send([...new URLSearchParams(dataset.set)]));
on("click", "a[data-visit]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  send({ link: link.getAttribute("href") }, { history: "push" });
});
on("click", "#notice", (_, { target }) => {
  if (target.closest("[data-dismiss]") || target.id === "notice") complain("");
});

on("click", "#compare", async () => {
  await settled();
  load("compare", $("#comparison"));
});

async function save(name, fields) {
  await settled();
  download(fileUrl(name, fields));
}
on("click", "[data-file]", ({ dataset }, event) => {
  event.preventDefault();
  save(dataset.file);
});
on("click", "[data-export]", ({ dataset, form }) => save(`maze.${dataset.export}`, fieldsOf(form)));
on("click", "[data-set-of]", ({ dataset, form }) => {
  const query = new URLSearchParams(fieldsOf(form));
  if (form.reportValidity()) download(`${root}/api/set.${dataset.setOf}?${query}`);
});
on("click", "#print", () => print());
