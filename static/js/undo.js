// This tab's undo list, and the requests that carry strokes, Undo and Redo together.

import { $, board, clamp, complain, on, when } from "./dom.js";
import { hasRooms } from "./obstacles.js";
import { gatherWith, queue, send } from "./requests.js";

const MOST_STEPS = 1000;
const MOST_AT_ONCE = 100; // the server's limit for one request
const MISSING = 404;

// A step has a link, the number of the opening that its maze descends from, and the key of the
// stored maze that it builds on, if any.
export const list = { steps: [], at: -1 };

export const origin = () => list.steps[list.at]?.origin;

const shapeOnScreen = () => String([board().height, board().width, hasRooms()]);

/** Send a stroke, as strokes.py reads it; `ink` is what to show for it after a reload. */
export const draw = (stroke, ink) => send("draw", [], { stroke, ink, shape: shapeOnScreen() });

const travel = (distance) => board().scene === "challenge" || send("draw", [], { distance });
export const undo = () => travel(-1);
export const redo = () => travel(1);

/** The link without a replay's step or an answer, which are not worth an undo. */
function lasting(link) {
  const url = new URL(link, location.href);
  for (const name of ["step", "answer"]) url.searchParams.delete(name);
  return url.pathname + url.search;
}

/** Note the board on screen as a step. Back and Forward are `visiting`, and leave Redo alone. */
export function record({ replaces, visiting }) {
  const { link, scene, stored } = board();
  if (scene === "challenge" || scene === "lost") return;
  const { steps, at } = list;
  const step = { link: lasting(link), origin: replaces ? Math.random() : origin(), stored };
  if (steps[at]?.link === step.link) {
    if (!visiting) steps[at] = step;
    return;
  }
  if (!(visiting && steps[at + 1]?.link === step.link)) {
    steps.splice(at + 1, visiting ? 0 : steps.length, step);
  }
  list.at += 1;
}

/** Keep only some steps. The list then stands on the last one kept, up to where it stood. */
function keep(isKept) {
  const kept = list.steps.map(isKept);
  list.at = kept.slice(0, list.at + 1).filter(Boolean).length - 1;
  list.steps = list.steps.filter((_, index) => kept[index]);
}

// Works out the list that the jobs will leave. Until the reply brings its link, a stroke's step
// holds the stroke's number in the request.
gatherWith("draw", (jobs) => {
  const here = list.steps[list.at];
  const isElsewhere = (step) => step.origin !== here?.origin || step.stored !== here?.stored;
  const [steps, strokes] = [[...list.steps], []];
  let [at, count, travelled] = [list.at, 0, false];
  for (const { stroke, distance, shape } of jobs) {
    // A stroke waits to see what another maze looks like.
    if (strokes.length === MOST_AT_ONCE || (stroke && travelled && isElsewhere(steps[at]))) break;
    count += 1;
    if (stroke && shape !== shapeOnScreen()) {
      complain("A stroke was left out, because the maze under it had just been replaced.");
    } else if (stroke) {
      at += 1;
      steps.splice(at, steps.length, { ...here, link: strokes.length });
      strokes.push(stroke);
      travelled = false;
    } else if (steps[at + distance]) {
      at += distance;
      strokes.splice(travelled ? -1 : strokes.length, 1, `return ${steps[at].link}`);
      travelled = true;
    }
  }
  if (!strokes.length) return { count };
  const target = steps[at];
  const recover = (status) => {
    if (status !== MISSING || !travelled || !target.stored) return false;
    keep((step) => step === here || step.stored !== target.stored);
    return target !== here;
  };
  const fields = strokes.map((stroke) => ["stroke", stroke]);
  const replaces = target.origin !== here?.origin;
  return { path: "draw", count, fields, replaces, recover, planned: { steps, at } };
});

function adopt({ steps, at }) {
  const links = board().links.split(" ");
  const { stored } = board();
  list.steps = steps.map((step) =>
    Number.isInteger(step.link) ? { ...step, link: links[step.link] } : step,
  );
  list.at = at;
  list.steps[at].stored = stored;
  keep((step, index) => step.link !== list.steps[index - 1]?.link); // strokes that changed nothing
}

/** The buttons count what is still on its way, so that neither is ever wrongly disabled. */
export function showButtons() {
  let [at, last] = [list.at, list.steps.length - 1];
  for (const job of queue.filter(({ passing }) => !passing)) {
    if (job.distance) at = clamp(at + job.distance, 0, last);
    else [at, last] = [at + 1, job.visiting ? last + 1 : at + 1];
  }
  $("#undo").disabled = at <= 0;
  $("#redo").disabled = at >= last;
}

when("maze:board", (request) => {
  if (request.planned) adopt(request.planned);
  else if (!request.passing) record(request);
  if (list.at > MOST_STEPS) keep((_, index) => index >= list.at - MOST_STEPS);
});
when("maze:queued", (job) => {
  showButtons();
  job.done.then(showButtons);
});

on("click", "#undo", undo);
on("click", "#redo", redo);
