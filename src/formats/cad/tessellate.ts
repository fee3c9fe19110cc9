import { getEnvironmentData } from "node:worker_threads";
import type { CadMesh, CadNode } from "occt-import-js";
import { FileError } from "../../base/errors.js";
import { boxAround, sizeOf } from "../../geometry/box.js";
import { indicesOf, joinedFloats } from "../../geometry/mesh/lists.js";
import { OPEN } from "../../geometry/mesh/mesh.js";
import { CAD_DEFLECTION } from "../../model/model.js";
import { type Faced, facedMesh } from "./faces.js";

/** As shares of the model's size. OpenCascade sometimes fails on a face at one of them, and not at another. */
const DEFLECTIONS = [CAD_DEFLECTION, 0.002, 0.0002];
/** In radians, and well under the crease angle, so that a round face shows no facets. */
const ANGULAR_DEFLECTION = 0.25;
/** If the last try has this many times the triangles of the first, the first was far coarser than was asked. */
const FAR_FINER = 3;

export interface Tessellation {
  root: CadNode;
  meshes: Attempt[];
  /** What OpenCascade printed. */
  complaints: string[];
  /** It broke off, and the meshes are those of an earlier try. */
  hasTrapped?: boolean;
}

export interface Attempt {
  source: CadMesh;
  faced: Faced;
  /** The open edges where faces are missing, in whole or in part. */
  gaps: number;
}

export function attempt(source: CadMesh, allClosed: boolean): Attempt {
  const faced = facedMesh(source);
  const lostAFace = source.brep_faces.some(({ first, last }) => last < first);
  // A face with no area leaves no gap, and is no loss.
  const gaps = faced.twins.length === 0 ? 1 : indicesOf(faced.twins, OPEN).length;
  return { source, faced, gaps: lostAFace || allClosed ? gaps : 0 };
}

function meanSideOf(attempts: Attempt[]): number {
  const [x, y, z] = sizeOf(boxAround(joinedFloats(attempts.map(({ faced }) => faced.mesh.positions))));
  return (x + y + z) / 3;
}

let complaints: string[] = [];
/** It takes half a second to start, so one serves every file until it traps. */
let started: ReturnType<typeof import("occt-import-js").default> | undefined;
const listen = (line: string): void => void complaints.push(line);

/** `allClosed` is whether the file has only solids. There are no meshes at all where the data is too damaged. */
export async function tessellate(
  format: "Step" | "Iges",
  bytes: Uint8Array,
  allClosed: boolean,
): Promise<Tessellation> {
  const { default: start } = await import("occt-import-js").catch(() => {
    throw new FileError(
      `${format.toUpperCase()} needs the optional package occt-import-js: run "npm install occt-import-js" where durer is installed`,
    );
  });
  // The program says when optimising would not pay. The flag is set this late since V8 then refuses cached code.
  if (!started && getEnvironmentData("hasLittleCad"))
    process.getBuiltinModule("node:v8").setFlagsFromString("--liftoff-only");
  started ??= start({ print: listen, printErr: listen });
  const occt = await started;
  complaints = [];
  const result: Tessellation = { root: { name: "", meshes: [], children: [] }, meshes: [], complaints };
  const counts: number[] = [];
  for (const share of DEFLECTIONS) {
    // A face that has lost its edges makes OpenCascade's box endless. Every share of that gives one mesh, with triangles for circles.
    const size = counts.length === 2 && counts[0] === counts[1] ? meanSideOf(result.meshes) : 0;
    try {
      const { root, meshes = [] } = occt[`Read${format}File`](bytes, {
        linearUnit: "millimeter",
        linearDeflectionType: size > 0 ? "absolute_value" : "bounding_box_ratio",
        linearDeflection: size > 0 ? share * size : share,
        angularDeflection: ANGULAR_DEFLECTION,
      });
      result.root = root ?? result.root;
      counts.push(meshes.reduce((sum, { index }) => sum + index.array.length, 0));
      if (size > 0 && counts[2] > FAR_FINER * counts[0]) result.meshes = [];
      result.meshes = meshes.map((mesh, i) => {
        const before = result.meshes[i];
        const now = before?.gaps === 0 ? before : attempt(mesh, allClosed);
        return before && before.gaps <= now.gaps ? before : now;
      });
    } catch {
      // The WebAssembly traps on some damage, with a message that would mean nothing to the user.
      started = undefined;
      result.hasTrapped = true;
      break;
    }
    if (result.meshes.every(({ gaps }) => gaps === 0)) break;
  }
  return result;
}
