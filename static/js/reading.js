// "Read as": the file stays in the browser, so that it can be sent again to be read another way.

import { $, $$, board, when } from "./dom.js";
import { load } from "./panel.js";
import { origin } from "./undo.js";

let described = null; // the origin of the mazes that came from the file
let asRead = ""; // the file's size, symbols and ends, which its notes explain

const facts = () => $("#status .read-as").textContent;
const fileOf = ({ fields }) => fields?.find(([name]) => name === "maze")?.[1];

/** The file that the maze on screen came from. */
export const openedFile = () => (described === origin() && $("#opened-file").files[0]) || null;

/** Put a file in a hidden input, where the templates' hx-include finds it. */
function keep(file, input) {
  const transfer = new DataTransfer();
  transfer.items.add(file instanceof File ? file : new File([file], "maze"));
  input.files = transfer.files;
}

const showLegend = () => load("panel/legend", $("#legend"));

when("maze:board", (request) => {
  if (fileOf(request)) {
    keep(fileOf(request), $("#opened-file"));
    described = origin();
    asRead = facts();
  }
  if (request.path === "text") described = null;
  if (!request.passing) {
    $("#reading").hidden = described !== origin();
    for (const note of $$("#reading .note")) note.hidden = facts() !== asRead;
  }
  if (board().legend !== $("#legend-table").dataset.legend) showLegend();
});

when("maze:refused", (request) => {
  if (["edit/role", "edit/cost"].includes(request.path)) showLegend();
  if (!fileOf(request)) return;
  keep(fileOf(request), $("#refused-file"));
  $("#notice .readings button")?.focus();
});
