// Forms of class "download" save their reply as a file. A refusal is shown on the page instead.

import { board, complain, on } from "./dom.js";
import { merged, settled } from "./requests.js";
import { download } from "./transfer.js";
import { bodyOf, isOffline } from "./wire.js";

on("submit", "form.download", async (form, event) => {
  event.preventDefault();
  const action = event.submitter?.getAttribute("formaction") ?? form.action;
  const fields = [...new FormData(form, event.submitter)];
  if (form.method === "get") return download(`${action}?${new URLSearchParams(fields)}`);
  if (isOffline()) return complain("The server cannot be reached, so nothing was downloaded.");
  await settled();
  download(action, { method: "POST", body: bodyOf(merged(fields, [["link", board().link]])) });
});
