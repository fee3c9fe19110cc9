import { FileError } from "../base/errors.js";
import { once } from "../base/memo.js";
import { distinctColour } from "../base/text/colour.js";
import {
  type Box,
  boxAround,
  boxAroundAll,
  checkCoordinates,
  contains,
  grown,
  movedBox,
  overlap,
} from "../geometry/box.js";
import { chain, identity, isIdentity, type Matrix, moved, rowsOf, volumeScale } from "../geometry/matrix.js";
import { assemble } from "../geometry/mesh/assemble.js";
import { attributeOf, setAttribute } from "../geometry/mesh/attributes.js";
import { extractor, type Portion } from "../geometry/mesh/extract.js";
import { withTriangles } from "../geometry/mesh/faces.js";
import { flawsFrom, noFlaws } from "../geometry/mesh/flaws.js";
import { groupsOf } from "../geometry/mesh/lists.js";
import { type Mesh, OPEN, type Solid } from "../geometry/mesh/mesh.js";
import { mainColour } from "../geometry/mesh/paint.js";
import { noiseOf } from "../geometry/mesh/weld.js";
import { isFlap } from "../geometry/space/bodies.js";
import { combined } from "../geometry/space/boolean.js";
import type { Placed } from "../geometry/space/merge-solids.js";
import { orientationOf } from "../geometry/space/orient.js";
import { pointOf, type Vec2, type Vec3 } from "../geometry/vector.js";
import type { CellMesh } from "./cells/cell-mesh.js";
import type { TextureSource } from "./textures.js";

export type Format =
  | "built-in"
  | "stl"
  | "obj"
  | "ply"
  | "off"
  | "gltf"
  | "3mf"
  | "step"
  | "iges"
  | "xyz"
  | "pcd"
  | "las"
  | "npy"
  | "bin"
  | "vtk"
  | "msh";

/** What is true of a file as a whole, or of several that are shown together. */
export interface Origin {
  format: Format;
  /** The axis that is upwards, unless the user says otherwise. */
  up: "y" | "z" | "-y" | "x";
  /** For a drawing's title. */
  name?: string;
  /** The name of a built-in shape. */
  shape?: string;
  unit: string | null;
  /** What could not be read, a sentence each. */
  warnings: string[];
  /** What was inferred where the file is silent, a sentence each, with the option that overrules it. */
  assumptions: string[];

  /** Where several files are shown together, their names. */
  files?: string[];
  /** The name of the field that it opens on. */
  openingField?: string;
  /** What `--field` names. */
  chosenField?: string;
  /** What `--where` and `--warp` have done to it, in a few words each. */
  filters?: string[];
  /** The range or the labels of each field that a condition is on, in the model as it was, by the field's name. */
  wholeScales?: Record<string, { range: Vec2 } | { labels: number[] }>;
  /** The true length of a unit along each axis, where they differ, as degrees and metres do. */
  aspect?: Vec3;
}

/** What a file says of a part, apart from its shape. */
export interface PartLabel {
  name: string;
  /** The names of the groups that it is in, from the outermost. */
  groups: readonly string[];
  /** sRGB, as 0xRRGGBB. */
  colour: number | null;
  plate: number | null;
  /** The file lists it, but it is not to be seen or printed. */
  hidden: boolean;
  /** Where several files are shown together, the number of its own. */
  file?: number;
}

/** As a share of a CAD model's size: how far its triangles are asked to be from its true faces, at the most. */
export const CAD_DEFLECTION = 0.0005;

/** How the true surface of a CAD part stands out from its triangles. */
export interface Curvature {
  /** The true box is at least the first of these, and at most the second. */
  inner: Box;
  outer: Box;
  /** The volume between the two, which is negative in a hole, and its sum without regard to sign. */
  bulge: number;
  play: number;
}

/** One placed copy of a solid. */
export interface Part extends PartLabel {
  /** Tells it from its neighbours where the file gives it no colour. Copies have the same. */
  fallbackColour: number;
  /** Parts with the same number are one object, which a slicer sets on the bed as a whole. */
  object: number;
  /** The file's CAD solid is closed, so any fault in its mesh is the mesher's. */
  isSoundSolid?: boolean;
  solid: Solid;
  /** Where a file names no parts, the share of its one solid that this body is. */
  body?: Portion;
  matrix: Matrix;
  /** What is left of it once negative volumes are taken out. Null if that could not be worked out. */
  carved?: Placed | null;
  /** The cells of a simulation, of which `solid` is what can be seen from outside. */
  cells?: CellMesh;
  /** As placed. */
  box: Box;
  curvature?: Curvature;
}

