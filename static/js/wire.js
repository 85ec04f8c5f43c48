// One request through htmx, retried until the server answers.

import { $, complain, working } from "./dom.js";

const PROXY_FAILURES = [502, 503, 504];
const BUSY = "The server is busy with other large jobs. Trying again…";
const UNREACHABLE =
  "The server cannot be reached. Your changes are kept, and will be sent when it is back.";

export const root = document.body.dataset.root;

export const isOffline = () => $("#connection").textContent === UNREACHABLE;

export const hasFiles = (fields) => fields.some(([, value]) => value instanceof Blob);

export function bodyOf(fields) {
  const body = hasFiles(fields) ? new FormData() : new URLSearchParams();
  for (const [name, value] of fields) body.append(name, value);
  return body;
}

// htmx would read a form; the body is set here instead, at the moment of sending.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.request.body = bodyOf(ctx.fields);
});

document.addEventListener("htmx:after:request", (event) => {
  const { response, outcome, accept } = event.detail.ctx;
  const ours = response.status < 400 || response.headers.has("HX-Retarget");
  if (!ours && PROXY_FAILURES.includes(response.status)) return event.preventDefault();
  if (response.status === 503 && response.headers.has("Retry-After")) {
    outcome.busy = Number(response.headers.get("Retry-After"));
    return event.preventDefault();
  }
  outcome.status = response.status;
  if (!ours) complain(`The server refused the request (error ${response.status}).`);
  if (!ours || !accept(response.status)) event.preventDefault();
});

/**
 * Post the [name, value] pairs that `fields()` gives. Resolves to the reply's status, or to 0 if
 * `persist()` said to stop trying. The reply is shown unless `accept(status)` says otherwise.
 */
export async function post(path, fields, { target, swap, accept, persist }) {
  for (let pause = 0.25; ; pause = Math.min(pause * 2, 2)) {
    const outcome = {};
    const options = { source: target, target, swap, fields: fields(), outcome, accept };
    await working(htmx.ajax("POST", `${root}/${path}`, options));
    $("#connection").textContent = outcome.status ? "" : outcome.busy ? BUSY : UNREACHABLE;
    if (outcome.status) return outcome.status;
    await new Promise((resolve) => setTimeout(resolve, 1000 * (outcome.busy ?? pause)));
    if (!persist()) return 0;
  }
}
