// Starts the page. JavaScript handles gestures and playback; the server reads, solves and draws.

import { player } from "./challenge.js";
import { showControls } from "./controls.js";
import { $, announce, board, when } from "./dom.js";
import * as history from "./history.js";
import { describeCursor, shownCursor } from "./keyboard.js";
import { isPlaying, showPlayer } from "./replay.js";
import { look } from "./requests.js";
import * as viewport from "./viewport.js";

const DRAWN_FOR_ANY_SCREEN = 400; // cells

function announceResult() {
  const detail = $("#sentence, #verdict, #outcome")?.textContent ?? "";
  const result = board().scene === "replay" ? detail : `${$("#headline").textContent}. ${detail}`;
  announce(`${shownCursor() ? describeCursor() : ""} ${result}`.trim());
}

when("maze:board", (request) => {
  viewport.adopt(request.replaces);
  if (request.key === "look") return shownCursor() && announce(describeCursor());
  if (board().scene === "challenge") viewport.reveal(player());
  else if (board().current) viewport.reveal(board().current.split(",").map(Number));
  if (!isPlaying()) announceResult();
});
when("maze:moved", look);
viewport.zoomAround((pointer) => {
  if (board().scene === "challenge") return player();
  return pointer ? null : shownCursor();
});

showControls();
showPlayer();
viewport.start();
history.start();
if (board().height * board().width > DRAWN_FOR_ANY_SCREEN) look();
