import { OutOfReachError } from "../../errors.js";
import { fromShares } from "../../text/colour.js";
import { parseNumbers } from "../../text/numbers.js";
import { decodeText } from "../decode.js";
import type { ReadContext } from "../reader.js";

const MAX_LIBRARY_BYTES = 1 << 24;
/** What may come before a map's file name. */
const MAP_OPTIONS = /^(-(blend[uv]|cc|clamp|imfchan|type)\s+\S+\s+|-[a-z]+(\s+[-+.\d]+(?=\s))+\s+)*/i;
/** A statement that names an image, whether or not durer draws that kind. */
const ANY_MAP = /^[ \t]*(?:map_\w+|bump|disp|decal|refl|norm)[ \t]+(.*\S)/gim;

export interface Material {
  colour?: number;
  texture?: string;
}

/** The materials of an OBJ's libraries, by name. One that cannot be read costs only its colours. */
export function readMaterials(
  libraries: string[],
  context: ReadContext,
): { materials: Map<string, Material>; warnings: string[] } {
  const warnings = new Set<string>();
  const materials = new Map<string, Material>();
  const read = (path: string): string => {
    try {
      return decodeText(context.sidecar(path, MAX_LIBRARY_BYTES));
    } catch (error) {
      if (error instanceof OutOfReachError)
        warnings.add(`the material library "${path}" is left out: ${error.message}`);
      return "";
    }
  };
  for (const line of libraries) {
    // A line is one name with spaces in it, or several names.
    const text = read(line) || line.split(/\s+/).map(read).join("\n");
    const folder = /^\S*[/\\]/.exec(line)?.[0] ?? "";
    for (const [, value] of text.matchAll(ANY_MAP)) context.refer(folder + value.replace(MAP_OPTIONS, ""));
    let material: Material = {};
    for (const [, keyword, value] of text.matchAll(/^[ \t]*(newmtl|Kd|map_Kd)[ \t]+(.*\S)/gim)) {
      if (/^n/i.test(keyword)) {
        material = {};
        materials.set(value, material);
      } else if (/^m/i.test(keyword)) material.texture = folder + value.replace(MAP_OPTIONS, "");
      else {
        const shares = parseNumbers(value.replace(/#.*/, "").replaceAll(",", "."));
        if (shares) material.colour = fromShares(shares.length < 3 ? new Array(3).fill(shares[0]) : shares);
      }
    }
  }
  return { materials, warnings: [...warnings] };
}
