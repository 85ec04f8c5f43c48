// Requests that replace the board go one at a time, in order, each from the link that the last
// one left. Nothing is dropped, except a look at the board that a newer look overtakes.

import { $, board, complain, emit } from "./dom.js";
import { framing } from "./viewport.js";
import { post } from "./wire.js";

const queue = [];
let shown = {}; // what is on the board but not in its link: an answer being checked

/**
 * values   the form fields, or a function that gives them (or null) when their turn comes
 * history  "replace" or "push" for an undo step; "travel" for undo itself; "none" for a look
 * replaces whether another maze arrives, which gestures on the old one must not touch
 * key      of two waiting requests with one key, only the later is sent
 */
export function send(values, options = {}) {
  const job = { path: "solve", history: "replace", values, ...options };
  const last = queue.length > 1 && queue.at(-1);
  if (job.key && last && last.key === job.key) queue.pop().finish(false);
  const done = new Promise((resolve) => {
    job.finish = resolve;
  });
  queue.push(job);
  if (queue.length === 1) drain();
  return done;
}

export const open = (values, options) =>
  send(values, { path: "open", history: "push", replaces: true, ...options });

/** Ask for the same board again, for a new window or size. */
export const look = () => send(() => shown, { history: "none", key: "look" });

export async function show(values) {
  if (await send(values, { history: "none" })) shown = values;
}

export const isReplacing = () => queue.some((job) => job.replaces);

/** Resolves once everything asked for so far has landed. */
export const settled = () => (queue.length ? send(() => null) : Promise.resolve());

async function drain() {
  while (queue.length) {
    const job = queue[0];
    const ok = await run(job).catch((error) => reportError(error));
    queue.shift();
    job.finish(Boolean(ok));
  }
}

async function run(job) {
  const values = typeof job.values === "function" ? job.values() : job.values;
  if (!values) return false;
  const own = Array.isArray(values) ? values : Object.entries(values);
  const fields = () => {
    const state = { link: board().link, walk: board().walk ?? "", ...framing(job.replaces) };
    return [...Object.entries(state).filter(([name]) => !own.some(([n]) => n === name)), ...own];
  };
  const ok = await post(job.path, fields, { target: $("#board"), swap: "outerMorph" });
  if (ok && job.key !== "look") {
    shown = {};
    complain("");
  }
  if (ok) emit("maze:board", job);
  else emit("maze:refused", job);
  return ok;
}

addEventListener("beforeunload", (event) => {
  const unsent = queue.some((job) => job.history !== "none");
  if (unsent && $("#connection").textContent) event.preventDefault();
});
