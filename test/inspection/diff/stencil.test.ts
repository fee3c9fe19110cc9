import fc from "fast-check";
import { expect, test } from "vitest";
import { areaOfPolygon } from "../../../src/geometry/polygon.js";
import { Stencil } from "../../../src/inspection/diff/stencil.js";

test.each([1e-9, 1, 1e6])("a patch and what is left make up the piece, at a size of %d", (size) =>
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 96 }), { minLength: 6, maxLength: 6 }), (parts) => {
      const positions = Float64Array.from(
        [0, 2, 4].flatMap((at) => [(size * parts[at]) / 97, (size * parts[at + 1]) / 97, 0]),
      );
      const stencil = new Stencil([
        [0, 0, 0],
        [size, 0, 0],
        [size, size, 0],
        [0, size, 0],
      ]);
      const patch = stencil.patchOf({ positions, triangles: Uint32Array.of(0, 1, 2) }, 0, {
        height: size,
        beyond: size / 100,
      });
      fc.pre(patch !== null);
      const pieces = [stencil.polygonOf(patch.outline), ...stencil.without([patch], 0)];
      expect(pieces.reduce((sum, piece) => sum + areaOfPolygon(piece), 0) / size ** 2).toBeCloseTo(1, 9);
    }),
  ),
);
