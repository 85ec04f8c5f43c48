// The side panel's tabs, and fragments other than the board.
//
// An element with hx-trigger="maze:changed" loads whenever it is in sight and the link is new.
// One of class "perishable" is emptied when the maze or the rules for moving change.
// Events: maze:loading, with the target and a promise; maze:loaded, with the target's id.

import { $, $$, board, emit, on, when } from "./dom.js";
import { merged, settled } from "./requests.js";
import { post } from "./wire.js";

const latest = new Map(); // for each target, its last load
const loadedFor = new WeakMap();
let timer;

const puzzle = () => String([board().link.split("?")[0], board().order, board().diagonal]);
let shownPuzzle = puzzle();

export const isShowing = (name) => !$(`#${name}-panel`).hidden;

function showTab(name) {
  for (const tab of $$("[role=tab]")) {
    const chosen = tab.id === `tab-${name}`;
    tab.ariaSelected = chosen;
    tab.tabIndex = chosen ? 0 : -1;
    $(`#${tab.getAttribute("aria-controls")}`).hidden = !chosen;
  }
  refresh();
}

/**
 * Fill `target` from `path`, once every stroke has landed; resolves to whether that worked.
 * Of overlapping loads the last wins, and a reply about a maze that has gone is asked for again.
 */
export function load(path, target, fields = [], swap = "innerHTML") {
  const isLatest = () => latest.get(target) === done;
  const attempt = async () => {
    await settled();
    if (!isLatest()) return false;
    const [asked, own] = [puzzle(), merged([["link", board().link]], fields)];
    let wanted = true;
    const accept = () => {
      wanted = isLatest() && asked === puzzle();
      return wanted;
    };
    const status = await post(path, () => own, { target, swap, accept, persist: isLatest });
    if (!wanted) return attempt();
    const ok = status > 0 && status < 400;
    if (ok) emit("maze:loaded", target.id);
    return ok;
  };
  const done = (latest.get(target) ?? Promise.resolve()).then(attempt);
  latest.set(target, done);
  emit("maze:loading", { target, done });
  return done;
}

function refresh() {
  for (const section of $$("[role=tabpanel]:not([hidden]) [hx-trigger='maze:changed']")) {
    const subject = puzzle() + board().algorithm;
    if (loadedFor.get(section) === subject) continue;
    loadedFor.set(section, subject);
    htmx.trigger(section, "maze:changed", {}, false);
  }
}

/** Resolves once the panel in sight describes everything on the board. */
export async function caughtUp() {
  await settled();
  refresh();
  await Promise.all(latest.values());
}

when("maze:board", () => {
  if (puzzle() !== shownPuzzle) for (const section of $$(".perishable")) section.replaceChildren();
  shownPuzzle = puzzle();
  clearTimeout(timer);
  timer = setTimeout(refresh, 60);
});

on("click", "[role=tab]", (tab) => {
  showTab(tab.id.slice("tab-".length));
  $("#panel").scrollIntoView({ block: "start" }); // on a phone it lies below the board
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
