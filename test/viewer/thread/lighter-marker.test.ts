import { expect, test } from "vitest";
import { boxAround } from "../../../src/geometry/box.js";
import { lighterMarker } from "../../../src/viewer/thread/lighter-marker.js";

test("a hair-thin patch of many slivers gets far fewer, and keeps its length", () => {
  const slivers = 10_000;
  const faces = Float64Array.from(Array.from({ length: slivers }, (_, i) => [i, 0, 0, i + 1, 0, 0, i, 1, 0]).flat());
  const marker = { kind: "added", label: "1", text: "", at: [0, 0, 0], box: boxAround(faces), faces };
  const lighter = lighterMarker(marker).faces;
  expect(lighter.length / 9).toBeLessThan(slivers / 20);
  expect(boxAround(lighter).min[0]).toBe(0);
  expect(boxAround(lighter).max[0]).toBeGreaterThan(0.99 * slivers);
});
