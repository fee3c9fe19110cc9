import { execSync } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { DURER, durer, ENV, folderWith, json, quirk, ROOT } from "../../support/cli.js";
import { dotAt, dotsOf } from "../../support/dots.js";
import { binaryStl, close, obj } from "../../support/models.js";

describe("render", () => {
  test("prints exactly the rows and at most the columns, and is what the viewer does in a pipe", () => {
    const { stdout } = durer("render house --size 50x13 --yaw -30");
    const lines = stdout.split("\n");
    expect([lines.length, lines.at(-1)]).toEqual([14, ""]);
    expect(lines.filter((line) => !/^[ \u2801-\u28ff]{0,50}$/.test(line))).toEqual([]);
    expect(durer("house --size=50x13 --yaw=-30").stdout).toBe(stdout);
    expect(durer("--size 50x13 render house --yaw -30").stdout).toBe(stdout);
  });

  test.each([
    [{ TERM: "linux" }, false],
    [{ TERM: "vt100" }, false],
    [{ LC_ALL: "de_DE.ISO-8859-1" }, false],
    [{ LANG: "C", STY: "1.pts-0" }, false],
    [{ STY: "1.pts-0" }, true],
    [{ LANG: "C" }, true],
    [{ LANG: "" }, true],
    [{ LANG: "en_GB.utf8" }, true],
  ])("with %j, Braille is %s", (env, braille) => {
    expect(/[^\n -~]/.test(durer("render cube --guides", { env }).stdout)).toBe(braille);
  });

  test("inside tmux, Braille is for a client that speaks UTF-8", () => {
    const folder = folderWith();
    for (const answer of [0, 1]) {
      writeFileSync(join(folder, "tmux"), `#!/bin/sh\necho '${answer}|||'\n`, { mode: 0o755 });
      const { stdout } = durer("render cube", { env: { PATH: folder, TMUX: "socket,1,0", LANG: "" } });
      expect(dotsOf(stdout).size > 0).toBe(answer === 1);
    }
  });

  test("says so when a cut misses the model", () => {
    expect(durer("render cube --cut x=-5")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("from 0 to 200"),
    });
  });

  test("colours only on request in a pipe", () => {
    expect(
      [durer("render cube"), durer("render cube --color always")].map(({ stdout }) => stdout.includes("\x1b[")),
    ).toEqual([false, true]);
  });

  test("ends quietly when its reader does", () => {
    const line = `("${process.execPath}" "${DURER}" render sphere --style shaded --size 1000x500 | head -1 >/dev/null) 2>&1`;
    expect(execSync(line, { encoding: "utf8", env: ENV })).toBe("");
  });

  test("a folder is a contact sheet in natural order, and a bad file does not stop it", () => {
    const cwd = folderWith({
      "part10.obj": obj(),
      "part2.STL.gz": gzipSync(binaryStl()),
      "part3.stl": "",
      "notes.txt": "",
      "._part2.stl": "",
    });
    const { stdout, stderr, status } = durer("render . --size 100x14", { cwd });
    expect(stdout).toMatch(/part2\.STL\.gz +part3\.stl +part10\.obj\n +4\.5 × 3\.25 × 2\.5 +4\.5 × 3\.25 × 2\.5\n/);
    expect([stderr, status]).toEqual(["durer: part3.stl: the file is empty\n", 1]);
  });
});

describe("info", () => {
  test("gives the cube's facts", () => {
    expect(json("info cube")).toMatchObject([
      {
        file: "cube",
        format: "built-in",
        triangles: 12,
        vertices: 8,
        min: [0, 0, 0],
        max: [200, 200, 200],
        size: [200, 200, 200],
        unit: null,
        area: 240000,
        volume: 8000000,
        watertight: true,
      },
    ]);
    expect(durer("info cube pyramid").stdout).toMatch(/^cube +200 × 200 × 200 +12 +240000 +8000000 +yes$/m);
  });

  test("reads standard input, and a file wins over a shape", () => {
    expect(json("info - cube", { input: gzipSync(obj()), cwd: folderWith({ cube: binaryStl() }) })).toMatchObject([
      { file: "-", format: "obj" },
      { file: "cube", format: "stl" },
    ]);
  });

  test("control characters in names never reach the terminal", () => {
    const cwd = folderWith({ "a\x1b[2J\u009b\n.obj": obj(), "b\x1b]0;x\x07.obj": "v \x9b1 2 3" });
    for (const args of ["info .", "info . --json", "render ."]) {
      const { stdout, stderr } = durer(args, { cwd });
      expect(stdout + stderr).not.toMatch(/[\0-\t\v-\x1f\x7f-\x9f]/);
      expect(stderr.split("\n")).toHaveLength(2);
    }
  });

  test("files past the limits are refused unread", () => {
    const cwd = folderWith({ "huge.stl": binaryStl(), "long.obj": obj().repeat(1000) });
    truncateSync(join(cwd, "huge.stl"), 2 ** 31 + 1);
    truncateSync(join(cwd, "long.obj"), 500e6 + 1);
    expect(durer("info .", { cwd }).stderr).toMatch(/huge.stl: .*2 GiB.*\n.*long.obj: .*500 MB/);
  });
});

