// The benchmark's models, each hard in its own way, and their files.
import { writeFileSync } from "node:fs";
import { zipSync } from "fflate";

const TAU = 2 * Math.PI;

/** A closed tube with a ripple, round a trefoil knot. */
function knot(triangles) {
  const around = Math.round(Math.sqrt(triangles / 20));
  const along = Math.round(triangles / 2 / around);
  const positions = new Float32Array(3 * along * around);
  const corners = new Uint32Array(6 * along * around);
  for (let ring = 0; ring < along; ring++) {
    const t = (TAU * ring) / along;
    const centre = [Math.sin(t) + 2 * Math.sin(2 * t), Math.cos(t) - 2 * Math.cos(2 * t), -Math.sin(3 * t)];
    const [dx, dy, dz] = [Math.cos(t) + 4 * Math.cos(2 * t), 4 * Math.sin(2 * t) - Math.sin(t), -3 * Math.cos(3 * t)];
    const [level, speed] = [Math.hypot(dx, dy), Math.hypot(dx, dy, dz)];
    const side = [dy / level, -dx / level, 0];
    const normal = [dx * dz, dy * dz, -level * level].map((part) => part / level / speed);
    for (let step = 0; step < around; step++) {
      const angle = (TAU * step) / around;
      const radius = 0.5 + 0.02 * Math.sin(40 * t) * Math.sin(5 * angle);
      const vertex = ring * around + step;
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * vertex + axis] =
          10 * (centre[axis] + radius * (Math.cos(angle) * side[axis] + Math.sin(angle) * normal[axis]));
      }
      const beside = ring * around + ((step + 1) % around);
      const [ahead, across] = [vertex, beside].map((index) => (index + around) % (along * around));
      corners.set([vertex, beside, across, vertex, across, ahead], 6 * vertex);
    }
  }
  return { positions, corners, count: corners.length / 3 };
}

const WRITERS = {
  "text.stl"({ positions, corners, count }) {
    const number = (value) => value.toExponential(6).replace(/e(.)(\d)$/, "e$10$2");
    const vertices = Array.from(
      { length: positions.length / 3 },
      (_, i) => `      vertex ${[0, 1, 2].map((k) => number(positions[3 * i + k])).join(" ")}\n`,
    );
    const facet = (_, i) =>
      `  facet normal ${[0, 0, 1].map(number).join(" ")}\n    outer loop\n${[0, 1, 2].map((k) => vertices[corners[3 * i + k]]).join("")}    endloop\n  endfacet\n`;
    return `solid a\n${Array.from({ length: count }, facet).join("")}endsolid a\n`;
  },
  "3mf"({ positions, corners }) {
    const tags = (name, keys, values) =>
      Array.from(
        { length: values.length / 3 },
        (_, i) =>
          `<${name} ${keys.map((key, k) => `${key}="${Number(values[3 * i + k].toPrecision(9))}"`).join(" ")}/>\n`,
      ).join("");
    const mesh = `<vertices>${tags("vertex", [..."xyz"], positions)}</vertices><triangles>${tags("triangle", ["v1", "v2", "v3"], corners)}</triangles>`;
    const model = `<model><resources><object id="1"><mesh>${mesh}</mesh></object></resources><build><item objectid="1"/></build></model>`;
    return zipSync({ "3D/3dmodel.model": Buffer.from(model) }, { level: 2 });
  },
  /** Each triangle is a mesh and a node of its own. */
  gltf({ positions, corners, count }) {
    const data = Buffer.from(
      Float32Array.from({ length: 9 * count }, (_, at) => positions[3 * corners[Math.floor(at / 3)] + (at % 3)]).buffer,
    );
    const each = (make) => Array.from({ length: count }, (_, i) => make(i));
    return JSON.stringify({
      asset: { version: "2.0" },
      scenes: [{ nodes: each((i) => i) }],
      nodes: each((mesh) => ({ mesh })),
      meshes: each((i) => ({ primitives: [{ attributes: { POSITION: i } }] })),
      accessors: each((i) => ({ bufferView: 0, byteOffset: 36 * i, componentType: 5126, count: 3, type: "VEC3" })),
      bufferViews: [{ buffer: 0, byteLength: data.length }],
      buffers: [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString("base64")}` }],
    });
  },
  /** 2,000 copies in a grid, far enough apart that they do not touch. */
  "copies.gltf"({ positions, corners }) {
    const data = Buffer.concat([positions, corners].map(({ buffer }) => Buffer.from(buffer)));
    const nodes = Array.from({ length: 2000 }, (_, i) => ({
      mesh: 0,
      translation: [i % 20, Math.floor(i / 20) % 10, Math.floor(i / 200)].map((step) => 80 * step),
    }));
    return JSON.stringify({
      asset: { version: "2.0" },
      nodes,
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
      accessors: [
        { bufferView: 0, componentType: 5126, count: positions.length / 3, type: "VEC3" },
        { bufferView: 0, byteOffset: positions.byteLength, componentType: 5125, count: corners.length, type: "SCALAR" },
      ],
      bufferViews: [{ buffer: 0, byteLength: data.length }],
      buffers: [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString("base64")}` }],
    });
  },
  stl({ positions, corners, count }) {
    const bytes = Buffer.alloc(84 + 50 * count);
    bytes.writeUInt32LE(count, 80);
    for (let value = 0; value < 9 * count; value++) {
      const at = 96 + 50 * Math.floor(value / 9) + 4 * (value % 9);
      bytes.writeFloatLE(positions[3 * corners[Math.floor(value / 3)] + (value % 3)], at);
    }
    return bytes;
  },
  ply({ positions, corners, count }) {
    const vertices = `element vertex ${positions.length / 3}\nproperty float x\nproperty float y\nproperty float z`;
    const header = `ply\nformat binary_little_endian 1.0\n${vertices}\nelement face ${count}\nproperty list uchar int vertex_indices\nend_header\n`;
    const faces = Buffer.alloc(13 * count, 3);
    for (const [i, corner] of corners.entries()) faces.writeInt32LE(corner, 13 * Math.floor(i / 3) + 1 + 4 * (i % 3));
    return Buffer.concat([Buffer.from(header), Buffer.from(positions.buffer), faces]);
  },
  obj({ positions, corners }) {
    const lines = (keyword, values, format) =>
      Array.from(
        { length: values.length / 3 },
        (_, i) => `${keyword} ${[0, 1, 2].map((k) => format(values[3 * i + k])).join(" ")}\n`,
      ).join("");
    return Buffer.from(lines("v", positions, (value) => value.toFixed(6)) + lines("f", corners, (index) => index + 1));
  },
};

