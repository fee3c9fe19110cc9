// The benchmark's rows, in the order that they are printed.
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  B,
  DURER,
  folder,
  inViewer,
  isInstalled,
  leastOfTwo,
  medianOf,
  model,
  ms,
  N,
  NODE,
  once,
  options,
  peakOf,
  ROUNDS,
  remembered,
  run,
  timed,
} from "./harness.js";
import { Line, median } from "./line.js";

export const ROWS = [];
export const row = (name, goal, unit, measure) => ROWS.push({ name, goal, unit, measure });

/** `measure` gives a time, and the time that it is held against. */
export const ratio = (name, goal, unit, measure) =>
  row(name, goal, unit, async () => {
    const [time, base] = await measure();
    return { figure: `${ms(time)}, ${Number((time / base).toPrecision(3))} ${unit}`, value: time / base };
  });
export const inB = (name, goal, measure) => ratio(name, goal, "B", async () => [await measure(), B()]);
const withinShareOfB = (name, share, measure) =>
  ratio(name, 1, `B/${share}`, async () => [await measure(), B() / share]);
const amount = (name, goal, unit, measure) =>
  row(name, goal, unit, async () => {
    const value = await measure();
    return { figure: `${Math.round(value)} ${unit}`, value };
  });
export const peak = (what, goal, measure) => amount(`Peak memory, ${what}`, goal, "MB", measure);

export const still = (path) => ["render", path, "--size", "160x48"];
const hard = (shape, triangles = 1e6) => model(triangles, "stl", shape);
const HARD_SHAPES = ["scan", "lattice", "gear", "plate"];

for (const [name, format, goal] of [
  ["STL", "stl", 0.85],
  ["PLY", "ply", 1],
  ["OBJ", "obj", 1.3],
  ["text STL", "text.stl", 3],
  ["3MF", "3mf", 3],
]) {
  inB(`\`render\`, 1M, ${name}`, goal, () => medianOf(...still(model(1e6, format))));
  peak(`\`render\`, 1M, ${name}`, 250, () => peakOf(...still(model(1e6, format))));
}
ratio("`render cube`", 3.5, "N", () => [medianOf(...still("cube")), N()]);

// These come early, since this process takes longer to fork once it has grown.
async function firstFrame(model) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await inViewer([model], 0, (line) => line.firstPictureMs));
  return [median(times), N()];
}

ratio("First frame, viewer, cube", 6, "N", () => firstFrame("cube"));
if (options.corpus)
  ratio("First frame, viewer, y-motor-holder.stl", 11, "N", () =>
    firstFrame(resolve(options.corpus, "stl/y-motor-holder.stl")),
  );

ratio("`render`, 10M STL, against 1M", 12, "times", () => [1e7, 1e6].map((count) => medianOf(...still(model(count)))));
peak("`render`, 10M STL", 1200, () => peakOf(...still(model(1e7))));

for (const shape of HARD_SHAPES) inB(`\`render\`, 1M ${shape}`, 5, () => leastOfTwo(...still(hard(shape))));
inB("`render --cut z`, 1M plate", 8, () => leastOfTwo(...still(hard("plate")), "--cut", "z"));
inB("`render`, 1M gear, at 40x12", 5, () => leastOfTwo("render", hard("gear"), "--size", "40x12"));
for (const shape of HARD_SHAPES)
  ratio(`SVG sheet, ${shape}, 100,000 against 10,000`, 15, "times", () =>
    [1e5, 1e4].map((count) =>
      once(...still(hard(shape, count)), "--layout", "third-angle", "-o", join(folder, "out.svg")),
    ),
  );
ratio("glTF, 100,000 meshes against 10,000", 15, "times", () =>
  [1e5, 1e4].map((count) => once("render", model(count, "gltf"))),
);
ratio("`render`, 2,000 nested shells against 200", 12, "times", () =>
  [2000, 200].map((shells) => leastOfTwo("render", hard("nested", 12 * shells))),
);

