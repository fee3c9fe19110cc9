import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "fast-png";
import { describe, expect, test } from "vitest";
import { DURER, durer, ENV, folderWith, json } from "../../support/cli.js";
import { binaryStl, boxTriangles, obj } from "../../support/models.js";

const IMAGE = Buffer.from(encode({ width: 1, height: 1, data: Uint8Array.of(255, 0, 0), channels: 3 }));
const TEXTURED = "mtllib chair.mtl\nusemtl wood\nv 0 0 0\nv 9 0 0\nv 0 9 0\nvt 0 0\nf 1/1 2/1 3/1\n";
const chair = (statement, folder = "") => ({
  [`${folder}chair.obj`]: TEXTURED,
  [`${folder}chair.mtl`]: `newmtl wood\n${statement}\n`,
});
const contentOf = (...path) => readFileSync(join(...path));

describe("a file that a model refers to", () => {
  test.each(["map_Kd chair.png", "map_Bump -bm 0.5 chair.png", "map_Kd C:\\old\\chair.png"])(
    "survives -o: %s",
    (statement) => {
      const cwd = folderWith({ ...chair(statement), "chair.png": IMAGE });
      expect(durer("render chair.obj -o chair.png", { cwd })).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("refers to"),
      });
      expect(durer("holes chair.obj -o ./chair.png", { cwd }).status).toBe(1);
      expect(durer("render . -o ./", { cwd })).toMatchObject({
        status: 0,
        stderr: expect.stringContaining("chair.obj.png"),
      });
      expect(contentOf(cwd, "chair.png")).toEqual(IMAGE);
      expect(existsSync(join(cwd, "chair.obj.png"))).toBe(true);
    },
  );

  test("survives as another model's thumbnail, even if durer made it", () => {
    const cwd = folderWith({ ...chair("map_Kd a.png"), "a.obj": obj() });
    durer("render cube -o a.png", { cwd });
    const before = contentOf(cwd, "a.png");
    durer("render . -o ./", { cwd });
    expect(contentOf(cwd, "a.png")).toEqual(before);
  });
});

describe("a thumbnail", () => {
  test.each(["png", "svg", "txt", "txt --charset ascii --caption", "txt --layout third-angle"])(
    "replaces only an older one: %s",
    (format) => {
      const ending = format.slice(0, 3);
      const foreign = {
        png: IMAGE,
        svg: '<svg xmlns="http://www.w3.org/2000/svg"/>',
        txt: "Print at 0.2 ⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉\n",
      }[ending];
      const cwd = folderWith({ "a.obj": obj(), "b.obj": obj(), [`out/a.${ending}`]: foreign });
      const run = (more = "") => durer(`render . -o out/ --format ${format}${more}`, { cwd });
      run();
      const first = contentOf(cwd, `out/b.${ending}`);
      expect(run(" --style shaded").status).toBe(0);
      expect(contentOf(cwd, `out/a.${ending}`)).toEqual(Buffer.from(foreign));
      expect(contentOf(cwd, `out/b.${ending}`)).not.toEqual(first);
      expect(readdirSync(join(cwd, "out")).sort()).toEqual(
        ["a", "a.obj", "b"].map((stem) => `${stem}.${ending}`).sort(),
      );
    },
  );

  test("is never shared by two models", () => {
    const top = folderWith({
      "lid.obj": obj(),
      "in/lid.obj": obj(
        ...boxTriangles([
          [0, 0, 0],
          [1, 2, 3],
        ]),
      ),
    });
    durer("render lid.obj ../lid.obj -o th/", { cwd: join(top, "in") });
    const pictures = readdirSync(join(top, "in/th")).map((name) => contentOf(top, "in/th", name).toString("hex"));
    expect(new Set(pictures).size).toBe(2);
  });
});

