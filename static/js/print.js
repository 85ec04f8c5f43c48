// Printing. The server draws the whole maze into #paper, as the Download tab describes it.

import { $, board, when } from "./dom.js";
import { merged } from "./requests.js";
import { bodyOf, root } from "./wire.js";

const paper = $("#paper");

when("maze:loaded", (id) => id === paper.id && print());

// The browser's own Print command waits for nothing, so this request has to block.
addEventListener("beforeprint", () => {
  if (paper.hasChildNodes() || board().scene === "lost") return;
  const hidden = board().scene === "challenge" ? [["solution", ""]] : [];
  const fields = merged([...new FormData($("#picture-form"))], [["link", board().link], ...hidden]);
  const request = new XMLHttpRequest();
  request.open("POST", `${root}/panel/paper`, false);
  try {
    request.send(bodyOf(fields));
    if (request.status === 200) paper.innerHTML = request.responseText;
  } catch {
    // With no server, the board is printed as it stands.
  }
});

const clear = () => paper.hasChildNodes() && paper.replaceChildren();
when("maze:board", clear);
$("#picture-form").addEventListener("change", clear);
