// Starts the page. JavaScript handles gestures and playback; the server reads, solves and draws.

import { showControls } from "./controls.js";
import { $, announce, board, when } from "./dom.js";
import * as history from "./history.js";
import "./files.js";
import { describeCursor, usesCursor } from "./keyboard.js";
import "./pointer.js";
import { isPlaying, showPlayer } from "./replay.js";
import { look } from "./requests.js";
import "./share.js";
import "./text.js";
import * as viewport from "./viewport.js";

const DRAWN_FOR_ANY_SCREEN = 400; // cells

function announceResult() {
  const detail = $("#sentence, #verdict, #outcome")?.textContent ?? "";
  const result = board().scene === "replay" ? detail : `${$("#headline").textContent}. ${detail}`;
  announce(`${usesCursor() ? describeCursor() : ""} ${result}`.trim());
}

when("maze:board", (job) => {
  viewport.adopt(job.replaces);
  if (job.key === "look") return usesCursor() && announce(describeCursor());
  if (board().current) viewport.reveal(board().current.split(",").map(Number));
  if (!isPlaying()) announceResult();
});
when("maze:moved", look);

showControls();
showPlayer();
history.start();
viewport.start();
if (board().height * board().width > DRAWN_FOR_ANY_SCREEN) look();
