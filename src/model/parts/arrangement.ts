import { FileError, UsageError } from "../../errors.js";
import { type Box, boxAroundAll, shifted } from "../../geometry/box.js";
import { chain, isIdentity, translation } from "../../geometry/matrix.js";
import { once, onceFor } from "../../memo.js";
import type { Solid } from "../../mesh/mesh.js";
import { mergeSolids } from "../../space/merge-solids.js";
import { orient } from "../../space/orient.js";
import { type Assembly, type Origin, type Part, savedShapeOf, shapeOf } from "./assembly.js";
import { type Choice, choiceOf, chosenParts, platesOf } from "./choice.js";
import { explodedShifts } from "./explode.js";

/** The size of some parts as they are assembled: the true box is at least `inner`, and at most `outer`. */
export interface Sized {
  unit: string | null;
  inner: Box;
  outer: Box;
}

/** The chosen parts of an assembly, merged into one solid, so that thousands cost no more than one. */
export interface Arrangement extends Origin, Sized {
  /** Its `owners` count these. Without them, all is the first's. */
  parts: Part[];
  solid: Solid;
  /** Where the parts are shown, which exploding changes. */
  box: Box;
  /** Each plate alone, where there are several. */
  plates: Arrangement[];
}

const arranged = onceFor((assembly: Assembly, choice: Choice): Arrangement => {
  const parts = chosenParts(assembly.parts, choice);
  if (parts.length > 0) return arrangementOf(assembly, parts, choice.explode);
  if (choice.part.length + choice.hide.length > 0)
    throw new UsageError("--part, --hide and --plate leave nothing to show");
  throw new FileError('the file hides every part; "durer parts" lists them, and --part NAME shows one');
}, 1);

export const arrange = (assembly: Assembly, choice: Partial<Choice> = {}): Arrangement =>
  arranged(assembly, choiceOf(choice));

export function arrangementOf(assembly: Assembly, parts: Part[], explode = 0): Arrangement {
  const { parts: all, textureSources, ...origin } = assembly;
  const onPlates = platesOf(parts).map((plate) => parts.filter((part) => part.plate === plate));
  const plates = onPlates.length > 1 ? onPlates.map((each) => arrangementOf(assembly, each, explode)) : [];
  const inner = boxAroundAll(parts.map(({ box }) => box));
  const outer = boxAroundAll(parts.map(({ box, curvature }) => curvature?.outer ?? box));
  const shifts =
    explode > 0 && parts.length > 1
      ? explodedShifts(
          parts.map(({ box }) => box),
          explode,
        )
      : null;

  const [first] = parts;
  const isWhole =
    !shifts &&
    isIdentity(first.matrix) &&
    !first.carved &&
    (first.body ? parts.length === all.length : parts.length === 1);
  const solid = isWhole
    ? first.solid
    : mergeSolids(
        parts
          .map(shapeOf)
          .map(({ solid, matrix }, i) => ({ solid, matrix: shifts ? chain(matrix, translation(shifts[i])) : matrix })),
      );
  orient(solid);
  const box = shifts ? boxAroundAll(parts.map((part, i) => shifted(part.box, shifts[i]))) : inner;
  return { ...origin, parts, solid, box, inner, outer, plates };
}

/** The same parts as the file has them, before any negative volume is taken out. */
export const savedSolidOf = once(({ parts, solid }: Arrangement): Solid => {
  if (!parts.some(({ carved }) => carved)) return solid;
  const saved = mergeSolids(parts.map(savedShapeOf));
  orient(saved);
  return saved;
});