/** The size of some parts as they are assembled: the true box is at least `inner`, and at most `outer`. */
export interface Sized {
  unit: string | null;
  inner: Box;
  outer: Box;
}

/**
 * Some parts, and what their file says of them. It never changes. What is worked out from its geometry is kept by its
 * list of parts, so a copy with another name or unit costs nothing.
 */
export interface Model extends Origin, Sized {
  parts: Part[];
  textureSources: TextureSource[];
  /** Where the parts are shown, which exploding changes. */
  box: Box;
  isExploded?: boolean;
  /** The parts before a condition on a field or a warp changed them. */
  original?: Part[];
  /** What the vectors of a warp were multiplied by. */
  warpScale?: number;
}

export function withParts(model: Omit<Model, "parts" | "box" | "inner" | "outer">, parts: Part[]): Model {
  const box = boxAroundAll(parts.map((part) => part.box));
  const outer = boxAroundAll(parts.map((part) => part.curvature?.outer ?? part.box));
  return { ...model, parts, box, inner: box, outer };
}

/** A part as a reader hands it over. Copies share their mesh. */
export interface PartSource extends Partial<PartLabel>, Partial<Pick<Part, "object" | "isSoundSolid" | "cells">> {
  mesh: Mesh;
  matrix?: Matrix;
  curvature?: Curvature;
  /** The negative volumes to take out of it. */
  voids?: PartSource[];
}

export const UNMOVED = identity();

/** Assembles each mesh alone, and once however often it is placed. */
export function modelOf(pieces: readonly PartSource[], origin: Origin, textureSources: TextureSource[] = []): Model {
  const colourOf = once(mainColour);
  const solidOf = once(assemble);
  const placed = ({ mesh, matrix = UNMOVED, cells }: PartSource): Placed => ({
    solid: cells?.hasSolids ? withoutCracks(solidOf(mesh)) : solidOf(mesh),
    matrix,
  });
  const names = new Map<string, number>();
  const filled = pieces.filter(({ mesh }) => mesh.positions.length > 0);
  if (filled.length === 0) throw new FileError("it holds no geometry");
  const parts = filled.map((piece, i): Part => {
    const { name, groups = [], plate = null, hidden = false, curvature, voids = [], object = 0, isSoundSolid } = piece;
    const colour = colourOf(piece.mesh) ?? piece.colour ?? null;
    const { solid, matrix } = placed(piece);
    const box = curvature?.inner ?? placedBox(solid, matrix);
    const known = name || `part ${i + 1}`;
    if (!names.has(known)) names.set(known, names.size);
    const fallbackColour = distinctColour(names.get(known) as number);
    const part = {
      name: known,
      groups,
      colour,
      plate,
      hidden,
      fallbackColour,
      object,
      isSoundSolid,
      solid,
      matrix,
      box,
      curvature,
      cells: piece.cells,
    };
    return hidden ? part : carve(part, voids.filter(({ mesh }) => mesh.triangles.length > 0).map(placed));
  });
  // The one name in an STL is that of the program or of the whole file.
  const namesParts =
    parts.length > 1 || (filled[0].name && origin.format !== "stl") || parts[0].curvature || parts[0].cells?.hasSolids;
  const isDivided = !namesParts && parts[0].carved === undefined;
  return withParts({ ...origin, textureSources }, isDivided ? bodiesOf(parts[0], filled[0].name) : parts);
}

/** Where fine cells meet a coarse one, their skin has T-junctions, which are no flaw of the file's. */
function withoutCracks(solid: Solid): Solid {
  const { open, cracked } = noFlaws();
  return solid.twins.includes(OPEN) ? solid : { ...solid, flaws: { ...solid.flaws, open, cracked } };
}

export function placedBox({ box, positions }: Pick<Solid, "box" | "positions">, matrix: Matrix): Box {
  const placed = isIdentity(matrix) ? box : boxAround(moved(positions, matrix));
  checkCoordinates(placed);
  return placed;
}

function carve(part: Part, voids: Placed[]): Part {
  const near = voids.filter(({ solid, matrix }) => overlap(placedBox(solid, matrix), part.box));
  if (near.length === 0) return part;
  const left = combined("difference", part, near);
  if (!left) return { ...part, carved: null };
  if (left.triangles.length === 0) return { ...part, hidden: true };
  const carved = assemble(left);
  return { ...part, carved: { solid: carved, matrix: UNMOVED }, box: carved.box };
}

