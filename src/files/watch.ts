import { type Stats, unwatchFile, watchFile } from "node:fs";

const POLL_MS = 250;

/**
 * Calls back when a file has changed and then stayed the same for a poll, so not in the middle of a write.
 * It polls because `fs.watch` goes silent after a save by rename. Returns the way to stop.
 */
export function watchForChanges(path: string, onChange: () => void): () => void {
  let settling: NodeJS.Timeout | undefined;
  const listener = (now: Stats, before: Stats): void => {
    if (now.ctimeMs === before.ctimeMs && now.size === before.size && now.ino === before.ino) return;
    clearTimeout(settling);
    settling = setTimeout(onChange, 1.2 * POLL_MS);
  };
  watchFile(path, { interval: POLL_MS }, listener);
  return () => {
    clearTimeout(settling);
    unwatchFile(path, listener);
  };
}
