// A folder's files, each named by its path, since a folder's name may say whose they are.

import { complain } from "./dom.js";

export const withPath = (file, path) => (path ? new File([file], path.replace(/^\//, "")) : file);

async function filesUnder(entry) {
  if (entry.isFile) {
    return [withPath(await new Promise(entry.file.bind(entry)), entry.fullPath)];
  }
  const [reader, entries] = [entry.createReader(), []];
  // A reader gives a hundred entries at a time, and then none.
  for (let batch; batch?.length !== 0; entries.push(...batch)) {
    batch = await new Promise(reader.readEntries.bind(reader));
  }
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/** Call this during the drop: afterwards the browser gives out nothing. */
export async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  try {
    return (await Promise.all(entries.map(filesUnder))).flat();
  } catch {
    complain("That folder could not be read. Zip it, and add the zip.");
    return [];
  }
}