const copies = () => model(1e4, "copies.gltf");
for (const [command, goal] of [
  ["info", 5],
  ["render", 5],
  ["render --style shaded", 10],
  ["render --style solid --color always", 10],
  ["render --cut z", 10],
]) {
  const what = `\`${command}\`, 2,000 copies of 10,000 triangles`;
  inB(what, goal, () => leastOfTwo(...command.split(" "), copies()));
  peak(what, 400, () => peakOf(...command.split(" "), copies()));
}
const viewerOfCopies = remembered(() =>
  inViewer([copies()], 2000, (line) => ({ first: line.firstPictureMs, peak: line.peakMegabytes() })),
);
inB("First picture, viewer, 2,000 copies of 10,000 triangles", 10, async () => (await viewerOfCopies()).first);
peak("viewer, 2,000 copies of 10,000 triangles", 400, async () => (await viewerOfCopies()).peak);
for (const [what, count, format] of [
  ["5,000 fields", 5000, "fields.vtk"],
  ["3,000 Gmsh steps", 3000, "steps.msh"],
  ["3,000 zip entries", 3000, "zip"],
])
  ratio(`\`info\`, ${what} against a tenth as many`, 10, "times", () =>
    [count, count / 10].map((each) => leastOfTwo("info", model(each, format, "data"))),
  );

inB("`check --min-wall --bed`, 1M", 15, () => once("check", model(1e6), "--min-wall", "1", "--bed", "64,64,64"));
for (const shape of ["scan", "gear"]) inB(`\`check\`, 1M ${shape}`, 15, () => once("check", hard(shape)));
for (const [shape, triangles, goal] of [
  ["urchin", 3200, 10],
  ["cubes", 120_000, 10],
  ["struts", 320_000, 20],
]) {
  inB(`\`check\`, ${shape} of ${triangles}`, goal, () => once("check", hard(shape, triangles)));
  peak(`\`check\`, ${shape}`, 700, () => peakOf("check", hard(shape, triangles)));
}
inB("`diff`, 1M, STL against PLY", 8, () => once("diff", model(1e6), model(1e6, "ply")));
inB("`diff`, 1M, knot against plate", 15, () => once("diff", model(1e6), hard("plate")));
for (const [shape, goal] of Object.entries({ scan: 26, gear: 15 }))
  inB(`\`diff\`, 1M ${shape} against one of 100,000`, goal, () => once("diff", hard(shape, 1e5), hard(shape)));

for (const [what, file, condition] of [
  ["1M tetrahedra", () => model(1e6, "moving.vtu", "data"), "T > 0.5"],
  ["10M points", () => model(1e7, "moving.pcd", "data"), "intensity > 127"],
]) {
  const plain = remembered((command) => leastOfTwo(command, file(), ...(command === "info" ? [] : ["--cut", "none"])));
  for (const [command, ...option] of [
    ["render", "--where", condition],
    ["info", "--where", condition],
    ["render", "--warp", "U"],
  ])
    inB(
      `Added by \`${command} ${option[0]}\`, ${what}`,
      4,
      () => leastOfTwo(command, file(), ...option) - plain(command),
    );
  inB(`\`info\` with the places of extremes, ${what}`, undefined, () => plain("info"));
}
inB("Added by `diff` to `info` of both, 1M tetrahedra", 4, () => {
  const pair = ["moving.vtu", "later.vtu"].map((format) => model(1e6, format, "data"));
  return leastOfTwo("diff", ...pair) - leastOfTwo("info", ...pair);
});
inB("`diff`, two clouds of 1M points", 8, () =>
  leastOfTwo("diff", model(1e6, "npy", "data"), model(1e6, "shifted.npy", "data")),
);
amount("A step of the level, to its true picture, 1M tetrahedra", undefined, "ms", () =>
  inViewer(
    [model(1e6, "vtu", "data"), "--where", "T > 0.3"],
    1000,
    async (line) => (await line.presses(9, 700, "}")).last,
  ),
);

