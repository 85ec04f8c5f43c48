// Playback. The server draws each step; when it cannot keep up, steps are skipped, not queued.

import { $, board, clamp, on, showStage, when } from "./dom.js";
import { send } from "./requests.js";

const STEPS_A_SECOND = 6;
const LONGEST_REPLAY = 25; // seconds at normal speed

let step = 0;
let playing = false;
let asked = 0; // requests not yet answered

const lastStep = () => Number(board().lastStep ?? 0);

async function goTo(wanted) {
  step = clamp(Math.floor(wanted), 0, lastStep());
  $("#scrubber").value = step;
  asked += 1;
  const ok = await send({ step }, { history: "none", key: "step" });
  asked -= 1;
  return ok;
}

function setPlaying(value) {
  playing = value;
  $("#play").textContent = playing ? "Pause" : "Play";
}

async function play() {
  const run = Symbol();
  setPlaying(run);
  let position = step >= lastStep() ? 0 : step;
  let before = performance.now();
  while (playing === run) {
    const reached = position >= lastStep();
    if (Math.floor(position) !== step && !(await goTo(position))) break;
    if (reached) break;
    const now = await new Promise(requestAnimationFrame);
    const rate = Math.max(STEPS_A_SECOND, lastStep() / LONGEST_REPLAY) * $("#speed").value;
    position += (clamp(now - before, 0, 1000) / 1000) * rate;
    before = now;
  }
  if (playing === run) setPlaying(false);
}

function seek(wanted) {
  setPlaying(false);
  return goTo(wanted);
}

export function showPlayer() {
  const replaying = board().scene === "replay";
  if ($("#player").hidden === replaying) $("#player").hidden = !replaying;
  if (!replaying) return playing && setPlaying(false);
  $("#scrubber").max = lastStep();
  if (asked <= 1) step = Number(board().step);
  $("#scrubber").value = step;
}

export const isPlaying = () => Boolean(playing);

when("maze:board", showPlayer);
on("click", "[data-replay]", async () => {
  if (!(await seek(0))) return;
  $("#play").focus({ preventScroll: true });
  showStage();
});
on("click", "#play", () => (playing ? setPlaying(false) : play()));
on("click", "#step-back", () => seek(step - 1));
on("click", "#step-forward", () => seek(step + 1));
on("input", "#scrubber", (scrubber) => seek(Number(scrubber.value)));
on("click", "#close-replay", async () => {
  setPlaying(false);
  await send({ step: "" }, { history: "none" });
  $("#grid").focus({ preventScroll: true });
});
