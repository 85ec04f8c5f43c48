// Requests that replace the board go one at a time, in order, each from the link that the last
// one left. Gestures that arrive during a round trip go together in the next.
//
// Events, each with the request as its detail:
//   maze:queued   it was asked for
//   maze:board    its board has arrived
//   maze:refused  an error came instead, and the board is as it was

import { $, board, complain, emit } from "./dom.js";
import { framing } from "./viewport.js";
import { isOffline, post } from "./wire.js";

/** Jobs not yet answered. Those at the front may be on their way. */
export const queue = [];
const gatherers = new Map();
let sending = 0; // how many jobs the request on its way holds
let origin = null; // the request that made the board on screen

/**
 * Ask for a new board; resolves to whether it came. `fields` is an object or [name, value] pairs.
 * The link on screen is added when the job's turn comes. Options:
 *   replaces  another maze arrives, to be fitted to the screen
 *   push      Back should return to what is on screen now
 *   key       of two waiting jobs with one key, only the later is sent
 *   passing   only the view changes, so the notice and the undo list stay as they are
 * Any others are handed on to the events.
 */
export function send(path, fields = [], options = {}) {
  const job = { ...options, path, fields: Array.isArray(fields) ? fields : Object.entries(fields) };
  job.done = new Promise((resolve) => {
    job.finish = resolve;
  });
  const last = queue.length > sending && queue.at(-1);
  if (last?.key && [job.key, "look"].includes(last.key)) queue.pop().finish(job.done);
  queue.push(job);
  emit("maze:queued", job);
  if (queue.length === 1) queueMicrotask(drain);
  return job.done;
}

/** Put another maze on the board. */
export const open = (fields, options) =>
  send("open", fields, { replaces: true, push: true, ...options });

/** Ask for the same board again, for a new window or size. Any waiting job will see to that. */
export function look() {
  if (queue.length > sending || board().scene === "lost") return;
  send("look", [], { key: "look", passing: true });
}

/**
 * Let jobs for one path share a request. `gather` is given the waiting ones that are next in
 * line, and returns the request, with a `count` of the jobs that it holds. A request with no
 * `path` needs no server.
 */
export const gatherWith = (path, gather) => gatherers.set(path, gather);

/** The path and fields that draw the scene on screen, if its link alone does not. */
export const repeated = () => ("unlinked" in board() ? origin : null);

gatherWith("look", () => {
  const { path, fields } = repeated() ?? { path: "board", fields: [] };
  const step = board().step ? [["step", board().step]] : [];
  return { ...queue[0], count: 1, path, fields: merged(fields, step) };
});

/** Resolves once everything asked for so far has landed. */
export async function settled() {
  await queue.at(-1)?.done;
}

/** `fields`, with those of `others` in place of any of the same name. */
export const merged = (fields, others) => [
  ...fields.filter(([name]) => !others.some(([other]) => other === name)),
  ...others,
];

/** A request's own fields, with the board's where it does not give them. */
export function withBoard(fields, whole = false) {
  const state = { link: board().link, walk: board().walk ?? "", ...framing(whole) };
  return merged(Object.entries(state), fields);
}

function nextRequest() {
  const gather = gatherers.get(queue[0].path);
  if (!gather) return { ...queue[0], count: 1 };
  const other = queue.findIndex((job) => job.path !== queue[0].path);
  return gather(queue.slice(0, other < 0 ? undefined : other));
}

async function drain() {
  while (queue.length && !sending) {
    const request = nextRequest();
    sending = request.count;
    const status = request.path ? await run(request).catch(reportError) : 0;
    const ok = status > 0 && status < 400;
    const jobs = !ok && request.recover?.(status) ? [] : queue.splice(0, sending);
    sending = 0;
    if (ok) origin = request;
    if (request.path && jobs.length) emit(ok ? "maze:board" : "maze:refused", request);
    for (const job of jobs) job.finish(ok);
  }
}

async function run(request) {
  const accept = (status) => {
    if (status < 400 && !request.passing) complain("");
    return true;
  };
  // Someone who draws on during an outage means the maze in sight, not one that never came.
  const isWanted = () =>
    !(request.replaces && queue.slice(sending).some((job) => job.stroke && job.sawOutage));
  const persist = () => {
    if (isOffline()) for (const job of queue) job.sawOutage = true;
    return isWanted();
  };
  const fields = () => withBoard(request.fields, request.replaces);
  const options = { target: $("#board"), swap: "outerMorph", accept, persist };
  const status = isWanted() ? await post(request.path, fields, options) : 0;
  if (!status) complain("The other maze could not be opened, so you are drawing on this one.");
  return status;
}
