// Two faces that meet in a shallow valley suggest a cylinder about that edge's direction. The suggestion is grown
// over the neighbours that agree with it, and fitted afresh to their vertices.

import { type Circle, circleAlong, cylinderAlong, radialTo } from "../../geometry/circle.js";
import { dot, length, normalized, pointOf, radians, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { areaVector, endsOf, placesOf, verticesOf } from "../../mesh/faces.js";
import { countingTo } from "../../mesh/lists.js";
import { type Mesh, nextInTriangle, type Solid, triangleOf } from "../../mesh/mesh.js";
import { noiseOf } from "../../mesh/weld.js";

/** Part of the wall of a round hole. */
export interface Wall extends Circle {
  triangles: number[];
  /** Where its flat strips meet, which is on the true circle. */
  corners: Vec3[];
  /** Somewhere it ends at an edge, and does not only curve away. */
  hasRim: boolean;
}

export type Linked = Mesh & Pick<Solid, "twins" | "box">;

/** As cosines of the bend between two strips. A circle has at least eight, so a hexagon is none. */
const [STEEPEST, FLATTEST] = [46, 0.2].map((angle) => Math.cos(radians(angle)));
/** As shares of the radius: how far a vertex may be off the first guess, and off the last fit. */
const [LOOSE, TIGHT] = [0.02, 0.003];
/** The sine by which a wall's triangle may lean along the axis. */
const LEAN = 0.12;
const WIDE_PATCH = 400;
const RIM = Math.cos(radians(20));

export function wallsOf(mesh: Linked): Wall[] {
  const finder = new WallFinder(mesh);
  return finder.valleys().flatMap((halfEdge) => finder.wallAt(halfEdge) ?? []);
}

/** Three lines of corners lie on some circle, whatever their shape. */
function hasFourSides(circle: Circle, corners: Vec3[]): boolean {
  const directions = new Set<string>();
  return corners.some(
    (corner) =>
      directions.add(
        scaled(normalized(radialTo(circle, corner)), 60)
          .map(Math.round)
          .join(),
      ).size > 3,
  );
}

class WallFinder {
  private readonly normals: Float64Array;
  private readonly taken: Uint8Array;
  private readonly noise: number;

  constructor(private readonly mesh: Linked) {
    this.taken = new Uint8Array(mesh.triangles.length / 3);
    this.normals = placesOf(countingTo(this.taken.length), (triangle) => normalized(areaVector(mesh, triangle)));
    this.noise = 4 * noiseOf(mesh.box);
  }

  /** The longest first, since they give the truest axis. */
  valleys(): number[] {
    const { mesh } = this;
    const found: [halfEdge: number, length: number][] = [];
    for (let halfEdge = 0; halfEdge < mesh.twins.length; halfEdge++) {
      if (mesh.twins[halfEdge] < halfEdge || !this.isValley(halfEdge)) continue;
      const way = subtract(...endsOf(mesh, halfEdge));
      // In a prism the triangle's other neighbours lie along the edge too, or end it.
      const bend = Math.acos(this.cosineAt(halfEdge));
      const liesAlong = (side: number): boolean =>
        mesh.twins[side] >= 0 && Math.abs(dot(this.normalOf(mesh.twins[side]), way)) < 0.02 * bend * length(way);
      const next = nextInTriangle(halfEdge);
      if (liesAlong(next) || liesAlong(nextInTriangle(next))) found.push([halfEdge, length(way)]);
    }
    return found.sort((a, b) => b[1] - a[1]).map(([halfEdge]) => halfEdge);
  }

  wallAt(halfEdge: number): Wall | null {
    const { mesh, taken } = this;
    const seed = triangleOf(halfEdge);
    if (taken[seed] || taken[triangleOf(mesh.twins[halfEdge])]) return null;
    const [from, to] = endsOf(mesh, halfEdge);
    const axis = normalized(subtract(to, from));
    let circle = circleAlong(axis, [from, this.farCorner(halfEdge), this.farCorner(mesh.twins[halfEdge])]);
    const sag = 1 - Math.sqrt((1 + this.cosineAt(halfEdge)) / 2);
    let [triangles, corners]: [number[], Vec3[]] = [[], []];
    let [widest, isRound] = [triangles, false];
    for (const play of [LOOSE, LOOSE / 2, TIGHT, TIGHT]) {
      triangles = this.grow(seed, circle, play * circle.radius + this.noise, sag * circle.radius);
      if (triangles.length > widest.length) widest = triangles;
      corners = this.cornersOf(triangles);
      isRound = hasFourSides(circle, corners);
      if (!isRound) break;
      circle = cylinderAlong(circle.normal, corners);
    }
    isRound &&= corners.every(
      (corner) => Math.abs(length(radialTo(circle, corner)) - circle.radius) <= TIGHT * circle.radius + this.noise,
    );
    // A wide patch that turns out to be no cylinder is not tried again from each of its edges.
    for (const triangle of isRound ? triangles : widest.length > WIDE_PATCH ? widest : []) taken[triangle] = 1;
    if (!isRound) return null;
    const hasRim = this.sidesOf(triangles, false).some((side) => mesh.twins[side] < 0 || this.cosineAt(side) < RIM);
    return { ...circle, triangles, corners, hasRim };
  }

  /** A vertex that a cut has left in the middle of a strip lies inside the circle, by up to the `sag`. */
  private grow(seed: number, circle: Circle, play: number, sag: number): number[] {
    const { mesh } = this;
    const agrees = (triangle: number): boolean => {
      const normal = this.normalOf(3 * triangle);
      if (this.taken[triangle]) return false;
      const radials = verticesOf(mesh, triangle).map((vertex) => radialTo(circle, vertex));
      const facesAxis =
        Math.abs(dot(normal, circle.normal)) < LEAN &&
        radials.every((radial) => dot(radial, normal) < -0.9 * circle.radius);
      return (
        (facesAxis || length(normal) === 0) &&
        radials.every((radial) => length(radial) < circle.radius + play && length(radial) > circle.radius - sag - play)
      );
    };
    const members = new Set(agrees(seed) ? [seed] : []);
    for (const triangle of members) {
      for (const twin of mesh.twins.subarray(3 * triangle, 3 * triangle + 3)) {
        if (twin >= 0 && !members.has(triangleOf(twin)) && agrees(triangleOf(twin))) members.add(triangleOf(twin));
      }
    }
    return [...members];
  }

  /** Each vertex where the strips of some triangles meet. */
  private cornersOf(triangles: number[]): Vec3[] {
    const { mesh } = this;
    const starts = this.sidesOf(triangles, true).flatMap((side) => (this.isValley(side) ? mesh.triangles[side] : []));
    return Array.from(new Set(starts), (vertex) => pointOf(mesh.positions, vertex));
  }

  /** The half-edges of some triangles that are within them, or those round them. */
  private sidesOf(triangles: number[], within: boolean): number[] {
    const members = new Set(triangles);
    const { twins } = this.mesh;
    const sides: number[] = [];
    for (const triangle of triangles) {
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++)
        if ((twins[side] >= 0 && members.has(triangleOf(twins[side]))) === within) sides.push(side);
    }
    return sides;
  }

  private normalOf(halfEdge: number): Vec3 {
    return pointOf(this.normals, triangleOf(halfEdge));
  }

  private cosineAt(halfEdge: number): number {
    return dot(this.normalOf(halfEdge), this.normalOf(this.mesh.twins[halfEdge]));
  }

  private farCorner(halfEdge: number): Vec3 {
    return endsOf(this.mesh, nextInTriangle(halfEdge))[1];
  }

  private isValley(halfEdge: number): boolean {
    const cosine = this.cosineAt(halfEdge);
    if (!(cosine > STEEPEST && cosine < FLATTEST)) return false;
    return (
      dot(subtract(this.farCorner(this.mesh.twins[halfEdge]), this.farCorner(halfEdge)), this.normalOf(halfEdge)) > 0
    );
  }
}
