// The address bar, Back and Forward, and what a tab remembers through a reload.
//
// An entry in the browser's history cannot be rewritten once it has been left, and strokes may
// still be on their way then. So each entry holds only a number, and `entries` says what it shows.

import { board, when } from "./dom.js";
import { gatherWith, queue, send } from "./requests.js";
import { list, record, showButtons } from "./undo.js";
import { hasFiles, isOffline } from "./wire.js";

const SAVED = "maze-tab";
const MOST_ENTRIES = 100; // browsers keep about half as many

let entries = new Map(); // from an entry's number to its link and its challenge's walk
let entry; // the one that the board belongs to
let timer;
let isSuperseded = false; // whether a later page in this tab has saved since this one ran

const address = () => location.pathname + location.search;
const onScreen = () => ({ link: board().link, walk: board().walk ?? "" });

function pushEntry() {
  const number = Math.random();
  history.pushState({ entry: number }, "");
  return number;
}

/** Browsers ration address changes, so while they come fast only the last is written. */
let recent = [];
function showAddress() {
  const { link, scene } = board();
  if (history.state?.entry !== entry || link === address() || scene === "lost") return;
  recent = recent.filter((time) => time > performance.now() - 10_000);
  if (recent.length >= 80) timer = setTimeout(showAddress, 200);
  else {
    recent.push(performance.now());
    history.replaceState({ entry }, "", link);
  }
}

// Back must work before the reply comes. A file may well be refused, so its entry waits.
when("maze:queued", (job) => {
  if (job.push && !hasFiles(job.fields)) job.entry ??= pushEntry();
});

function arrive(request) {
  entry = request.entry ?? entry;
  if (board().scene !== "lost") entries.set(entry, onScreen());
  clearTimeout(timer);
  if (request.key === "step") timer = setTimeout(showAddress, 150);
  else showAddress();
}

when("maze:board", (request) => {
  const isLate = request.push && !request.entry;
  arrive(isLate ? { entry: pushEntry() } : request);
});
when("maze:refused", arrive);

const visit = (number, link = address()) =>
  send("visit", [], { entry: number, link, visiting: true });

gatherWith("visit", (jobs) => {
  const job = jobs[0];
  const { link, walk } = entries.get(job.entry) ?? { link: job.link, walk: "" };
  const replaces = link.split("?")[0] !== board().link.split("?")[0];
  return { ...job, count: 1, path: "board", fields: Object.entries({ link, walk }), replaces };
});

addEventListener("popstate", () => {
  if (!history.state) history.replaceState({ entry: Math.random() }, "");
  visit(history.state.entry);
});

function save() {
  // A file cannot be saved, and what came after it was meant for its maze.
  const withFile = queue.findIndex((job) => hasFiles(job.fields));
  const unsent = queue.slice(0, withFile < 0 ? undefined : withFile).filter((job) => !job.passing);
  const latest = [...entries].slice(-MOST_ENTRIES);
  const left = { address: address(), entry: history.state?.entry };
  const tab = { list, entry, entries: latest, unsent, left };
  try {
    if (!isSuperseded) sessionStorage.setItem(SAVED, JSON.stringify(tab));
  } catch {
    // Without storage, a reload keeps only the maze in the address.
  }
}

function saved() {
  try {
    return JSON.parse(sessionStorage.getItem(SAVED));
  } catch {
    return null; // as above
  }
}

addEventListener("pagehide", save);
document.addEventListener("visibilitychange", () => document.hidden && save());
addEventListener("pageshow", ({ persisted }) => {
  isSuperseded = persisted;
  if (persisted) location.reload();
});
// Closing the tab is the one thing that loses unsent strokes.
addEventListener("beforeunload", (event) => {
  if (isOffline() && queue.some((job) => job.stroke)) event.preventDefault();
});

/** A reload drops the entry's number if a reply rewrites the address while it is under way. */
function entryOnLoad(left) {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const isSame = isReload || left?.address === address();
  return history.state?.entry ?? (isSame ? left?.entry : null) ?? Math.random();
}

/** Carry on from where the last page in this tab left off. */
export function start() {
  const tab = saved() ?? { list, entries: [], unsent: [] };
  const here = entryOnLoad(tab.left);
  history.replaceState({ entry: here }, "");
  Object.assign(list, tab.list);
  entries = new Map(tab.entries);
  const isOnScreen = (number) => JSON.stringify(entries.get(number)) === JSON.stringify(onScreen());
  const isLost = board().scene === "lost";
  if (!entries.has(here) && !isLost) entries.set(here, onScreen());
  entry = tab.unsent.length ? tab.entry : here;
  if (isOnScreen(entry)) {
    record({ replaces: true, visiting: true });
    showAddress();
  } else if (!isLost || tab.unsent.length) {
    visit(entry);
  }
  for (const job of tab.unsent) send(job.path, job.fields, { ...job, isResumed: true });
  if ((tab.unsent.findLast((job) => job.entry)?.entry ?? entry) !== here) visit(here);
  showButtons();
}
