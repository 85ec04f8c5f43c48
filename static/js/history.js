// The address bar, Back and Forward, and this tab's undo list. All of them hold links.

import { $, board, on, when } from "./dom.js";
import { send } from "./requests.js";

const MOST = 1000;
const SAVED = "maze-undo";

// A step is a link, and the number of the opening that its maze descends from.
let steps = [];
let at = -1;
let timer;

export const origin = () => steps[at].origin;

/** The link without its replay step, which is not worth an undo. */
function lasting() {
  const url = new URL(board().link, location.href);
  url.searchParams.delete("step");
  return url.pathname + url.search;
}

function record(isAnother) {
  if (steps[at]?.link === lasting() && !isAnother) return;
  const step = { link: lasting(), origin: isAnother ? Math.random() : steps[at]?.origin };
  const earlier = steps.slice(0, steps[at]?.link === step.link ? at : at + 1);
  steps = [...earlier.slice(-MOST), step];
  at = steps.length - 1;
}

function travel(distance) {
  const values = () => (steps[at + distance] ? { link: steps[at + distance].link } : null);
  return send(values, { history: "travel", distance });
}

export const undo = () => travel(-1);
export const redo = () => travel(1);

function showButtons() {
  $("#undo").disabled = at <= 0;
  $("#redo").disabled = at >= steps.length - 1;
}

/** Browsers ration address changes, so while they come fast only the last is written. */
let recent = [];
function showAddress(push) {
  clearTimeout(timer);
  const { link } = board();
  if (link === location.pathname + location.search) return;
  recent = recent.filter((time) => time > performance.now() - 10_000);
  if (!push && recent.length >= 90) timer = setTimeout(showAddress, 200);
  else {
    recent.push(performance.now());
    history[push ? "pushState" : "replaceState"](null, "", link);
  }
}

when("maze:board", (job) => {
  if (job.history === "travel") at += job.distance;
  else if (job.history !== "none") record(job.replaces);
  showButtons();
  if (job.key !== "step") return job.key === "look" || showAddress(job.history === "push");
  clearTimeout(timer);
  timer = setTimeout(showAddress, 150);
});

addEventListener("popstate", () => {
  send({ link: location.pathname + location.search }, { replaces: true });
});

addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(SAVED, JSON.stringify({ steps, at }));
  } catch {
    // Without storage, a reload keeps the maze but not its undo list.
  }
});

on("click", "#undo", undo);
on("click", "#redo", redo);

export function start() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(SAVED));
    if (saved?.steps[saved.at]?.link === lasting()) ({ steps, at } = saved);
  } catch {
    // As above.
  }
  record(false);
  showButtons();
  if (!("failed" in document.body.dataset)) showAddress(false);
}
