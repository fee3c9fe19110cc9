// The files are those of fixtures/downloads, whose README says what each must give.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parseMatrix } from "../../src/projection/own-matrix.js";
import { durer, folderWith, json, ROOT, withModel } from "../support/cli.js";
import { dotsOf } from "../support/dots.js";
import { boxes, close, readNamed, textStl } from "../support/models.js";
import { hueOf } from "../support/textured.js";

const cwd = join(ROOT, "test/fixtures/downloads");

/** The pixels across the middle of a model's solid front view. */
function middleRow(file, more = "") {
  const png = join(folderWith(), "front.png");
  expect(durer(`render ${file} --style solid --view front --pixels 240x120 -o ${png}${more}`, { cwd }).status).toBe(0);
  const { data, width, height } = decode(readFileSync(png));
  const channels = data.length / width / height;
  return Array.from({ length: width }, (_, x) => [...data.subarray(channels * (60 * width + x)).slice(0, 3)]);
}
const huesOf = (file) =>
  middleRow(file)
    .map(hueOf)
    .filter((hue, x, hues) => hue !== "other" && (file.includes("lines") || hue === hues[x + 4]))
    .filter((hue, x, hues) => hue !== hues[x - 1])
    .join(" ");

test.each([
  ["download-gltf.zip", "red green blue"],
  ["download-obj.zip", "blue yellow red"],
  ["painted-bambu.3mf", "red green blue yellow"],
  ["painted-prusa.3mf", "blue yellow red green"],
  ["painted-split.3mf", "red green blue"],
  ["webp.gltf", "green red blue"],
  ["leaf.gltf", "red green red"],
  ["leaf-opaque.gltf", "green"],
  ["glass.gltf", "blue"],
  ["viscam.stl", "red green blue"],
  ["materialise.stl", "red yellow blue"],
  ["junk-attributes.stl", ""],
  ["obj/map-options.obj", "green blue"],
  ["obj/quoted.obj", "yellow blue red"],
  ["obj/spaces.obj", "green blue yellow"],
  ["obj/spaced-folder.obj", "blue red yellow"],
  ["obj/windows-path.obj", "red blue green"],
  ["obj/windows-mtllib.obj", "green yellow blue"],
  ["obj/comments.obj", "red blue"],
  ["obj/lines.obj", "red green blue"],
])("%s is coloured %j from left to right", (file, hues) => expect(huesOf(file)).toBe(hues));

test("white is shaded in pure greys, and a flag with no colour is not black", () => {
  const row = middleRow("white.gltf").filter(([red]) => red > 150 && red < 250);
  expect(row.filter(([red, green, blue]) => red === green && green === blue).length).toBeGreaterThan(0.8 * row.length);
  expect(row.length).toBeGreaterThan(20);
  expect(middleRow("flag-only.stl")).toEqual(middleRow("junk-attributes.stl"));
});

test.each(["outline", "shaded"])(
  "in the style %s, a box shows beside a cut-out leaf, and not behind an opaque card",
  (style) => {
    const dots = (file) => dotsOf(durer(`render ${file} --view front --style ${style} --size 60x20`, { cwd }).stdout);
    const [leaf, card] = [dots("leaf.gltf"), dots("leaf-opaque.gltf")];
    expect([...leaf].filter((dot) => !card.has(dot)).length).toBeGreaterThan(100);
  },
);

test("the leaf itself hides the box's edges", () => {
  const dots = (style) => dotsOf(durer(`render leaf.gltf --view front --style ${style} --size 60x20`, { cwd }).stdout);
  const [seen, all] = [dots("outline"), dots("dashed")];
  expect([...all].filter((dot) => !seen.has(dot)).length).toBeGreaterThan(4);
});

test("a cloud keeps its points where a path runs through a third of them", () => {
  const vertices = Array.from({ length: 90 }, (_, i) => `v ${i} ${i % 7} ${i % 5}\n`).join("");
  const input = `${vertices}l ${Array.from({ length: 30 }, (_, i) => i + 1).join(" ")}\n`;
  expect(json("info model", withModel(input))[0]).toMatchObject({ points: 60, lines: 29, size: [89, 6, 4] });
});

test("a black part stands out from a dark terminal", () => {
  const black = boxes([
    [0, 0, 0],
    [1, 1, 1],
  ]).replace(/^v .*/gm, "$& 0 0 0");
  const { stdout } = durer("render --style solid --color always -", { input: black, env: { COLORTERM: "truecolor" } });
  const reds = [...stdout.matchAll(/[34]8;2;(\d+);/g)].map(([, red]) => +red);
  expect(Math.min(...reds)).toBeGreaterThan(40);
  expect(Math.max(...reds)).toBeLessThan(128);
});

test("the facts are those of a clean file", () => {
  expect(json("info endloop.stl", { cwd })[0]).toMatchObject({ size: [5, 4, 3], watertight: true });
  expect(json("info obj/missing-mtl.obj", { cwd })[0].warnings.join()).toContain("absent.mtl");
  for (const file of ["cloud-edge.ply", "cloud-face.ply"]) {
    const { size, points } = json(`info ${file}`, { cwd })[0];
    expect([size, points >= 147]).toEqual([close([10, 6, 4], 4), true]);
  }
});

