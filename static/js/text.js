// The Text tab: the maze as editable text. What was typed stays until the server has read it.

import { $, board, on, when } from "./dom.js";
import { send } from "./requests.js";

const PAUSE = 600; // milliseconds without typing

const editor = $("#maze-text");
const maze = () => board().link.split("?")[0];
let timer = null;
let accepted = { text: "", maze: "" }; // the last text that the board showed, and its link
let answer = []; // the options that the user chose, when the text could be read several ways

const hasUnreadText = () => editor.value !== accepted.text;

function apply() {
  clearTimeout(timer);
  timer = null;
  send("text", [["text", editor.value], ...answer], { key: "text" });
}

function showBoardsText() {
  const text = $("#fresh-text")?.content.textContent ?? "";
  editor.value = text;
  accepted = { text, maze: $("#fresh-text")?.dataset.maze };
  answer = [];
  $("#text-problem").replaceChildren();
  $("#too-large").hidden = Boolean(text);
  $("#text-editor").hidden = !text;
}

editor.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(apply, PAUSE);
});

// Whatever the user does next must come after what they typed.
addEventListener("pointerdown", ({ target }) => timer && target !== editor && apply(), true);
editor.addEventListener("blur", () => timer && apply());

when("maze:board", ({ path, fields }) => {
  if (path !== "text") return;
  accepted = { text: Object.fromEntries(fields).text.replaceAll("\r\n", "\n"), maze: maze() };
  answer = fields.filter(([name]) => name !== "text");
  $("#text-problem").replaceChildren();
});

when("maze:refused", ({ path }) => {
  // The text may have outgrown the earlier answer.
  if (path === "text" && answer.splice(0).length) apply();
});

when("maze:loaded", (id) => {
  if (id === "solution" && !hasUnreadText() && accepted.maze !== maze()) showBoardsText();
});

on("click", "#discard-text", showBoardsText);