for (const [what, time, ...option] of [
  ["cut", 4, "--cut", "z"],
  ["under `--where`", undefined, "--where", "T > 127"],
]) {
  const args = () => [...still(model(400 ** 3, "vti", "data")), ...option];
  inB(`\`render\`, 400³ voxels, ${what}`, time, () => leastOfTwo(...args()));
  peak(`400³ voxels, ${what}`, 500, () => peakOf(...args()));
}

if (options.corpus) {
  const real = (path) => resolve(options.corpus, path);
  ratio("`render`, y-motor-holder.stl", 6, "N", () => [medianOf(...still(real("stl/y-motor-holder.stl"))), N()]);
  inB("`render`, y-motor-holder.stp", 2.2, () => leastOfTwo(...still(real("step/y-motor-holder.stp"))));
  for (const command of ["check", "holes"])
    inB(`\`${command}\`, y-motor-holder.stl`, 3, () => leastOfTwo(command, real("stl/y-motor-holder.stl")));
  for (const [name, goal] of Object.entries({ "x-end-idler": 3, "extruder-cover": 6 }))
    inB(`\`diff\`, ${name}`, goal, () =>
      leastOfTwo("diff", ...["old", "new"].map((age) => real(`revisions/${name}-${age}.stl.gz`))),
    );
  ratio("A contact sheet of 20 STEP files, against a new OpenCascade for each", 0.45, "times", () => {
    const sheet = join(folder, "sheet");
    const names = readdirSync(real("step"));
    const paths = Array.from({ length: 20 }, (_, i) => join(sheet, `${i}.step`));
    mkdirSync(sheet);
    for (const [i, path] of paths.entries()) symlinkSync(real(`step/${names[i % names.length]}`), path);
    return [
      once("render", sheet),
      timed(() => run([NODE, join(import.meta.dirname, "fresh-opencascade.js"), ...paths])),
    ];
  });
}

for (const [what, shape, triangles, ...args] of [
  ["10,000 gear", "gear", 1e4],
  ["1M gear, `mesh`", "gear", 1e6, "--style", "mesh"],
  ["1M lattice, `compare`", "lattice", 1e6, "--layout", "compare"],
  ["1M plate, cut", "plate", 1e6, "--cut", "z"],
  ["1M scan, zoomed", "scan", 1e6, "--zoom", "8"],
]) {
  const session = remembered(() =>
    inViewer([hard(shape, triangles), ...args], 1500, async (line) => ({
      press: await line.presses(9, 200),
      quitting: await line.quit(),
    })),
  );
  withinShareOfB(`Key to frame, ${what}`, 20, async () => (await session()).press.ms);
  amount(`\`q\` while it refines, ${what}`, 200, "ms", async () => (await session()).quitting);
}

const bytesOfTurn = (what, goal, press) =>
  row(`Bytes for a 5° turn, ${what}`, goal, "bytes", async () => {
    const { frame, refining } = await press();
    return { figure: `${frame}, and ${refining} more to refine`, value: frame };
  });
bytesOfTurn("1M STL, `outline`", 4000, () =>
  inViewer([model(1e6), "--style", "outline"], 1000, (line) => line.presses(9, 500)),
);

