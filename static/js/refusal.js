// When a file is refused, the maze on screen stays. Its result must not pass for the file's.

import { $, announce, on, when } from "./dom.js";
import { look } from "./requests.js";

let isRefused = false;

function relabel() {
  $("#headline").textContent = "Not opened";
  $("#headline").classList.add("refused");
  $("#status .read-as").textContent = "The maze shown is the one from before.";
}

export function showRefusal() {
  isRefused = true;
  relabel();
  announce("");
}

when("maze:refused", ({ path }) => path === "open" && showRefusal());
when("maze:board", ({ key }) => {
  isRefused &&= key === "look";
  if (isRefused) relabel();
});
on("click", "#dismiss", () => {
  if (!isRefused) return;
  isRefused = false;
  look();
});
