import {
  type Accessor,
  type GLTF,
  type Mesh as GltfMesh,
  MathUtils,
  type mat4,
  type Node,
  type Primitive,
  type Skin,
  type vec3,
  type vec4,
} from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import { FileError } from "../../errors.js";
import { chain, identity, type Matrix, project } from "../../geometry/matrix.js";
import { add, pointOf, scaled, type Vec3 } from "../../geometry/vector.js";
import { once } from "../../memo.js";
import { MeshBuilder } from "../../mesh/builder.js";
import { joinedMeshes } from "../../mesh/join.js";
import type { Mesh } from "../../mesh/mesh.js";
import type { PartSource } from "../../model/parts/assembly.js";
import { counted } from "../../text/numbers.js";
import { INSTANCING } from "./check.js";
import { type BaseColour, paintPrimitive } from "./materials.js";

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN] = [0, 1, 2, 3, 4, 5, 6];

/**
 * Everything under these nodes, in the rest pose and the scene's own axes. `stated` has the nodes as the file
 * gives them: the library splits a matrix into a move, a turn and a scale, which loses a shear or a scale of zero.
 */
export function piecesOf(
  roots: Node[],
  worldFromScene: Matrix,
  stated: Map<Node, GLTF.INode>,
  looks: Map<GltfMesh, BaseColour[]>,
): PartSource[] {
  const pieces: PartSource[] = [];
  const atRest = once((mesh: GltfMesh) => meshOf(mesh, looks, [], null));
  const visit = (node: Node, worldFromParent: Matrix, groups: string[], isInHidden: boolean): void => {
    const { matrix, mesh: index = 0, extensions } = stated.get(node) ?? {};
    const worldFromNode = chain(Float64Array.from(matrix ?? node.getMatrix()), worldFromParent);
    const hidden = isInHidden || (extensions?.KHR_node_visibility as { visible?: boolean })?.visible === false;
    const source = node.getMesh();
    if (source) {
      const weights = node.getWeights().length > 0 ? node.getWeights() : source.getWeights();
      const skin = source.listPrimitives().some((each) => each.getAttribute("JOINTS_0")) ? node.getSkin() : null;
      const mesh = skin || weights.some(Boolean) ? meshOf(source, looks, weights, skin) : atRest(source);
      const label = {
        name: node.getName() || source.getName() || `mesh ${index}`,
        groups,

        hidden,
      };
      // The joints alone place a skinned mesh.
      for (const instance of instancesOf(node))
        pieces.push({ ...label, mesh, matrix: skin ? instance : chain(instance, worldFromNode) });
    }
    const inner = node.getName() ? [...groups, node.getName()] : groups;
    for (const child of node.listChildren()) visit(child, worldFromNode, inner, hidden);
  };
  for (const root of roots) visit(root, worldFromScene, [], false);
  return pieces;
}

/** A mesh's primitives are one solid, which its materials divide. */
function meshOf(source: GltfMesh, looks: Map<GltfMesh, BaseColour[]>, weights: number[], skin: Skin | null): Mesh {
  const meshes = source.listPrimitives().map((primitive, i) => {
    const mesh = primitiveMesh(primitive, posed(primitive, weights, skin), `mesh "${source.getName()}"`);
    paintPrimitive(mesh, looks.get(source)?.[i] ?? {}, (name) => valuesOf(primitive.getAttribute(name)));
    return mesh;
  });
  return meshes.length === 1 ? meshes[0] : joinedMeshes(meshes.map((mesh) => ({ mesh, matrix: identity() })));
}

function* instancesOf(node: Node): Generator<Matrix> {
  const batch = node.getExtension<InstancedMesh>(INSTANCING);
  const [moves, turns, scales] = ["TRANSLATION", "ROTATION", "SCALE"].map((name) => batch?.getAttribute(name));
  for (let i = 0; i < (batch?.listAttributes()[0]?.getCount() ?? 1); i++) {
    const [move, turn, scale]: [vec3, vec4, vec3] = [
      [0, 0, 0],
      [0, 0, 0, 1],
      [1, 1, 1],
    ];
    moves?.getElement(i, move);
    turns?.getElement(i, turn);
    scales?.getElement(i, scale);
    yield Float64Array.from(MathUtils.compose(move, turn, scale, [] as unknown as mat4));
  }
}