describe("a model reads", () => {
  const warningOf = (cwd, more = "") => durer(`render model/chair.obj --style solid -o out.png${more}`, { cwd }).stderr;

  test.each([
    ["maps/a.png", "model/maps/a.png"],
    ["../textures/a.png", "textures/a.png"],
    ["../gone/a.png", "model/a.png"],
  ])("%s at %s", (written, place) => {
    expect(warningOf(folderWith({ ...chair(`map_Kd ${written}`, "model/"), [place]: IMAGE }))).toBe("");
  });

  test.each(["../private/a.png", "TOP/private/a.png", "link.png", "../textures/../private/a.png"])(
    "%s only with leave",
    (written) => {
      const cwd = folderWith({ ...chair("", "model/"), "private/a.png": IMAGE });
      writeFileSync(join(cwd, "model/chair.mtl"), `newmtl wood\nmap_Kd ${written.replace("TOP", cwd)}\n`);
      symlinkSync("../private/a.png", join(cwd, "model/link.png"));
      expect(warningOf(cwd)).toContain("--allow-folder");
      expect(warningOf(cwd, " --allow-folder private")).toBe("");
    },
  );

  test("no material library from another folder", () => {
    const cwd = folderWith({
      "model/chair.obj": TEXTURED.replace("chair.mtl", "../a.mtl"),
      "a.mtl": "newmtl wood\nKd 1 0 0\n",
    });
    expect(json("parts model/chair.obj", { cwd })[0].colour).toBe(null);
    expect(warningOf(cwd)).toMatch(/a\.mtl.*--allow-folder/);
    expect(json("parts model/chair.obj --allow-folder .", { cwd })[0].colour).toBe("#ff0000");
  });
});

describe.skipIf(!existsSync("/dev/full"))("standard output", () => {
  const shell = (line) =>
    spawnSync("bash", ["--norc", "-c", line.replace("durer", `'${process.execPath}' '${DURER}'`)], {
      cwd: folderWith(),
      env: ENV,
      encoding: "utf8",
    });

  test.each(["render cube", "info cube --json", "--help", "render --help", "--version"])(
    "that is full fails %s",
    (words) => {
      expect(shell(`durer ${words} > /dev/full`)).toMatchObject({
        status: 1,
        stderr: "durer: standard output: the disk is full\n",
      });
    },
  );

  test("that takes only a part fails", () => {
    expect(shell("trap '' XFSZ; ulimit -f 1; durer render cube --size 200x60 > out.txt").status).toBe(1);
  });

  test("that a reader closes is no failure", () => {
    expect(shell("set -o pipefail; durer render sphere --style wire --size 1000x500 | head -c 1")).toMatchObject({
      status: 0,
      stderr: "",
    });
  });
});

test("an STL that is cut between two bodies gets a warning about its count", () => {
  const whole = binaryStl(
    ...boxTriangles(
      [
        [0, 0, 0],
        [1, 1, 1],
      ],
      [
        [2, 0, 0],
        [3, 1, 1],
      ],
    ),
  );
  const [{ warnings }] = json("info a.stl", { cwd: folderWith({ "a.stl": whole.subarray(0, 84 + 50 * 12) }) });
  expect(warnings).toEqual([expect.stringContaining("promises 24 triangles, and 12 are there")]);
});

test("a contact sheet that one PNG cannot show is written as numbered pages", () => {
  const cwd = folderWith(Object.fromEntries(Array.from({ length: 14 }, (_, i) => [`in/${i}.obj`, obj()])));
  // At 4 pixels a dot a page has 24 rows, which hold two rows of three models.
  const { stderr } = durer("render in --size 80x24 --pixels 640x384 -o sheet.png", { cwd });
  expect(stderr).toContain("sheet-1.png to sheet-3.png");
  expect(readdirSync(cwd).sort()).toEqual(["in", "sheet-1.png", "sheet-2.png", "sheet-3.png"]);
});

test("--unit gives a unit only to a file that has none", () => {
  const cwd = folderWith({ "a.obj": obj() });
  expect(json("info a.obj --unit in", { cwd })[0]).toMatchObject({ unit: "inch", size: [4.5, 3.25, 2.5] });
  const [rod] = json(`info ${join(import.meta.dirname, "../../fixtures/quirks/ampersand.3mf")} --unit in`);
  expect(rod).toMatchObject({
    unit: "millimeter",
    warnings: expect.arrayContaining([expect.stringContaining("--unit in does not apply")]),
  });
});
