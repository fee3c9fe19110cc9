import { FileError } from "../errors.js";
import { cadParts, labelsOf } from "./cad/parts.js";
import { tessellate } from "./cad/tessellate.js";
import { decodeText, lineNumberAt } from "./decode.js";
import type { Reading } from "./reader.js";

/** Arcs, conics, lines, splines and chains of them. */
const CURVE_TYPES = [100, 102, 104, 106, 110, 112, 126, 130];

export async function readIges(bytes: Uint8Array): Promise<Reading> {
  const text = decodeText(bytes).replace(/\r\n?/g, "\n");
  if (!/^.{72}T/m.test(text)) {
    throw new FileError(
      `line ${lineNumberAt(text, text.length - 1)}: the file is cut short: it has no terminate section`,
    );
  }
  const { root, meshes } = await tessellate("Iges", Buffer.from(text), false);
  const hasCurves = hasFreeCurves(text);
  if (meshes.length === 0) {
    throw new FileError(
      hasCurves
        ? "it holds only wireframe curves, which durer does not read"
        : "OpenCascade finds no surface in its IGES data",
    );
  }
  const { pieces, warnings = [] } = cadParts(
    meshes,
    labelsOf(root, meshes, (name) => name),
  );
  return {
    pieces,
    unit: "millimeter",
    warnings: hasCurves ? [...warnings, "its wireframe curves are left out"] : warnings,
  };
}

/** An entity's first directory line has its type, and a status that starts with zeros if it is seen in its own right. */
function hasFreeCurves(text: string): boolean {
  return [...text.matchAll(/^(.{8}).{56}[0 ]{6}..D *\d*[13579]$/gm)].some(([, type]) =>
    CURVE_TYPES.includes(Number(type)),
  );
}
