import { renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { FileError, naming } from "../../base/errors.js";
import { isModelContent } from "../detect.js";
import { HEAD_BYTES } from "../head.js";
import { readStart } from "./content.js";
import { realPathOf, systemPath } from "./names.js";
import { statOf } from "./sources.js";

/** Writes a file whole or not at all. It replaces an old picture, but never a model. */
export function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  return naming(path, () => {
    const old = statOf(path);
    if (old && isModelContent(readStart(path, HEAD_BYTES), old.size))
      throw new FileError("it is a model, and durer never writes over one");
    const target = realPathOf(path);
    const draft = systemPath(join(dirname(target), `.durer-${crypto.randomUUID()}`));
    try {
      writeFileSync(draft, content, { flag: "wx", mode: old?.mode });
      renameSync(draft, systemPath(target));
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/** Writes `stem.ext`, or `stem-2.ext` and so on, overwriting nothing. Returns the name. */
export async function writeNew(stem: string, extension: string, content: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const path = `${stem}${copy === 1 ? "" : `-${copy}`}${extension}`;
    try {
      // Claims the name, which a rename alone would take from whoever has it.
      await naming(path, () => writeFileSync(path, "", { flag: "wx" }));
    } catch (error) {
      if (((error as Error).cause as NodeJS.ErrnoException).code === "EEXIST") continue;
      throw error;
    }
    await writeWhole(path, content).catch((error: unknown) => {
      rmSync(path, { force: true });
      throw error;
    });
    return path;
  }
}
