import { FileError } from "../../base/errors.js";
import { type CadReading, cached } from "../cad/cached.js";
import { cadParts, labelsOf } from "../cad/parts.js";
import { tessellate } from "../cad/tessellate.js";
import { decodeText } from "../decode.js";
import { checkStep, isClosedSolid } from "./check.js";
import { StepText } from "./entities.js";
import { type Leaf, productsOf } from "./products.js";

const MOST_NAMED = 8;

export const readStep = cached("step", readAfresh);

async function readAfresh(bytes: Uint8Array): Promise<CadReading> {
  const step = new StepText(decodeText(bytes));
  const dangling = checkStep(step);
  const { leaves, tessellated, empty } = productsOf(step);
  if (tessellated.length > 0) {
    throw new FileError(
      `durer does not read AP242's tessellated shapes, as of ${listed(tessellated)}; export a B-rep, or a mesh format`,
    );
  }
  const files = empty.length > 0 ? step.ofType("DOCUMENT_FILE").map(([, { strings }]) => strings[0]) : [];
  const unread = [
    files.length > 0 && `it is an assembly with parts in other files, which are left out: ${listed(files)}`,
    /WIREFRAME_SHAPE_REPRESENTATION/.test(step.plain) && "its wireframe curves are left out",
  ].filter((cause) => cause !== false);

  const { root, meshes, complaints, hasTrapped } = await tessellate(
    "Step",
    Buffer.from(step.plain),
    !step.plain.includes("OPEN_SHELL"),
  );
  // OpenCascade skips an entity that it cannot parse, and hands over the rest as the whole.
  const skipped = complaints.some((line) => /incorrect syntax|unresolved reference/i.test(line));
  const doubt = dangling ?? (skipped ? "an entity has a syntax error, and part of the surface is missing" : undefined);
  if (meshes.length === 0) {
    if (leaves.length > 0 || doubt) throw new FileError(doubt ?? "OpenCascade could not tessellate its shapes");
    throw new FileError(unread[0] ? `${unread[0]}; it has no surface of its own` : "it holds no solid or surface");
  }

  const wereAllRead = meshes.length >= leaves.length;
  const labels = labelsOf(root, meshes, (name) => step.restored(name)).map((label, i) => {
    const fits = ({ name, faces }: Leaf): boolean =>
      faces === meshes[i].source.brep_faces.length && (!label.isOwn || name === label.name);
    const isUnder = (leaf: Leaf): boolean => fits(leaf) && [leaf.name, ...leaf.groups].includes(label.name);
    const at = [isUnder, fits].map((test) => leaves.findIndex(test)).find((found) => found >= 0);
    return at === undefined ? label : leaves.splice(at, 1)[0];
  });
  if (!wereAllRead)
    unread.push(`OpenCascade could not read all of ${listed(leaves.map(({ name }) => name))}, and some is left out`);
  const isSound = (mesh: number): boolean => {
    const label = labels[mesh];
    // A solid whose faces OpenCascade has divided fits no leaf, and is one of those that are left.
    const solids = "id" in label ? [label] : leaves;
    // Only a mesh with open edges is worth the walk through the file's faces.
    const isOpen = meshes[mesh].faced.twins.some((twin) => twin < 0);
    return !doubt && isOpen && solids.length > 0 && solids.every(({ id }) => isClosedSolid(step, id));
  };
  const { pieces, warnings = [] } = cadParts(meshes, labels, isSound);
  return { pieces, unit: "millimeter", doubt, warnings: [...unread, ...warnings], hasTrapped };
}

function listed(all: string[]): string {
  const names = [...new Set(all)];
  return (
    names
      .slice(0, MOST_NAMED)
      .map((name) => `"${name}"`)
      .join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "")
  );
}