test("each of PrusaSlicer's beds is a plate", () => {
  expect(json("info beds.3mf --plate 2", { cwd })[0].size).toEqual(close([180, 120, 20]));
  expect(durer("check beds.3mf --bed 250,210,220", { cwd }).status).toBe(0);
  expect(durer("check beds.3mf --bed 190,140,220", { cwd }).status).not.toBe(0);
});

test.each([
  ["freecad", "z"],
  ["freecad-arch", "z"],
  ["openscad", "z"],
  ["either-way", "y"],
])("obj/%s.obj has %s up, unless it is told otherwise", (name, up) => {
  const drawn = (more) => durer(`render obj/${name}.obj${more}`, { cwd }).stdout;
  expect(drawn("")).toBe(drawn(` --up ${up}`));
  expect(drawn("")).not.toBe(drawn(` --up ${up === "z" ? "y" : "z"}`));
});

describe("a zip", () => {
  test("of several models is a folder, in a tree too, and nothing is unpacked", () => {
    const folder = folderWith({ "sub/kit.zip": readFileSync(join(cwd, "kit.zip")) });
    for (const args of ["sub/kit.zip", "-r ."])
      expect(json(`info ${args}`, { cwd: folder }).map(({ file }) => file)).toEqual(
        Array(3).fill(expect.stringMatching(/kit\.zip\/.*\.stl$/i)),
      );
    expect(readdirSync(folder, { recursive: true })).toHaveLength(2);
  });

  test("has no path that leads out of it", () => {
    const model = Buffer.from(
      `mtllib ../out.mtl\nusemtl red\n${boxes([
        [0, 0, 0],
        [1, 1, 1],
      ])}`,
    );
    const folder = folderWith({
      "out.mtl": "newmtl red\nKd 1 0 0\n",
      "in/out.mtl": "",
      "in/a.zip": zipSync({ "a.obj": model }),
    });
    expect(json("info in/a.zip", { cwd: folder })[0].warnings.join()).toContain("not in the archive");
  });

  test("is refused by the size that it would unpack to", async () => {
    const zip = Buffer.from(zipSync({ "a.stl": Buffer.from(textStl()) }));
    zip.writeUInt32LE(0xf0000000, zip.indexOf("PK\x01\x02", 0, "latin1") + 24);
    await expect(readNamed(zip, "a.zip")).rejects.toThrow(/limit|larger/);
  });
});

test("a .scad file gets the command that exports it", () => {
  expect(durer("info lid.scad", { cwd: folderWith({ "lid.scad": "cube(10);\n" }) }).stderr).toMatch(/openscad -o \S+ /);
});

test("a matrix may have quoted cells, and a spreadsheet's brackets where they can mean nothing else", () => {
  const withCell = (cell, other = "0") => `"1","0",${cell},"0"\n0,1,0,${other}\n0,0,1,0\n0,0,0,1`;
  expect(parseMatrix(withCell('"0.25"'))[2]).toBe(0.25);
  expect(parseMatrix(withCell("(0.25)"))[2]).toBe(-0.25);
  expect(parseMatrix(withCell("cos(0)"))[2]).toBe(1);
  expect(() => parseMatrix(withCell("(0.25)", "-1"))).toThrow("ambiguous");
});

test("an IGES assembly of loose faces has the parts that its subfigures name", () => {
  const patch = (width) =>
    `128,1,1,1,1,0,0,1,0,0,0,0,1,1,0,0,1,1,1,1,1,1,0,0,0,${width},0,0,0,2,0,${width},2,0,0,1,0,1;`;
  const entities = [patch(5), "308,0,5Hplate,1,1;", patch(3), "308,0,3Hlid,1,5;", "408,3,0,0,0,1;", "408,7,0,0,4,1;"];
  const line = (text, section, number) => `${text.padEnd(72)}${section}${String(number).padStart(7)}\n`;
  const fields = (...values) => values.map((value) => String(value).padStart(8)).join("");
  let [directory, parameters, count] = ["", "", 0];
  for (const [i, entity] of entities.entries()) {
    const [type, lines] = [entity.slice(0, 3), entity.match(/.{0,60}[,;]/g)];
    directory += line(
      fields(type, count + 1, 0, 0, 0, 0, 0, 0, type === "408" ? "00000000" : "00010000"),
      "D",
      2 * i + 1,
    );
    directory += line(fields(type, 0, 0, lines.length, 0, "", "", "", 0), "D", 2 * i + 2);
    for (const text of lines) parameters += line(text.padEnd(64) + fields(2 * i + 1), "P", ++count);
  }
  const global = line(",,,,,,32,308,15,308,15,,1.,2,2HMM,1,0.01,,1E-07,9.,,,11,0;", "G", 1);
  const input =
    line("", "S", 1) +
    global +
    directory +
    parameters +
    line(`S      1G      1D     12P${String(count).padStart(7)}`, "T", 1);
  const { stdout } = durer("parts a.igs", { cwd: folderWith({ "a.igs": input }) });
  expect(stdout).toMatch(/plate +1 +5 × 2 × 0 mm.*\nlid +1 +3 × 2 × 0 mm/);
});
