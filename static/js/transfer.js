// Files and text to and from the user's own computer.

import { complain, working } from "./dom.js";

/** Copies of the files, which stay readable even if the originals are then saved again. */
export async function inMemory(files) {
  const { maxBytes, oversize } = document.body.dataset;
  if (files.reduce((sum, file) => sum + file.size, 0) > maxBytes) {
    complain(oversize);
    return [];
  }
  const copy = async (file) => new File([await file.arrayBuffer()], file.name);
  return Promise.all(files.map(copy)).catch(() => {
    complain("That could not be read. If it is a folder, choose the files inside it.");
    return [];
  });
}

/** Fetch a file and save it; a refusal is shown on the page, not saved in the file's place. */
export async function download(url, options) {
  try {
    const response = await working(fetch(url, options));
    if (!response.ok) return complain((await response.json()).error.message);
    const link = document.createElement("a");
    link.download = response.headers.get("Content-Disposition").match(/"(.+)"/)[1];
    link.href = URL.createObjectURL(await working(response.blob()));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    complain("");
  } catch {
    complain("The server cannot be reached, so nothing was downloaded.");
  }
}

/** Copy an element's text, which may still be on its way; resolves to whether that worked. */
export async function copy(element) {
  const textOf = (ready) => new Blob([ready.value ?? ready.textContent], { type: "text/plain" });
  try {
    // Safari allows a write only during the click, so it is given the promise.
    const text = Promise.resolve(element).then(textOf);
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    return true;
  } catch {
    // There is no clipboard API over plain HTTP.
    const ready = await element;
    if (ready?.select) ready.select();
    else if (ready) getSelection().selectAllChildren(ready);
    return Boolean(ready) && document.execCommand("copy");
  }
}
