// Small helpers that every module uses.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

/** The board as the server last gave it. */
export const board = () => $("#board").dataset;

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Listen on the document, so that elements swapped in later are covered too. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const emit = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
export const when = (type, handle) => document.addEventListener(type, (e) => handle(e.detail));

export const isTyping = (event) =>
  event.target.matches?.("textarea, input:not([type=range], [type=checkbox], [type=file])");

/** On a phone the panel is below the board, so a result may be out of sight. */
export const showStage = () => $("#stage").scrollIntoView({ block: "nearest" });

export function announce(text) {
  $("#announcer").textContent = text;
}

export function complain(text) {
  $("#notice").textContent = text;
}

/** Show that work is under way, if it lasts long enough to notice. */
let waiting = 0;
export async function working(promise) {
  waiting += 1;
  const timer = setTimeout(() => $("#stage").classList.add("working"), 300);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    waiting -= 1;
    if (!waiting) $("#stage").classList.remove("working");
  }
}