/** A flanged pulley with a hub. */
function pulley(triangles) {
  const profile = [
    [4, 0],
    [20, 0],
    [20, 2],
    [16, 3],
    [16, 11],
    [20, 12],
    [20, 14],
    [8, 14],
    [8, 22],
    [4, 22],
  ];
  const [sides, steps] = [profile.length, Math.round(triangles / 2 / profile.length)];
  const [positions, corners] = [[], []];
  const index = (step, side) => (step % steps) * sides + (side % sides);
  for (let step = 0; step < steps; step++) {
    for (const [side, [radius, z]] of profile.entries()) {
      positions.push(radius * Math.cos((TAU * step) / steps), radius * Math.sin((TAU * step) / steps), z);
      const [a, b, c, d] = [index(step, side), index(step + 1, side), index(step + 1, side + 1), index(step, side + 1)];
      corners.push(a, b, c, a, c, d);
    }
  }
  return { positions, corners, count: corners.length / 3 };
}

/** From a function that is handed another, to give each convex face to. */
function ofFaces(build) {
  const positions = [];
  build((...face) => {
    for (let i = 2; i < face.length; i++) positions.push(...face[0], ...face[i - 1], ...face[i]);
  });
  return {
    positions: positions.map((value) => value + 0),
    corners: Uint32Array.from({ length: positions.length / 3 }, (_, i) => i),
    count: positions.length / 9,
  };
}

const polar = (radius, turn, z) => [radius * Math.cos(TAU * (turn % 1)), radius * Math.sin(TAU * (turn % 1)), z];

/** The knot with noise of a third of an edge's length. */
function scan(triangles) {
  const mesh = knot(triangles);
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647 - 0.5;
  };
  return { ...mesh, positions: mesh.positions.map((value) => value + (random() * 150) / Math.sqrt(triangles)) };
}

/** One of the six sides of a cube of side 1, facing out. The first three face along x, y and z. */
function wallOf(cell, wall) {
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map((steps) => cell.map((value, i) => value + [Number(wall < 3), ...steps][(i - (wall % 3) + 3) % 3]));
  return wall < 3 ? corners : corners.toReversed();
}

/** Cubic infill, in which every edge is a crease. */
const lattice = (triangles) =>
  ofFaces((face) => {
    const side = 2 * Math.round(Math.cbrt(triangles / 24)) + 1;
    const isFilled = (cell) =>
      cell.every((i) => i >= 0 && i < side) && (cell[0] % 2) + (cell[1] % 2) + (cell[2] % 2) <= 1;
    for (let n = 0; n < side ** 3; n++) {
      const cell = [n % side, Math.floor(n / side) % side, Math.floor(n / side ** 2)];
      for (let wall = 0; wall < 6 && isFilled(cell); wall++) {
        const [axis, way] = [wall % 3, wall < 3 ? 1 : -1];
        if (!isFilled(cell.with(axis, cell[axis] + way))) face(...wallOf(cell, wall));
      }
    }
  });