for (const { what, file, restMs = 1000, share = 10, memory = 700, lag = 1000, isCloud } of [
  { what: "1M STL", file: [1e6], restMs: 500, share: 20, memory: 250, lag: 750 },
  { what: "10M STL", file: [1e7], restMs: 1100, share: 20, memory: 1200 },
  { what: "10M points, LAS", file: [1e7, "las", "data"], isCloud: true },
  { what: "10M points, PCD", file: [1e7, "pcd", "data"], isCloud: true },
  { what: "10M points, NumPy", file: [1e7, "npy", "data"], isCloud: true },
  { what: "1M tetrahedra", file: [1e6, "vtu", "data"] },
]) {
  const session = remembered(() =>
    inViewer([model(...file)], 2 * restMs, async (line) => ({
      first: line.firstPictureMs,
      press: await line.presses(9, restMs),
      rest: await line.rest(2000),
      lag: await line.lag(restMs),
      peak: line.peakMegabytes(),
    })),
  );
  if (file[2] === "data")
    inB(`\`render\`, ${what}`, 4, () => leastOfTwo(...still(model(...file)), "--color", "always"));
  inB(`First picture, viewer, ${what}`, undefined, async () => (await session()).first);
  withinShareOfB(`Key to frame, ${what}`, share, async () => (await session()).press.ms);
  if (!isCloud) bytesOfTurn(`${what}, on a fast line`, undefined, async () => (await session()).press);
  row(`At rest for 2 s, ${what}`, 0, "of either", async () => {
    const { bytes, cpuMs } = (await session()).rest;
    return { figure: `${bytes} bytes, ${cpuMs} ms of CPU`, value: bytes + cpuMs };
  });
  amount(`Lag at 16 KB/s, ${what}`, lag, "ms", async () => (await session()).lag.last);
  peak(`viewer, ${what}`, memory, async () => (await session()).peak);
}

if (isInstalled("tmux", "-V"))
  amount("Lag at 16 KB/s through tmux, 1M", 750, "ms", async () => {
    const tmux = ["tmux", "-S", join(folder, "tmux"), "-f", "/dev/null"];
    const line = new Line([...tmux, "new-session", NODE, DURER, model(1e6)], { SSH_CONNECTION: "simulated" });
    await line.opened(1500);
    const { last } = await line.lag(1000);
    run([...tmux, "kill-server"]);
    return last;
  });

for (const [what, file, graphics, size, share] of [
  ["`solid`, 1M", [1e6], [], [160, 48], 10],
  ["Kitty, 5,000 triangles", [5000, "stl", "pulley"], ["--graphics", "kitty"], [100, 33], 8],
  ["Sixel, 5,000 triangles", [5000, "stl", "pulley"], ["--graphics", "sixel"], [100, 33], 8],
]) {
  const measure = async (line) => ({ press: await line.presses(9, 600), lag: await line.lag(1000) });
  const session = remembered(() =>
    inViewer([model(...file), "--style", "solid", ...graphics], 1500, measure, { COLORTERM: "truecolor" }, size),
  );
  withinShareOfB(`Key to whole frame, ${what}`, share, async () => (await session()).press.whole);
  row(`Final pose at 16 KB/s, ${what}`, 750, "ms", async () => {
    const { posed, last } = (await session()).lag;
    return { figure: `${ms(posed)}; in full at ${ms(last)}`, value: posed };
  });
}

if (isInstalled("f3d", "--version") && isInstalled("xvfb-run", "--help"))
  ratio("`solid` PNG, 1M, against f3d", 0.8, "times", () => {
    // One server for all the rounds, so that its start is not counted.
    const script = `t() { s=$(date +%s%N); "$@" >/dev/null; echo $(($(date +%s%N) - s)); }
      for i in $(seq ${ROUNDS}); do
        t "$2" "$3" render "$0" --style solid --pixels 1000x600 -o "$1"
        t f3d "$0" --resolution=1000,600 --output="$1"
      done`;
    const { stdout } = run(["xvfb-run", "-a", "sh", "-c", script, model(1e6), join(folder, "out.png"), NODE, DURER]);
    const times = stdout
      .trim()
      .split("\n")
      .map((nanoseconds) => nanoseconds / 1e6);
    return [0, 1].map((turn) => median(times.filter((_, i) => i % 2 === turn)));
  });

amount("Spin with a 200 ms round trip, 1M", undefined, "frames a second", () =>
  inViewer([model(1e6)], 1000, (line) => {
    line.roundTrip = 200;
    return line.spinFramesASecond();
  }),
);
