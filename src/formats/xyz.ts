import type { Vec3 } from "../geometry/vector.js";
import { checkCounts } from "../limits.js";
import { MeshBuilder } from "../mesh/builder.js";
import { FloatList } from "../mesh/lists.js";
import { packedColours, paintVertices } from "../mesh/paint.js";
import { parseNumber } from "../text/numbers.js";
import { decodeText } from "./decode.js";
import { HEAD_BYTES } from "./head.js";
import { isMilestone, type ReadContext, type Reading } from "./reader.js";
import { isNonFinite, Scanner } from "./scanner.js";

const MAX_HEADER_LINES = 20;

/** A point on each line, after any titles. A heading may say where x is. Three whole numbers after z are a colour. */
export function readXyz(bytes: Uint8Array, context: ReadContext): Reading {
  const text = decodeText(bytes);
  // Commas are decimal only where something else parts the numbers.
  const hasDecimalCommas = /^["\s]*[-+\d,]*\d"?[ \t;]+"?[-+\d,]*\d"?[ \t;]+"?[-+\d]/m.test(text.slice(0, HEAD_BYTES));
  const scanner = new Scanner(text.replace(hasDecimalCommas ? /[;"]/g : /[,;"]/g, " ").replaceAll("//", "# "));
  const first = skipHeader(scanner);
  const mesh = new MeshBuilder();
  const colours = new FloatList();
  while (scanner.more()) {
    for (let column = 0; column < first && scanner.moreOnLine(); column++) scanner.skipWord();
    const vertex = mesh.vertex(scanner.number(), scanner.number(), scanner.number());
    if (colours.length === 3 * vertex) {
      const bytes: Vec3 = [scanner.spareNumber(), scanner.spareNumber(), scanner.spareNumber()];
      if (bytes.every((value) => (value & 255) === value)) colours.push3(...bytes);
    }
    scanner.skipLine();
    if (!isMilestone(vertex)) continue;
    checkCounts(0, vertex);
    context.progress(scanner.position / scanner.length);
  }
  const cloud = mesh.finish();
  // Normals along the axes are whole numbers too, but never more than 1.
  if (colours.length === cloud.positions.length && colours.values().some((value) => value > 1))
    paintVertices(cloud, packedColours(colours.values()));
  return { pieces: [{ mesh: cloud }], notFinite: scanner.notFinite };
}

/** Stops before the first point, and gives the column of its x. */
function skipHeader(scanner: Scanner): number {
  let named = -1;
  for (let line = 0; line < MAX_HEADER_LINES && scanner.more(); line++) {
    const start = scanner.position;
    const words = scanner.rest().toLowerCase().split(/\s+/);
    const isNumber = words.map((word) => parseNumber(word.replace(",", ".")) !== null || isNonFinite(word));
    // A molecule's lines start with the symbol of an atom.
    const first = named >= 0 ? named : Number(/^[a-z]{1,2}$/.test(words[0]));
    if (isNumber[first] && isNumber[first + 1] && isNumber[first + 2]) {
      scanner.position = start;
      return first;
    }
    if (words.join().includes("x,y,z")) named = words.indexOf("x");
  }
  return scanner.fail("it has no line of three numbers, x, y and z");
}
