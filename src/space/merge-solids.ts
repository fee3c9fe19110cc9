import { boxAround } from "../geometry/box.js";
import { identity, type Matrix, moved, volumeScale } from "../geometry/matrix.js";
import { assemble } from "../mesh/assemble.js";
import { writableAttribute } from "../mesh/attributes.js";
import { turnOver } from "../mesh/faces.js";
import { flawsFrom } from "../mesh/flaws.js";
import { joinedMeshes } from "../mesh/join.js";
import { joinedFloats } from "../mesh/lists.js";
import type { Solid } from "../mesh/mesh.js";
import { findShells } from "../mesh/shells.js";

/** A solid and where it goes. */
export interface Placed {
  solid: Solid;
  matrix: Matrix;
}

/**
 * Copies solids into one, whose `owner` attribute tells them apart. Closed ones stay apart however they touch. Open ones are
 * sewn together, since a file may give each face or colour of one skin a name of its own.
 */
export function mergeSolids(placed: readonly Placed[]): Solid {
  const numbered = placed.map(({ solid, matrix }, owner) => ({ solid, matrix, owner }));
  const open = numbered.filter(({ solid }) => solid.flaws.open.length > solid.flaws.cracked.length);
  if (open.length < 2) return withShells(joined(numbered));
  const patches = joined(open);
  const { flaws } = patches;
  const skin = assemble(patches);
  skin.flaws = flawsFrom((kind) => {
    // Assembling finds again whatever branches, and whatever it did not mend the first time.
    if (kind === "branching" || kind === "repeated")
      return skin.flaws[kind].length > flaws[kind].length ? skin.flaws[kind] : flaws[kind];
    return joinedFloats([flaws[kind === "open" ? "cracked" : kind], skin.flaws[kind]]);
  });
  if (open.length === placed.length) return skin;
  const isOpen = new Set(open);
  return withShells(joined([...numbered.filter((each) => !isOpen.has(each)), { solid: skin, matrix: identity() }]));
}

type Joined = Omit<Solid, "shells" | "shellOf">;

const withShells = (merged: Joined): Solid => ({ ...merged, ...findShells(merged, merged.twins, merged.box) });

/** Copies solids into one set of arrays. A solid that is given no owner keeps the owners that it has. */
function joined(placed: readonly (Placed & { owner?: number })[]): Joined {
  const merged = joinedMeshes(placed.map(({ solid, matrix }) => ({ mesh: solid, matrix })));
  const twins = new Int32Array(merged.triangles.length);
  const owners = writableAttribute(merged, "owner");
  let start = 0;
  for (const { solid, matrix, owner } of placed) {
    const own = solid.twins;
    for (let at = 0; at < own.length; at++) twins[start + at] = own[at] + (own[at] < 0 ? 0 : start);
    const [first, end] = [start / 3, (start + own.length) / 3];
    if (owner !== undefined) owners.fill(owner, first, end);
    // A mirror would turn the copy inside out.
    if (volumeScale(matrix) < 0)
      for (let triangle = first; triangle < end; triangle++) turnOver(merged, twins, triangle);
    start += own.length;
  }
  const flaws = flawsFrom((kind) =>
    joinedFloats(
      placed.flatMap(({ solid, matrix }) => (solid.flaws[kind].length > 0 ? [moved(solid.flaws[kind], matrix)] : [])),
    ),
  );
  return { ...merged, twins, box: boxAround(merged.positions), flaws };
}