describe("project", () => {
  test("its numbers are the dots that render lights", () => {
    const view = "house -p two-point --yaw -20 --zoom 0.8 --size 70x30 --style wire";
    const { vertices, vanishingPoints, projection } = json(`project ${view}`);
    const dots = dotsOf(durer(`render ${view}`).stdout);
    for (const { screen } of vertices) expect(dots).toContain(dotAt(screen));
    expect([projection, vanishingPoints.y, vanishingPoints.x[1]]).toEqual([
      "two-point",
      null,
      expect.closeTo(vanishingPoints.z[1], 9),
    ]);
    expect(durer(`project ${view}`).stdout).toContain(`(${dotAt(vertices[0].screen).replace(",", ", ")})`);
  });

  test("follows the points that it is given", () => {
    expect(json("project cube --point -1,2,-3 --point 4,5,6").vertices.map(({ model }) => model)).toEqual([
      [-1, 2, -3],
      [4, 5, 6],
    ]);
  });
});

describe("--matrix", () => {
  const withMatrix = (text) => ({ cwd: folderWith({ "m.txt": text }) });

  test("a textbook matrix that flattens z is drawn with y up, and hides what its eye cannot see", () => {
    const options = withMatrix("M = [[1, 0, 0, 0],\n [0, 1, 0, 0],\n [0, 0, 0, -1/400],\n [-300, -300, 0, 1]]");
    const corners = json("project cube --matrix m.txt", options).vertices.map(({ screen }) => screen);
    // At z = 200, W is 1/2, so the near face is twice the size of the far one.
    expect([
      (corners[5][0] - corners[4][0]) / (corners[1][0] - corners[0][0]),
      Math.sign(corners[3][1] - corners[0][1]),
    ]).toEqual(close([2, -1]));
    const dots = dotsOf(durer("render cube --matrix m.txt --style outline", options).stdout);
    expect(corners.map((corner) => dots.has(dotAt(corner)))).toEqual([false, true, true, true, true, true, true, true]);
  });

  test.each([
    ["1 0 0 0 0 1 0 0 0 0 1 0 0 0 0", /m.txt: it holds 15 numbers.*16/],
    ["1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 0", /m.txt: W is zero for every point/],
    ["1 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0", /m.txt: W is zero at the vertex \(0, 0, 0\)/],
    ["1 0 0 0\n0 d 0 0", /m.txt: line 2: "d" is not/],
  ])("%j is explained", (text, cause) => {
    expect(durer("render cube --matrix m.txt", withMatrix(text))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(cause),
    });
  });
});

describe("ray", () => {
  test("lists planes, then boxes, then the model", () => {
    expect(
      json(
        "ray cube --origin -10,50,50 --direction 2,0,0 --box -4,0,0,-2,99,99 --plane 0,1,0,0 --plane 1,0,0,20 --at 2",
      ),
    ).toMatchObject({
      length: 2,
      angle: 0,
      at: [-6, 50, 50],
      nearest: 2,
      results: [
        { target: "plane", outcome: "parallel" },
        { target: "plane", outcome: "behind" },
        { target: "box", outcome: "hit", t: 3, enter: 3, exit: 4, distance: 6 },
        { target: "model", outcome: "hit", t: 5, point: [0, 50, 50], normal: [-1, 0, 0] },
      ],
    });
  });

  test("shows its working and a picture, in two dimensions too", () => {
    const { stdout } = durer("ray --origin 2,2 --through 5,6 --box 3,4,6,8 --plane 1,1,-11");
    for (const step of [
      "sqrt(3² + 4²) = 5",
      "x + y - 11 = 0",
      "-(-7) / 7 = 1",
      "(4 - 2)/4 = 0.5",
      "nearest: box 1, at t = 0.5, (3.5, 4)",
    ])
      expect(stdout).toContain(step);
    expect(dotsOf(stdout).size).toBeGreaterThan(100);
  });

  test("no hit is an answer", () => {
    expect(json("ray cube --origin -1,-1,-1 --direction 0,1,0")).toMatchObject({
      nearest: null,
      results: [{ outcome: "miss" }],
    });
  });
});