/**
 * Divides a file's one solid into a part for each body. Each takes its cavities with it, and the first takes any flaps,
 * lines and points.
 */
function bodiesOf(saved: Part, name?: string): Part[] {
  const { solid, bodyOf } = orientationOf(saved.solid);
  const whole = { ...saved, solid };
  const { matrix } = whole;
  const outermost = bodyOf.filter((body, shell) => body === shell && !isFlap(solid, solid.shells[shell]));
  if (outermost.length < 2) return [{ ...whole, name: name || "body 1" }];
  const numberOf = new Map(outermost.map((shell, number) => [shell, number]));
  const owners = solid.shellOf.map((shell) => numberOf.get(bodyOf[shell]) ?? 0);
  setAttribute(solid, "owner", owners);
  const hasFlaps = bodyOf.some((body) => !numberOf.has(body));
  const none = new Uint32Array();
  const colourOf = (triangles: Uint32Array): number | null =>
    attributeOf(solid, "colour") ? mainColour(withTriangles(solid, triangles)) : whole.colour;
  return groupsOf(owners, outermost.length).map((triangles, i) => {
    const body = { triangles, lines: i === 0 ? solid.lines : none, points: i === 0 ? solid.points : none };
    const isBare = isIdentity(matrix) && body.lines.length + body.points.length === 0 && (i > 0 || !hasFlaps);
    const box = isBare ? solid.shells[outermost[i]].box : boxAround(moved(extractorOf(solid)(body).positions, matrix));
    return {
      ...whole,
      name: `body ${i + 1}`,
      groups: name ? [name] : [],
      colour: colourOf(triangles),
      fallbackColour: distinctColour(i),
      body,
      box,
    };
  });
}

const extractorOf = once(extractor);

/** A part's own solid, as the file has it. */
export const savedShapeOf = once(({ solid, body, matrix }: Part): Placed => {
  if (!body) return { solid, matrix };
  const own = assemble(extractorOf(solid)(body));
  // The whole was mended before it was divided, so its flaws go to the body that they are in.
  const reach = grown(own.box, noiseOf(solid.box));
  const flaws = flawsFrom((kind) =>
    solid.flaws[kind].filter((_, at, places) => contains(reach, pointOf(places, Math.floor(at / 3)))),
  );
  setAttribute(own, "owner", undefined);
  return { solid: { ...own, flaws }, matrix };
});

/** The shape that a part is drawn and measured with. */
export const shapeOf = (part: Part): Placed => ({ ...(part.carved ?? savedShapeOf(part)), file: part.file });

/** The same part with another mesh, which durer has made of it, and whose seams are no flaw of the file's. */
export function remadePart(part: Part, mesh: Mesh, matrix: Matrix, cells?: CellMesh): Part {
  setAttribute(mesh, "owner", undefined);
  const assembled = assemble(mesh);
  const { open, cracked } = withoutCracks(assembled).flaws;
  const solid = { ...assembled, flaws: { ...noFlaws(), open, cracked, branching: assembled.flaws.branching } };
  const { body, carved, curvature, isSoundSolid, ...label } = part;
  return { ...label, solid, matrix, cells, box: placedBox(solid, matrix) };
}

/** The same part after a move, or after a change of size that is the same in every direction. */
export function movedPart(part: Part, move: Matrix): Part {
  const { solid, body, carved, curvature } = part;
  const matrix = chain(part.matrix, move);
  const keepsAxes = rowsOf(move).every((row, i) => i === 3 || row.filter(Boolean).length === 1);
  const turnedBox = (): Box =>
    carved
      ? placedBox(carved.solid, chain(carved.matrix, move))
      : boxAround(moved(body ? extractorOf(solid)(body).positions : solid.positions, matrix));
  const box = keepsAxes ? movedBox(part.box, move) : turnedBox();
  const growth = Math.abs(volumeScale(move));
  return {
    ...part,
    matrix,
    box,
    carved: carved && { ...carved, matrix: chain(carved.matrix, move) },
    curvature: curvature && {
      inner: box,
      outer: movedBox(curvature.outer, move),
      bulge: growth * curvature.bulge,
      play: growth * curvature.play,
    },
  };
}

export const movedModel = (model: Model, move: Matrix): Model =>
  isIdentity(move)
    ? model
    : withParts(
        model,
        model.parts.map((part) => movedPart(part, move)),
      );
