import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { unpackLzf } from "../../../src/formats/clouds/lzf.js";
import { bytesOf, ground, las, npy, pcd } from "../../bench/data.js";
import { readData, summaryOf } from "../../support/data.js";

const ROWS = [1, 2, 3, 10, -4, 5.5, 6, 20, 7, 8, -9, 30];
const BOX = { points: 3, min: [-4, 2, -9], max: [7, 8, 6] };
const XYZ = [..."xyz"].map((name) => [name, "F", 4]);
const columnOf = (column) => ROWS.filter((_, at) => at % 4 === column);

describe("PCD", () => {
  const fields = [...XYZ, ["Intensity", "F", 4]];
  const planar = bytesOf(Float32Array.from([0, 1, 2, 3].flatMap(columnOf)));
  /** LZF with no copies: runs of 16 bytes, each after its length less one. */
  const runs = Buffer.concat([0, 16, 32].flatMap((at) => [Buffer.of(15), planar.subarray(at, at + 16)]));

  test.each([
    ["ascii", "1 2 3 10\n-4 5.5 6 20\n7 8 -9 30\n"],
    ["binary", Float32Array.from(ROWS)],
    ["binary_compressed", Buffer.concat([bytesOf(Uint32Array.of(runs.length, 48)), runs, Buffer.alloc(100)])],
  ])("%s", async (encoding, data) => {
    const file = pcd(fields, 3, encoding, data);
    expect(await summaryOf("a.pcd", file)).toMatchObject({ ...BOX, format: "pcd", ranges: { Intensity: [10, 30] } });
    await expect(readData("a.pcd", file.subarray(0, file.indexOf("DATA") + 35))).rejects.toThrow("cut short");
  });

  test("an LZF copy may overlap what it writes", () => {
    expect([...unpackLzf(Uint8Array.of(1, 7, 8, 3 << 5, 1), 7)]).toEqual([7, 8, 7, 8, 7, 8, 7]);
  });

  test("a packed colour is its bits, though as a float it is NaN or tiny", async () => {
    const binary = Buffer.concat([bytesOf(Float32Array.of(1, 2, 3)), Buffer.of(0x30, 0x20, 0xff, 0xff)]);
    expect((await summaryOf("a.pcd", pcd([...XYZ, ["rgb", "F", 4]], 1, "binary", binary))).colours).toEqual([0xff2030]);
    const text = `1 2 3 ${0x102030 * 2 ** -149}\nnan nan nan 0\n`;
    expect((await summaryOf("a.pcd", pcd([...XYZ, ["rgb", "F", 4]], 2, "ascii", text))).colours).toEqual([0x102030]);
  });

  test("a depth camera's organised frame has y down, and a spinning lidar's has z up", async () => {
    const upOf = async (text) => (await summaryOf("a.pcd", pcd(XYZ, 4, "ascii", text, 2))).up;
    expect(await upOf("-1 -1 3\n1 -1 3\n-1 1 3\n1 1 3.1\n")).toBe("-y");
    expect(await upOf("-9 -9 0\n9 -9 1\n-9 9 -1\n9 9 0\n")).toBe("z");
  });
});

describe("LAS", () => {
  test("the class byte of format 2 has flags, and its colours may have 8 bits or 16", async () => {
    for (const scale of [1, 257]) {
      const more = (file, at, point) => {
        file[at + 15] = 0b11100000 | (2 + point);
        file.writeUInt16LE(200 * scale, at + 20 + 2 * point);
      };
      expect(await summaryOf("a.las", las(ROWS, { format: 2, stride: 26, offset: [0, 0, 0], more }))).toMatchObject({
        ...BOX,
        ranges: { intensity: [10, 30], classification: [2, 4] },
        colours: [0xc80000, 0x00c800, 0x0000c8],
      });
    }
  });

  test("1.4 has a count of its own, and classes over 31", async () => {
    const file = las(ROWS, { format: 6, stride: 30, more: (bytes, at) => bytes.writeUInt8(64, at + 16) });
    expect(await summaryOf("a.las", file)).toMatchObject({
      points: 3,
      min: [499_996, 4_000_002, -9],
      ranges: { classification: [64, 64] },
    });
    await expect(readData("a.las", file.subarray(0, -1))).rejects.toThrow("promises 3 points, and has room for 2");
  });

  test("compressed points that are not there are refused", async () => {
    const file = las(ROWS).fill(0x7f, 227);
    file[104] = 128;
    await expect(readData("a.laz", file)).rejects.toThrow("cut short");
  });
});

