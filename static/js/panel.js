// The side panel's tabs, and the fragments that load only while they can be seen.

import { $, $$, board, emit, on, when } from "./dom.js";
import { post } from "./wire.js";

const latest = new Map();
let shownMaze = board().link.split("?")[0];
let timer;

export const isShowing = (name) => !$(`#${name}-panel`).hidden;

export function showTab(name) {
  for (const tab of $$("[role=tab]")) {
    const chosen = tab.id === `tab-${name}`;
    tab.ariaSelected = chosen;
    tab.tabIndex = chosen ? 0 : -1;
    $(`#${tab.getAttribute("aria-controls")}`).hidden = !chosen;
  }
  refresh();
}

/** Fill `target` from /panel/`name`. Of overlapping loads, the last one asked for wins. */
export function load(name, target, fields = []) {
  const turn = (latest.get(target) ?? Promise.resolve()).then(() => {
    const wanted = () => latest.get(target) === turn;
    return post(`panel/${name}`, () => [["link", board().link], ...fields], { target, wanted });
  });
  latest.set(target, turn);
  return turn;
}

function refresh() {
  for (const section of $$("[role=tabpanel]:not([hidden]) [data-loads]")) {
    if (section.dataset.loaded === board().link) continue;
    section.dataset.loaded = board().link;
    load(section.dataset.loads, section).then((ok) => ok && emit("maze:loaded", section.id));
  }
}

when("maze:board", (job) => {
  if (job.history === "none") return;
  const maze = board().link.split("?")[0];
  if (maze !== shownMaze) for (const section of $$("[data-stale]")) section.replaceChildren();
  shownMaze = maze;
  clearTimeout(timer);
  timer = setTimeout(refresh, 60);
});

on("click", "[role=tab]", (tab) => {
  showTab(tab.id.slice("tab-".length));
  $("#panel").scrollIntoView({ block: "nearest" }); // on a phone it lies below the board
});

on("keydown", "[role=tab]", (tab, event) => {
  const tabs = $$("[role=tab]");
  const here = tabs.indexOf(tab);
  const index = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
  if (index === undefined) return;
  event.preventDefault();
  tabs.at(index % tabs.length).focus();
  tabs.at(index % tabs.length).click();
});
