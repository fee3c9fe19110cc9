import { type FSWatcher, watch } from "node:fs";
import { dirname } from "node:path";
import { systemPath } from "./names.js";
import { isFolder, statOf } from "./sources.js";

const SETTLE_MS = 300;
/** Network drives and linked files tell nobody of a change. */
const POLL_MS = 2500;

/**
 * Calls back when a file or folder has changed and then stayed the same for a moment, so not in the middle of a
 * write. It watches the folder, since a watch on the file goes silent after a save by rename. Returns the way to stop.
 */
export function watchForChanges(path: string, onChange: () => void): () => void {
  const stamp = (): string => {
    const stats = statOf(path);
    return `${stats?.ctimeMs} ${stats?.size} ${stats?.ino}`;
  };
  let last = stamp();
  let settling: NodeJS.Timeout | undefined;
  const hasChanged = (): boolean => {
    const before = last;
    last = stamp();
    if (last === before) return false;
    // A running job may never leave its folder alone for that long.
    if (settling && isFolder(path)) return true;
    clearTimeout(settling);
    settling = setTimeout(settled, SETTLE_MS);
    return true;
  };
  const settled = (): void => {
    settling = undefined;
    if (!hasChanged() || isFolder(path)) onChange();
  };
  const poll = setInterval(hasChanged, POLL_MS);
  let watcher: FSWatcher | undefined;
  try {
    watcher = watch(systemPath(isFolder(path) ? path : dirname(path)), hasChanged).on("error", () => {});
  } catch {
    // The folder is gone, or the system is out of watches. The poll still runs.
  }
  return () => {
    clearTimeout(settling);
    clearInterval(poll);
    watcher?.close();
  };
}
