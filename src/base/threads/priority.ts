// Only Linux lets a thread have a priority of its own.

import { readdirSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";

const { PRIORITY_LOW, PRIORITY_BELOW_NORMAL } = constants.priority;

/** Makes this thread give way to the one that answers keys. */
export function giveWay(): void {
  if (process.platform === "linux") setPriority(PRIORITY_LOW);
}

/** Node starts so many threads for V8 before any other. */
const V8_THREADS = 5;

/** V8's threads optimize whatever the first keys run, and on few cores would hold up those very keys. So they give way. */
export function putKeysFirst(): void {
  try {
    const threads = readdirSync("/proc/self/task").map(Number);
    const later = threads.filter((thread) => thread > process.pid).sort((a, b) => a - b);
    for (const thread of later.slice(0, V8_THREADS))
      setPriority(thread, Math.max(PRIORITY_BELOW_NORMAL, getPriority(thread)));
  } catch {
    // Without that list, which only Linux has, the first keys are a little slower.
  }
}