describe("NumPy", () => {
  test.each([
    ["in C's order", npy("<f4", [3, 4], Float32Array.from(ROWS))],
    ["in Fortran's order", npy("<f8", [3, 4], Float64Array.from([0, 1, 2, 3].flatMap(columnOf)), true)],
    ["big-endian", npy(">f4", [3, 4], bytesOf(Float32Array.from(ROWS)).swap32())],
    ["structured", npy("[('x', '<f4'), ('y', '<f4'), ('z', '<f4'), ('t', '<f4')]", [3], Float32Array.from(ROWS))],
  ])("%s", async (_, file) => {
    const summary = await summaryOf("a.npy", file);
    expect(summary).toMatchObject(BOX);
    expect(Object.values(summary.ranges)).toEqual([[10, 30]]);
  });

  test("an archive's other arrays are fields, and its pickles are passed over", async () => {
    const file = zipSync({
      "labels.npy": npy("<i8", [3], BigInt64Array.of(5n, -1n, 5n)),
      "meta.npy": npy("|O", [3], Buffer.from("pickle")),
      "points.npy": npy("<f4", [3, 3], Float32Array.from(ROWS.filter((_, at) => at % 4 < 3))),
    });
    expect(await summaryOf("a.npz", file)).toMatchObject({ ...BOX, ranges: { labels: [-1, 5] } });
  });

  test.each([
    [npy("|O", [3], Buffer.from("pickle")), "pickled"],
    [npy("<f4", [100, 100], new Float32Array(1e4)), "its shape is 100 × 100"],
    [npy("|u1", [8, 8, 3], new Uint8Array(192)), "its shape is 8 × 8 × 3"],
    [npy("<f4", [1e12, 3], new Float32Array(3)), "cut short"],
  ])("a wrong array is refused by its cause: %#", (file, cause) =>
    expect(readData("a.npy", file)).rejects.toThrow(cause),
  );
});

test("a .bin is told by its numbers, or by --columns", async () => {
  const sweep = ground(20);
  const withRings = Float32Array.from({ length: 100 }, (_, at) =>
    at % 5 === 4 ? 7 : sweep[at - Math.floor(at / 5)] + 0.5,
  );
  expect(await summaryOf("0.bin", bytesOf(sweep))).toMatchObject({ format: "bin", points: 20 });
  expect(await summaryOf("0.bin", bytesOf(withRings))).toMatchObject({ points: 20, ranges: { ring: [7, 7] } });
  const stated = await summaryOf("0.bin", bytesOf(Float32Array.from(ROWS)), { columns: ["_", "y", "x", "z"] });
  expect(stated).toMatchObject({ min: [-9, 2, 10], fields: [] });
  await expect(readData("0.bin", bytesOf(sweep).subarray(0, -4))).rejects.toThrow("cut short");
  await expect(readData("0.bin", bytesOf(new Uint32Array(40).map((_, i) => i)))).rejects.toThrow("not a KITTI");
});

test("a PLY's other properties are fields, and a missing value costs no point", async () => {
  const header = ["x", "y", "z", "Quality"].map((name) => `property float ${name}`).join("\n");
  const text = `ply\nformat ascii 1.0\nelement vertex 4\n${header}\nelement face 1\nproperty list uchar int vertex_indices\nproperty int label\nend_header\n0 0 0 1\n1 0 0 nan\n1 1 0 3\n0 1 0 2\n4 0 1 2 3 9\n`;
  expect(await summaryOf("a.ply", text)).toMatchObject({
    area: 1,
    ranges: { Quality: [1, 3], label: [9, 9] },
    openingField: undefined,
  });
});

test.each([
  ["a.e57", "ASTM-E57", "E57"],
  ["a", "#ROSBAG V2.0\n", "ROS bag"],
])("%s is named", (name, start, kind) => expect(readData(name, start)).rejects.toThrow(`does not read ${kind}`));
