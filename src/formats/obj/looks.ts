import { setAttribute } from "../../mesh/attributes.js";
import type { MeshBuilder } from "../../mesh/builder.js";
import { FloatList } from "../../mesh/lists.js";
import type { Mesh } from "../../mesh/mesh.js";
import { packedColours, paintFaces, paintVertices, textureFaces, uvsOf } from "../../mesh/paint.js";
import { type ReadContext, type Reading, textureFile } from "../reader.js";
import { readMaterials } from "./materials.js";

/** Gathers an OBJ's materials, texture coordinates and vertex colours, and puts them on its mesh. */
export class ObjLooks {
  readonly libraries = new Set<string>();
  /** u, v and a spare for each `vt`, after one for corners that have none. */
  private readonly uvs = new FloatList();
  private readonly vertexColours = new FloatList();
  private readonly uses: { name: string; first: number }[] = [];

  constructor(private readonly builder: MeshBuilder) {
    this.uvs.push3(0, 0, 0);
  }

  /** The tag for a corner's `vt` number, which may count backwards. */
  tagOf(stated: number): number {
    return stated < 0 ? Math.max(0, this.uvs.length / 3 + stated) : stated;
  }

  addUv(u: number, v: number): void {
    this.uvs.push3(u, 1 - v, 0);
  }

  /** For the vertex just added. */
  addColour(red: number, green: number, blue: number): void {
    while (this.vertexColours.length < this.builder.positions.length - 3) this.vertexColours.push3(Number.NaN, 0, 0);
    this.vertexColours.push3(red, green, blue);
  }

  useMaterial(name: string): void {
    this.uses.push({ name, first: this.builder.triangleCount });
  }

  paint(mesh: Mesh, context: ReadContext): Pick<Reading, "textures" | "warnings"> {
    if (this.vertexColours.length > 0)
      paintVertices(mesh, packedColours(this.vertexColours.values(), mesh.positions.length / 3));
    const { materials, warnings } = readMaterials([...this.libraries], context);
    const tags = this.builder.cornerTags();
    const paths: string[] = [];
    for (const [i, { name, first }] of this.uses.entries()) {
      const { colour, texture } = materials.get(name) ?? {};
      const end = this.uses[i + 1]?.first ?? mesh.triangles.length / 3;
      if (colour !== undefined) paintFaces(mesh, colour, first, end);
      if (texture && tags) textureFaces(mesh, paths.indexOf(texture) + 1 || paths.push(texture), first, end);
    }
    if (tags && paths.length > 0) setAttribute(mesh, "uv", uvsOf(tags, this.uvs.values()));
    // Exporters leave any grey in Kd beside a map, so the map takes its place.
    return { textures: paths.map((path) => ({ ...textureFile(path, context), isDecal: true })), warnings };
  }
}
