// Parts whose right answers are known from how they are made. A mesh is [corners, faces].

import earcut from "earcut";
import fc from "fast-check";
import { obj, read, rigidly } from "./models.js";

const angle = fc.integer({ min: 0, max: 359 });
const shift = fc.integer({ min: -200, max: 200 });
export const moves = fc.tuple(angle, angle, shift, shift, shift).map(([a, b, ...by]) => rigidly([a, b], by));
/** Turns about z, and shifts. */
export const turns = fc.tuple(angle, shift, shift, shift).map(([a, dx, dy, dz]) => ([x, y, z]) => [
  x * Math.cos(a) - y * Math.sin(a) + dx,
  x * Math.sin(a) + y * Math.cos(a) + dy,
  z + dz,
]);
export const always = (arbitraries, body, numRuns = 6) =>
  fc.assert(fc.asyncProperty(...arbitraries, body), { numRuns });

export const objOf = ([corners, faces], move = (point) => point) =>
  obj(
    corners.map((corner) => move(corner)),
    faces,
  );
export const placed = (mesh, move = undefined) => read(objOf(mesh, move));
export const gap = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
export const along = (from, to, share) => from.map((value, axis) => value + share * (to[axis] - value));

export const together = (...meshes) =>
  meshes.reduce(([corners, faces], [more, others]) => [
    [...corners, ...more],
    [...faces, ...others.map((face) => face.map((i) => i + corners.length))],
  ]);

/** Anticlockwise. */
export const polygon = ([x, y], radius, sides, phase = 0) =>
  Array.from({ length: sides }, (_, i) => [
    x + radius * Math.cos(phase + (2 * Math.PI * i) / sides),
    y + radius * Math.sin(phase + (2 * Math.PI * i) / sides),
  ]);
export const rectangle = (width, depth) => [
  [0, 0],
  [width, 0],
  [width, depth],
  [0, depth],
];

/** An outline and the windows in it, all anticlockwise, from z = 0 up. */
export function extruded(height, outline, ...windows) {
  const rings = [outline, ...windows.map((ring) => ring.toReversed())];
  const flat = rings.flat();
  const starts = rings.map((_, i) => rings.slice(0, i).flat().length);
  const ears = earcut(flat.flat(), starts.slice(1));
  const top = Array.from({ length: ears.length / 3 }, (_, i) => ears.slice(3 * i, 3 * i + 3));
  const sides = rings.flatMap((ring, r) =>
    ring
      .map((_, i) => [starts[r] + i, starts[r] + ((i + 1) % ring.length)])
      .map(([a, b]) => [a, b, b + flat.length, a + flat.length]),
  );
  return [
    [0, height].flatMap((z) => flat.map(([x, y]) => [x, y, z])),
    [...top.map((face) => face.toReversed()), ...top.map((face) => face.map((i) => i + flat.length)), ...sides],
  ];
}

/** An outline in x and z, drawn out along y. */
export function profiled(depth, outline) {
  const [corners, faces] = extruded(depth, outline);
  return [corners.map(([x, z, y]) => [x, depth - y, z]), faces];
}

/** A profile of [radius, z], anticlockwise, turned about z in so many steps; part of the way if `until` is given. */
export function lathed(profile, steps, until = steps) {
  const count = profile.length;
  const rings = until === steps ? steps : until + 1;
  const corners = Array.from({ length: rings }, (_, step) =>
    profile.map(([radius, z]) => [
      radius * Math.cos((2 * Math.PI * step) / steps),
      radius * Math.sin((2 * Math.PI * step) / steps),
      z,
    ]),
  ).flat();
  const at = (step, side) => (step % rings) * count + (side % count);
  const faces = Array.from({ length: until }, (_, step) =>
    profile.map((_, side) => [at(step, side), at(step + 1, side), at(step + 1, side + 1), at(step, side + 1)]),
  ).flat();
  const ends =
    until === steps
      ? []
      : [profile.map((_, side) => at(0, side)), profile.map((_, side) => at(until, side)).toReversed()];
  // A side of the profile along the axis sweeps out nothing.
  const isOffAxis = (face) => face.some((vertex) => profile[vertex % count][0] > 0);
  return [corners, [...faces.filter(isOffAxis), ...ends]];
}

export const tube = (radius) => [
  [radius, 0],
  [10, 0],
  [10, 8],
  [radius, 8],
];
export const BLOCK = [
  [0, 0, 0],
  [30, 20, 10],
];

/** Each triangle as four, so many times over. */
export function quartered(triangles, times) {
  if (times === 0) return triangles;
  const quarters = triangles.flatMap((corners) => {
    const middles = corners.map((corner, i) => along(corner, corners[(i + 1) % 3], 0.5));
    return [middles, ...corners.map((corner, i) => [corner, middles[i], middles[(i + 2) % 3]])];
  });
  return quartered(quarters, times - 1);
}