test("line and classic give their known answers", () => {
  expect(json("line --from 9,18 --to 14,22").decisions).toEqual([3, 1, -1, 7, 5]);
  expect(durer("line --from 9,18 --to 14,22").stdout).toMatch(/2 +-1 +straight +\(12, 20\)/);
  expect(json("classic").vertices[4]).toEqual([72, 99]);
  expect(durer("classic oblique-45").stdout).toMatch(/[\u2801-\u28ff].*63\.4°/s);
});

test.each([
  "render",
  "render cube --yaw left",
  "render cube --yaw",
  "render cube --zoom 0",
  "render cube -p fisheye",
  "render cube -p isometric --view top",
  "render cube --size 1001x10",
  "render cube --cut w=1",
  "render cube --bogus",
  "render cube -o cube.stl",
  "project cube house",
  "ray --origin 0,0 --direction 0,0",
  "ray --origin 0,0 --direction 1,0 --plane 0,0,0,1",
  "ray --origin 0,0",
  "line --from 0.5,0 --to 1,1",
  "classic isometric",
  "learn algebra",
])("%s is wrong usage, in one line", (args) => {
  expect(durer(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(/^durer: .+\n$/) });
});

test("a missing file is one line and status 1", () => {
  expect(durer("render gone.stl")).toMatchObject({ status: 1, stderr: "durer: gone.stl: no such file or folder\n" });
});

test("every example in the help that needs no file runs", () => {
  const commands = [
    "render ",
    "project ",
    "transform ",
    "ray ",
    "line ",
    "circle ",
    "clip ",
    "holes ",
    "classic ",
    "learn ",
  ];
  const examples = commands.flatMap((command) =>
    durer(`${command}--help`)
      .stdout.split("Examples:")[1]
      .match(/(?<=^ {2}durer )\S+( \S+)*/gm),
  );
  const runnable = examples.filter((args) => !/part\.|prints| -o /.test(args));
  expect(runnable.length).toBeGreaterThan(6);
  const wordsOf = (args) => args.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
  for (const args of runnable) expect(durer(wordsOf(args)), args).toMatchObject({ status: 0, stderr: "" });
});

test("--version and completion", () => {
  expect(durer("--version").stdout.trim()).toBe(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version);
  expect(durer("completion").stdout).toContain("--get-yargs-completions");
  expect(durer(["--get-yargs-completions", "durer", "render", "--style", ""]).stdout).toContain("dashed");
});

test.each([
  ["ray --origin 0,0 --direction -.6,.8", "ray --origin 0,0 --direction=-0.6,0.8"],
  ["render cube --color always --no-color", "render cube"],
  ["--guides render cube", "render cube --guides"],
  ["render house --up -y", "render house --up=-y"],
])("%s is %s", (args, same) => {
  expect(durer(args)).toMatchObject({ status: 0, stderr: "", stdout: durer(same).stdout });
});

test("info's table keeps enough of each path to find the file", () => {
  const [first, second] = ["a.obj", "b.obj"].map((name) => join(folderWith({ [name]: obj() }), name));
  expect(durer(["info", first, second]).stdout.match(/^\S+/gm)).toEqual(["file", first, second]);
});

test("3MF and STEP open with z up, and OBJ with y", () => {
  const upAxis = (path) => {
    const { matrix } = JSON.parse(durer(["project", path, "--view", "front", "--json"]).stdout);
    return matrix.findIndex((row) => row[1] < 0);
  };
  expect(["ampersand.3mf", "touching.step", "bom.obj"].map(quirk).map(upAxis)).toEqual([2, 2, 1]);
});

test("every command takes --no-color", () => {
  expect(["info cube", "parts cube", "holes cube"].map((args) => durer(`${args} --no-color`).status)).toEqual([
    0, 0, 0,
  ]);
});

test("an SVG's title names a sheet's method, and no projection that it lacks", () => {
  const cwd = folderWith();
  durer("render bracket --layout third-angle -o out.svg", { cwd });
  expect(readFileSync(join(cwd, "out.svg"), "utf8")).toContain("<title>bracket, third angle</title>");
});

test.each([
  ["render cube -pisometric", 2, "put a space between -p and its value"],
  ["render cube --no-cut", 2, "unknown option --no-cut"],
  ["completion fish", 2, "SHELL"],
  ["render cube --cut x=0", 0, "only touches the model"],
])("%s says what is amiss", (words, status, cause) =>
  expect(durer(words)).toMatchObject({ status, stderr: expect.stringContaining(cause) }),
);