/** Quantized values come out as the numbers that they stand for. */
function valuesOf(accessor: Accessor | null): Float64Array {
  const values = Float64Array.from(accessor?.getArray() ?? []);
  if (!accessor?.getNormalized()) return values;
  return values.map((value) => MathUtils.decodeNormalizedInt(value, accessor.getComponentType()));
}

/** The positions after the default morph weights, and then the skin. */
function posed(primitive: Primitive, weights: number[], skin: Skin | null): Float64Array {
  const positions = valuesOf(primitive.getAttribute("POSITION"));
  for (const [i, target] of primitive.listTargets().entries()) {
    if (!weights[i]) continue;
    for (const [at, shift] of valuesOf(target.getAttribute("POSITION")).entries()) positions[at] += weights[i] * shift;
  }
  if (!skin) return positions;

  const binds = valuesOf(skin.getInverseBindMatrices());
  const joints = skin
    .listJoints()
    .map((joint, i) =>
      chain(
        binds.length > 0 ? binds.subarray(16 * i, 16 * i + 16) : identity(),
        Float64Array.from(joint.getWorldMatrix()),
      ),
    );
  const sets = primitive
    .listSemantics()
    .filter((name) => name.startsWith("JOINTS_"))
    .map((name) => [name, name.replace("JOINTS", "WEIGHTS")].map((each) => valuesOf(primitive.getAttribute(each))));
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    let sum: Vec3 = [0, 0, 0];
    let total = 0;
    for (const [indices, shares] of sets) {
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
        if (!shares[at]) continue;
        const joint = joints[indices[at]];
        if (!joint) throw new FileError(`joint ${indices[at]} is out of range: its skin has ${joints.length}`);
        sum = add(sum, scaled(project(joint, pointOf(positions, vertex)), shares[at]));
        total += shares[at];
      }
    }
    if (total > 0) positions.set(scaled(sum, 1 / total), 3 * vertex);
  }
  return positions;
}

function primitiveMesh(primitive: Primitive, positions: Float64Array, where: string): Mesh {
  const part = new MeshBuilder();
  const count = Math.floor(positions.length / 3);
  if (count === 0) return part.finish();

  const corners = primitive.getIndices()?.getArray() ?? new Uint32Array(count).map((_, vertex) => vertex);
  for (const corner of corners) {
    if (corner >>> 0 === corner && corner < count) continue;
    throw new FileError(`${where}: vertex ${corner} is out of range: it has ${counted(count, "vertex", "vertices")}`);
  }

  const mode = primitive.getMode();
  const last = corners.length - 1;
  if (mode === POINTS) for (const corner of corners) part.points.push(corner);
  else if (mode === LINES) for (let i = 0; i < last; i += 2) part.line(corners[i], corners[i + 1]);
  else if (mode === LINE_LOOP) for (let i = 0; i <= last; i++) part.line(corners[i], corners[i === last ? 0 : i + 1]);
  else if (mode === LINE_STRIP) for (let i = 0; i < last; i++) part.line(corners[i], corners[i + 1]);
  else if (mode === TRIANGLES)
    for (let i = 2; i <= last; i += 3) part.triangle(corners[i - 2], corners[i - 1], corners[i]);
  else if (mode === TRIANGLE_STRIP) part.strip(corners);
  else if (mode === TRIANGLE_FAN) for (let i = 2; i <= last; i++) part.triangle(corners[0], corners[i - 1], corners[i]);
  else throw new FileError(`${where}: ${mode} is not a primitive mode`);
  return { ...part.finish(), positions };
}
