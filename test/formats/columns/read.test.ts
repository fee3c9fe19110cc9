import { expect, test } from "vitest";
import { readData, summaryOf } from "../../support/data.js";

const PLACES = Array.from({ length: 12 }, (_, i) => [
  1000.25 + ((7 * i) % 12),
  2000.5 + ((5 * i) % 12),
  30.75 + (i % 4),
]);
const BOX = { points: 12, min: [1000.25, 2000.5, 30.75], max: [1011.25, 2011.5, 33.75] };
const rows = (row, ...titles) => `${[...titles, ...PLACES.map(([x, y, z], i) => row({ x, y, z, i }))].join("\n")}\n`;
const grouped = (value, locale) => value.toLocaleString(locale);

test.each([
  ["pandas with its index", rows(({ x, y, z, i }) => `${i},${x},${y},${z}`, ",x,y,z")],
  ["pandas with no names", rows(({ x, y, z, i }) => `${i},${x},${y},${z}`, ",0,1,2")],
  ["ParaView", rows(({ x, y, z }) => `5,${x},${y},${z}`, '"T","Points:0","Points:1","Points:2"')],
  [
    "northing first",
    rows(
      ({ x, y, z, i }) => `P${i};${y};${x};${z};"kerb; top"`.replaceAll(".", ","),
      "Job 12",
      "Name;Northing (m);Easting (m);Elev.;Code",
    ),
  ],
  [
    "titles in a comment",
    rows(
      ({ x, y, z, i }) => `${90 - i} ${x} ${y} ${z} 1 2 3 4`.slice(0, -2 * (1 + (i % 2))),
      "# ID, X, Y, Z, TRACK[] as (A, B)",
    ),
  ],
  ["a velocity before the place", rows(({ x, y, z }) => `1,2,3,${x},${y},${z}`, "vx,vy,vz,pos_x,pos_y,pos_z")],
  ["an untitled id", rows(({ x, y, z, i }) => `${100 + 3 * i} ${x} ${y} ${z}`)],
  ["an untitled clock time", rows(({ x, y, z, i }) => `${1.7e9 + i / 10} ${x} ${y} ${z}`)],
  ["a time and a quaternion", rows(({ x, y, z, i }) => `${i / 10} ${x} ${y} ${z} 0 0.6 0 0.8`)],
  ["pose matrices", rows(({ x, y, z }) => `0.6 -0.8 0 ${x} 0.8 0.6 0 ${y} 0 0 1 ${z}`)],
  ["quoted thousands", rows(({ x, y, z }) => `"${grouped(x, "en")}","${grouped(y, "en")}",${z}`, "x,y,z")],
  ["thousands between blanks", rows(({ x, y, z }) => [x, y, z].map((value) => grouped(value, "en")).join(" "))],
  ["German thousands", rows(({ x, y, z }) => [x, y, z].map((value) => grouped(value, "de")).join(";"))],
  ["a row of totals", `${rows(({ x, y, z }) => `a,${x},${y},${z}`, "name,x,y,z")}Total,1,2,3\n`],
])("%s", async (_, text) =>
  expect(await summaryOf("a.txt", text)).toMatchObject({ ...BOX, format: "xyz", warnings: [] }),
);

test("normals are no colours, whichever comes first", async () => {
  expect(
    (
      await summaryOf(
        "a.xyz",
        rows(({ x, y, z }) => `${x} ${y} ${z} 0.6 0 0.8`),
      )
    ).colours,
  ).toBeUndefined();
  for (const rest of ["0 0 1 16 32 48", "16 32 48 0 0 1", "-900 16 32 48"])
    expect(
      (
        await summaryOf(
          "a.xyz",
          rows(({ x, y, z }) => `${x} ${y} ${z} ${rest}`),
        )
      ).colours[0],
    ).toBe(0x102030);
});

test("an empty cell costs only its row", async () => {
  for (const gap of [",", " "]) {
    const summary = await summaryOf(
      "a.csv",
      `${rows(({ x, y, z }) => `${x},${y},${z},7`)}10,,5,200\n`.replaceAll(",", gap),
    );
    expect(summary).toMatchObject({ ...BOX, warnings: ["1 row is left out for a missing value, on line 13"] });
  }
});

test.each([
  [rows(({ x, y, z }) => `${grouped(x, "en")},${grouped(y, "en")},${z}`, "x,y,z"), "thousands separator"],
  [rows(({ x, y, z }) => `${grouped(x, "en")},${grouped(y, "en")},${z}`), "thousands separator"],
  ["1,234 5,678 12\n2,345 6,789 13\n3,456 7,890 14\n", "decimal comma or a thousands separator"],
  [rows(({ x, y, z, i }) => `${i / 10} ${x} ${y} ${z}`), "may be x or a time"],
  [rows(({ x, y, z, i }) => `${i},${x},${y},${z}`, "step,loss,lr,accuracy"), "with no x and y"],
  [rows(({ x, y, z }) => `${x},${y},${z}`).slice(0, -12), "cut short"],
])("what cannot be told is refused: %#", (text, cause) => expect(readData("a.csv", text)).rejects.toThrow(cause));

test("--columns settles it", async () => {
  const text = rows(({ x, y, z, i }) => `${i / 10} ${x} ${y} ${z}`);
  expect(await summaryOf("a.txt", text, { columns: ["time", "x", "y", "z"] })).toMatchObject({
    ...BOX,
    ranges: { time: [0, 1.1] },
  });
});

test("a PTX pose multiplies row vectors, and the origin is a missing return", async () => {
  const text = "1\n2\n10 20 30\n0 1 0\n-1 0 0\n0 0 1\n0 1 0 0\n-1 0 0 0\n0 0 1 0\n10 20 30 1\n2 0 0 0.5\n0 0 0 0.5\n";
  expect(await summaryOf("a.ptx", text + text)).toMatchObject({ points: 2, min: [10, 22, 30], max: [10, 22, 30] });
  await expect(readData("a.ptx", text.slice(0, -10))).rejects.toThrow("cut short");
});
