// One request through htmx, retried until the server answers.

import { $, complain, working } from "./dom.js";

const PROXY_FAILURES = [502, 503, 504];
const UNREACHABLE =
  "The server cannot be reached. Your changes are kept, and will be sent when it is back.";

export const root = document.body.dataset.root;

// htmx would read a form; the body is set here instead, at the moment of sending.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const hasFiles = ctx.fields.some(([, value]) => value instanceof Blob);
  const body = hasFiles ? new FormData() : new URLSearchParams();
  for (const [name, value] of ctx.fields) body.append(name, value);
  ctx.request.body = body;
});

document.addEventListener("htmx:after:request", (event) => {
  const { response, outcome, wanted } = event.detail.ctx;
  const ours = response.status < 400 || response.headers.has("HX-Retarget");
  if (!ours && PROXY_FAILURES.includes(response.status)) return event.preventDefault();
  if (response.status === 503 && response.headers.has("Retry-After")) {
    outcome.busy = Number(response.headers.get("Retry-After"));
    return event.preventDefault();
  }
  outcome.status = response.status;
  if (!ours) complain(`The server refused the request (error ${response.status}).`);
  if (!ours || !wanted()) event.preventDefault();
});

/** Post the [name, value] pairs that `fields()` gives; resolves to whether that succeeded. */
export async function post(path, fields, { target, swap = "innerHTML", wanted = () => true }) {
  for (let pause = 0.25; wanted(); pause = Math.min(pause * 2, 2)) {
    const outcome = {};
    const options = { source: target, target, swap, fields: fields(), outcome, wanted };
    await working(htmx.ajax("POST", `${root}/${path}`, options));
    const busy = "The server is busy with other large jobs. Trying again…";
    $("#connection").textContent = outcome.status ? "" : outcome.busy ? busy : UNREACHABLE;
    if (outcome.status) return outcome.status < 400 && wanted();
    await new Promise((resolve) => setTimeout(resolve, 1000 * (outcome.busy ?? pause)));
  }
  return false;
}