/** A finned extrusion: long thin triangles, with fans on its ends. */
const gear = (triangles) =>
  ofFaces((face) => {
    const count = 2 * Math.floor(triangles / 8);
    const rim = (i, z) => polar(10 + 0.3 * (i % 2), i / count, z);
    for (let i = 0; i < count; i++) {
      face(rim(i, 0), rim(i + 1, 0), rim(i + 1, 30), rim(i, 30));
      face([0, 0, 0], rim(i + 1, 0), rim(i, 0));
      face([0, 0, 30], rim(i, 30), rim(i + 1, 30));
    }
  });

/** Perforated, so that its section has a loop for every 136 triangles. */
const plate = (triangles) =>
  ofFaces((face) => {
    const side = Math.round(Math.sqrt(triangles / 136));
    for (let n = 0; n < side * side; n++) {
      const [column, row] = [n % side, Math.floor(n / side)];
      const at = ([x, y], z) => [x + 5 * column, y + 5 * row, z];
      const corner = (i) =>
        [
          [2.5, 2.5],
          [-2.5, 2.5],
          [-2.5, -2.5],
          [2.5, -2.5],
        ][i % 4];
      const both = (...points) => {
        face(...points.map((point) => at(point, 0)));
        face(...points.map((point) => at(point, 3)).toReversed());
      };
      for (let i = 0; i < 32; i++) {
        const [from, to] = [polar(1.5, i / 32), polar(1.5, (i + 1) / 32)];
        both(from, to, corner(i >> 3));
        face(at(to, 0), at(from, 0), at(from, 3), at(to, 3));
        if (i % 8 > 0) continue;
        const [last, next] = [corner((i >> 3) + 3), corner(i >> 3)];
        both(from, next, last);
        if ([column === side - 1, row === side - 1, column === 0, row === 0][i >> 3])
          face(at(last, 0), at(next, 0), at(next, 3), at(last, 3));
      }
    }
  });

/** A separate body of 32 triangles: an octagonal prism with fans on its ends. */
function addRod(face, from, to, radius) {
  const cross = (a, b) => a.map((_, i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
  const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));
  const along = unit(to.map((part, i) => part - from[i]));
  const across = unit(cross(along, [0.3, 0.5, 0.81]));
  const up = cross(along, across);
  const at = (end, step) => {
    const [x, y] = polar(radius, step / 8);
    return end.map((part, i) => part + x * across[i] + y * up[i]);
  };
  for (let step = 0; step < 8; step++) {
    face(at(from, step), at(from, step + 1), at(to, step + 1), at(to, step));
    face(from, at(from, step + 1), at(from, step));
    face(to, at(to, step), at(to, step + 1));
  }
}

function eachJoint(count, visit) {
  const side = Math.round(Math.cbrt(count));
  for (let n = 0; n < side ** 3; n++) visit([n % side, Math.floor(n / side) % side, Math.floor(n / side ** 2)]);
}

/** Rods that all start at one point. */
const urchin = (triangles) =>
  ofFaces((face) => {
    for (let count = triangles / 32, i = 0; i < count; i++) {
      const z = (2 * i + 1) / count - 1;
      addRod(face, [0, 0, 0], polar(30 * Math.sqrt(1 - z * z), 0.618034 * i, 30 * z), 1);
    }
  });

/** A lattice of rods, which overlap at its joints. */
const struts = (triangles) =>
  ofFaces((face) =>
    eachJoint(triangles / 96, (joint) => {
      const start = joint.map((i) => 5 * i);
      for (const axis of [0, 1, 2]) addRod(face, start, start.with(axis, start[axis] + 5), 0.6);
    }),
  );

/** Separate cubes, face to face. */
const cubes = (triangles) =>
  ofFaces((face) =>
    eachJoint(triangles / 12, (cell) => {
      for (let wall = 0; wall < 6; wall++) face(...wallOf(cell, wall));
    }),
  );

/** Boxes one inside the other, of which every second is a cavity. */
const nested = (triangles) =>
  ofFaces((face) => {
    for (let shells = triangles / 12, size = 1; size <= shells; size++) {
      for (let wall = 0; wall < 6; wall++) {
        const corners = wallOf([0, 0, 0], wall).map((corner) => corner.map((value) => size * (value - 0.5)));
        face(...((shells - size) % 2 ? corners.reverse() : corners));
      }
    }
  });

const SHAPES = { nested, knot, pulley, scan, lattice, gear, plate, urchin, struts, cubes };

export const fileOf = (shape, triangles, format) => WRITERS[format](SHAPES[shape](Number(triangles)));
export const write = (path, ...wanted) => writeFileSync(path, fileOf(...wanted));
