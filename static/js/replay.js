// Playback. The server draws each step. Play fetches them ahead, a short run at a time; when the
// server cannot keep up, it draws fewer of them.

import { $, board, clamp, emit, on, when } from "./dom.js";
import { merged, queue, repeated, send, settled, withBoard } from "./requests.js";
import { bodyOf, root } from "./wire.js";

const FRAMES_A_SECOND = 50;
const RUN = 0.5; // seconds of playback in one request
const RUNS_AHEAD = 3;
const ONE_STEP = { passing: true, key: "step" };

let step = 0; // the one asked for, which may not be on the board yet
let playing = null; // a token for the playback under way

const lastStep = () => Number(board().lastStep ?? 0);

/** Steps a second: a short search is slow enough to read, and the longest takes 25 seconds. */
const pace = () => Math.max(clamp(lastStep() / 10, 6, 45), lastStep() / 25) * $("#speed").value;

function requestFor(values) {
  const { path, fields } = repeated() ?? { path: "replay", fields: [] };
  return [path, merged(fields, Object.entries(values))];
}

function setPlaying(token) {
  playing = token;
  $("#play").textContent = playing ? "Pause" : "Play";
}

function seek(wanted) {
  setPlaying(null);
  step = clamp(wanted, 0, lastStep());
  $("#scrubber").value = step;
  send(...requestFor({ step }), ONE_STEP);
}

/** Begin to fetch the run of steps from `first`. Its frames are [step, html] pairs. */
function fetchRun(first) {
  const run = { until: Math.min(first + Math.ceil(pace() * RUN) - 1, lastStep()) };
  const frames = Math.min(run.until - first + 1, FRAMES_A_SECOND * RUN);
  const [path, fields] = requestFor({ step: first, until: run.until, frames });
  const options = { method: "POST", body: bodyOf(withBoard(fields)), headers: { "HX-Request": 1 } };
  fetch(`${root}/${path}`, options)
    .then((response) => response.json())
    .then(
      (arrived) => Object.assign(run, { frames: arrived }),
      () => Object.assign(run, { hasFailed: true }),
    );
  return run;
}

async function showFrame([, text]) {
  const target = $("#board");
  await htmx.swap({ text, target, sourceElement: target, swap: "outerMorph" });
  emit("maze:board", { ...ONE_STEP, path: "replay" });
}

async function play(from) {
  const token = Symbol();
  setPlaying(token);
  await settled();
  const runs = [];
  let [position, unfetched, before] = [from, from, performance.now()];
  while (playing === token) {
    while (runs.length < RUNS_AHEAD && unfetched <= lastStep()) {
      runs.push(fetchRun(unfetched));
      unfetched = runs.at(-1).until + 1;
    }
    if (!runs.length) return setPlaying(null);
    const [{ frames, until, hasFailed }] = runs;
    if (hasFailed) return seek(step); // an ordinary request will say what is wrong
    const now = await new Promise(requestAnimationFrame);
    const elapsed = clamp(now - before, 0, 250) / 1000;
    before = now;
    if (!frames || queue.length || playing !== token) continue;
    position = Math.min(position + elapsed * pace(), until + 1 + pace() / FRAMES_A_SECOND);
    const due = frames.splice(0, frames.findLastIndex(([number]) => number <= position) + 1);
    if (!frames.length) runs.shift();
    if (due.length) await showFrame(due.at(-1));
  }
}

export function showPlayer() {
  const hasSteps = "step" in board();
  if ($("#player").hidden === hasSteps) $("#player").hidden = !hasSteps;
  if (!hasSteps) return playing && setPlaying(null);
  $("#scrubber").max = lastStep();
  if (!queue.some((job) => job.key === "step")) step = Number(board().step);
  $("#scrubber").value = step;
}

export const isPlaying = () => Boolean(playing);

when("maze:queued", (job) => playing && !job.passing && setPlaying(null));
when("maze:board", ({ path, key }) => {
  showPlayer();
  if (path === "replay" && !key) $("#play").focus({ preventScroll: true });
  if (path === "solution" && document.activeElement.closest("#player")) $("#grid").focus();
  if (key === "look" && playing) play(step); // what was fetched is for another window
});
on("click", "#play", () => (playing ? setPlaying(null) : play(step < lastStep() ? step + 1 : 0)));
on("change", "#speed", () => playing && play(step));
on("click", "#step-back", () => seek(step - 1));
on("click", "#step-forward", () => seek(step + 1));
on("input", "#scrubber", (scrubber) => seek(Number(scrubber.value)));
