import type { Mesh } from "../mesh/mesh.js";
import { treeOf } from "./triangle-tree.js";

/** Among fans of long triangles each search comes to a great many. This count of them takes a second or two. */
const MOST_VISITS = 3e7;
const [STRETCHES, PRIME] = [2000, 1_000_003];

/** Things to search a mesh for, in turn: all of them, unless that takes too long. */
export function* affordable<Item>(mesh: Pick<Mesh, "positions" | "triangles">, items: Iterable<Item>): Generator<Item> {
  const tree = treeOf(mesh);
  const lastVisit = tree.visits + MOST_VISITS;
  for (const item of items) {
    if (tree.visits > lastVisit) return;
    yield item;
  }
}

/** So that the first few are spread over the whole as well. Neighbours stay together, as they use the same part of a tree. */
export function* scattered<Item>(items: readonly Item[]): Generator<Item> {
  const length = Math.ceil(items.length / STRETCHES);
  const count = Math.ceil(items.length / length);
  for (let i = 0; i < count; i++) {
    const start = ((i * PRIME) % count) * length;
    yield* items.slice(start, start + length);
  }
}
