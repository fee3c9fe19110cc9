import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { constants, getPriority } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fileOf } from "../bench/models.js";
import { DURER, durer, folderWith } from "../support/cli.js";
import { dotsOf } from "../support/dots.js";
import { binaryStl, boxes, obj } from "../support/models.js";
import { KEYS, pause, shell, Terminal, viewer } from "../support/terminal.js";

const OPENED = "  three-point";

/** Whether the 80x24 viewer shows every dot that `render` gives for these arguments. */
function showsRendering(terminal, args, options = {}) {
  const wanted = [...dotsOf(durer(`render ${args} --size 80x21`, options).stdout)];
  return terminal.until(() => {
    const shown = dotsOf(terminal.lines.slice(1).join("\n"));
    return wanted.every((dot) => shown.has(dot)) && shown.size < wanted.length + 30;
  });
}

test("keys 1 to 5 show the five projections, as render draws them", async () => {
  const terminal = viewer();
  await terminal.shows(/1 one-point +2 two-point +3 three-point +4 oblique 30° +5 oblique 45°/);
  for (const [i, name] of ["one-point", "two-point", "three-point", "oblique-30", "oblique-45"].entries()) {
    await showsRendering(terminal.type(String(i + 1)), `cube -p ${name}`);
  }
});

test.skipIf(process.platform !== "linux")(
  "from the first key, V8's threads give way to the one that answers",
  async () => {
    const terminal = viewer(["cube"]);
    await terminal.shows(OPENED);
    const { pid } = terminal.process;
    const threads = readdirSync(`/proc/${pid}/task`).map(Number);
    const usual = getPriority(pid);
    const humble = () => threads.filter((thread) => existsSync(`/proc/${thread}`) && getPriority(thread) > usual);
    const before = humble().length;
    await terminal.type("1").shows("  one-point");
    expect([getPriority(pid), humble().length]).toEqual([usual, usual < 10 ? before + 5 : before]);
  },
);

test("with no model it offers a file, the shapes and the lessons, and all can be clicked", async () => {
  const terminal = viewer();
  const click = async (text) => {
    await terminal.shows(text);
    const row = terminal.lines.findIndex((line) => line.includes(text));
    const place = `${terminal.lines[row].indexOf(text) + 1};${row + 1}`;
    terminal.type(`\x1b[<0;${place}M\x1b[<0;${place}m`);
  };
  await terminal.shows(/durer FILE.*t lessons/s);
  await click("next shape");
  await terminal.shows(/house +2\/9 +160 ?× ?180/);
  expect(terminal.text).not.toContain("durer FILE");
  await click("p more");
  await click("cavalier");
  await terminal.shows(/220 +cavalier/);
  await click("t lessons");
  await click("Esc viewer");
  await terminal.shows(/220 +cavalier/);
  await click("q quit");
  expect(await terminal.ends()).toBe(0);
});

test("the cube's edge measures 200 and a face's diagonal 282.84, from the keyboard alone", async () => {
  const terminal = viewer();
  await terminal.shows(OPENED);
  await terminal.type(`r${KEYS.tab}${KEYS.enter}${KEYS.tab}${KEYS.enter}`).shows("A corner to B corner: distance 200 ");
  await terminal.type(`${KEYS.enter}${KEYS.tab}${KEYS.enter}`).shows("A corner to B corner: distance 282.84 ");
});

test("a drag turns, the wheel zooms, and keys in the same read are not lost", async () => {
  const terminal = viewer([], { columns: 140 });
  await terminal.shows(OPENED);
  await terminal
    .type("\x1b[<0;40;10M\x1b[<32;33;10M\x1b[<0;33;10m\x1b[<64;5;5Ms")
    .shows(/yaw 60° pitch 25° +zoom 1.25 +mesh/);
  await terminal.type("\x1b[M H*\x1b[M@A*\x1b[M#A*").shows("yaw 85°");
});

test("a paste and sideways scrolling do nothing, and the keypad works", async () => {
  const cwd = folderWith();
  const terminal = viewer([], { cwd, columns: 140 });
  await terminal.shows(OPENED);
  expect(terminal.screen.modes).toMatchObject({ bracketedPasteMode: true, applicationKeypadMode: false });
  await terminal
    .type("\x1b[200~https://www.example.org/q\x1b[201~\x1b[<66;5;5M\x1b[<67;5;5M\x1b[<67;5;5M\x1bOk")
    .shows("zoom 1.25  dashed");
  expect(readdirSync(cwd)).toEqual([]);
});

test("it follows a resize, with a panel open", async () => {
  const terminal = viewer();
  await terminal.shows(OPENED);
  await terminal.type("?").shows("next layout");
  terminal.resize(40, 12);
  await terminal.until(
    () => /cube.*200.*three-point.*\?/.test(terminal.lines[11]) && terminal.lines[0].includes("keys"),
  );
  terminal.resize(120, 40);
  await terminal.until(() => terminal.lines[39].includes(OPENED));
});

test("it writes while it spins, and nothing at rest", async () => {
  const terminal = viewer();
  await terminal.shows(OPENED);
  await terminal.type(" ").shows(/ [5-9]\d(\.\d)?° /);
  await terminal.type(" 4").shows("yaw 0°");
  await pause(600);
  const written = terminal.output.length;
  await pause(700);
  expect(terminal.output.length).toBe(written);
});

test.each([
  [{ TERM: "tmux-256color" }, true],
  [{ TERM: "screen" }, true],
  [{ TERM: "no-such-terminal", LANG: "" }, true],
  [{ LC_CTYPE: "UTF-8", STY: "1.pts-0", LANG: "" }, true],
  [{ TERM: "vt100" }, false],
  [{ LANG: "en_US.ISO-8859-1" }, false],
])("under %j it draws, with Braille %s", async (env, braille) => {
  const terminal = viewer([], { env });
  await terminal.shows(OPENED);
  await terminal.type("m").shows("perspective column");
  await terminal.until(() => dotsOf(terminal.text).size > 200 === braille);
  expect(/[^\0-~]/.test(terminal.output)).toBe(braille);
});

test("on a dumb terminal it prints one picture", async () => {
  const terminal = viewer([], { env: { TERM: "dumb" } });
  expect(await terminal.ends()).toBe(0);
  expect(terminal.output).toMatch(/^([ -~]*\r\n){23}$/);
});

test("it works on a terminal that never replies", async () => {
  const terminal = viewer([], { replyAfter: null });
  await terminal.shows(OPENED);
  await terminal.type(KEYS.right).shows("yaw 40°");
  expect(await terminal.type("q").ends()).toBe(0);
});

describe("the terminal is restored", () => {
  // The last read keeps the shell alive: the pseudo-terminal library can drop what a process writes as it exits.
  const CHECKED =
    'before=$(stty -g); sh -c \'echo $$ >pid; exec "$@"\' - "$NODE" $FLAGS "$DURER"; status=$?; [ "$before" = "$(stty -g)" ] && echo "sane $status"; read -r line; echo "read <$line>"; read -r _';
  const checked = (cwd, env = {}, options = {}) =>
    shell(CHECKED, { cwd, env: { NODE: process.execPath, DURER, ...env }, ...options });
  const signal = (name) => (_, cwd) => process.kill(Number(readFileSync(join(cwd, "pid"), "utf8")), name);

  test.each([
    ["q", 0, (terminal) => terminal.type("q")],
    ["Ctrl-C", 0, (terminal) => terminal.type("\x03")],
    ["SIGTERM", 143, signal("SIGTERM")],
    ["SIGHUP", 129, signal("SIGHUP")],
    ["SIGALRM", 128 + constants.signals.SIGALRM, signal("SIGALRM")],
    ["SIGUSR2", 128 + constants.signals.SIGUSR2, signal("SIGUSR2")],
  ])("after %s", async (_, status, end) => {
    const cwd = folderWith();
    const terminal = checked(cwd);
    await terminal.shows(OPENED);
    expect(terminal.isRestored).toBe(false);
    end(terminal, cwd);
    await terminal.shows(`sane ${status}`);
    expect([terminal.isRestored, terminal.screen.modes.bracketedPasteMode]).toEqual([true, false]);
  });

  test("after a crash", async () => {
    const cwd = folderWith({ "crash.cjs": 'process.on("SIGUSR2", () => { throw new Error("boom"); });' });
    const terminal = checked(cwd, { FLAGS: "--require ./crash.cjs" });
    await terminal.shows(OPENED);
    signal("SIGUSR2")(terminal, cwd);
    await terminal.shows(/^durer: internal error: boom\nsane 1$/m);
    expect(terminal.isRestored).toBe(true);
  });

  test("with no late reply left for the shell", async () => {
    const terminal = checked(folderWith(), {}, { replyAfter: 300 });
    await terminal.shows(OPENED);
    await pause(700);
    await terminal.type(KEYS.right).shows("yaw 40°");
    await terminal.type("q").shows("sane 0");
    await pause(400);
    await terminal.type("\r").shows("read <>");
  });

  test("for Ctrl-Z, and the picture comes back with fg", async () => {
    const terminal = new Terminal(["bash", "--norc", "-i"], { env: { HISTFILE: "/dev/null" } });
    await terminal.type(`"${process.execPath}" "${DURER}"\r`).shows(OPENED);
    await terminal.type("\x1a").shows("Stopped");
    expect(terminal.isRestored).toBe(true);
    terminal.resize(100, 30);
    await terminal.type("fg\r").until(() => terminal.lines[29].includes(OPENED));
    await terminal.type("4").shows("yaw 0°");
  });
});

test("when the terminal goes away it ends as a hang-up does, without crashing", async () => {
  const terminal = viewer();
  await terminal.shows(OPENED);
  const ended = new Promise((resolve) => terminal.process.onExit(resolve));
  terminal.process.destroy();
  const { exitCode, signal } = await ended;
  expect(signal ? 128 + signal : exitCode).toBe(129);
});

describe("files", () => {
  test("browsing goes on past a bad file, and its name is only text", async () => {
    const cwd = folderWith({ "a.obj": obj(), "b{bold,x}\x1b[31m.stl": "", "c立方体.stl": binaryStl() });
    const terminal = viewer(["."], { cwd });
    await terminal.shows("a.obj  1/3  4.5 × 3.25 × 2.5");
    await terminal.type("n").shows("b{bold,x}\\x1b[31m.stl: the file is empty");
    await terminal.type(`f${KEYS.down}`).shows("> c立方体.stl");
    await terminal.type(`${KEYS.enter}i`).shows(/watertight +yes/);
    expect(await terminal.type("q").ends()).toBe(1);
  });

  test("one bad file is an error line, not a viewer", async () => {
    const terminal = viewer(["a.stl"], { cwd: folderWith({ "a.stl": "" }) });
    expect([await terminal.ends(), terminal.text.trim()]).toEqual([1, "durer: a.stl: the file is empty"]);
  });

  test("a piped model takes keys from the terminal", async () => {
    const terminal = shell("cat a.stl | durer -", { cwd: folderWith({ "a.stl": binaryStl() }) });
    await terminal.shows("standard input  4.5");
    await terminal.type("4").shows("yaw 0°");
    expect(await terminal.type("q").ends()).toBe(0);
  });

  test.each([
    ["has been written", "cat a.stl >p.stl &", "4.5 × 3.25"],
    ["has no writer", "", "reading,"],
  ])("q ends the viewer on a named pipe that %s", async (_, writer, sign) => {
    const terminal = shell(`mkfifo p.stl; ${writer} durer p.stl; echo "status $?"; read -r _`, {
      cwd: folderWith({ "a.stl": binaryStl() }),
    });
    await terminal.shows(sign);
    await pause(700);
    await terminal.type("q").shows("status 0");
  });

  test("a load that never ends shows progress, and q ends it", async () => {
    const terminal = shell('mkfifo pipe; exec 3<>pipe; durer - <pipe; echo "status $?"; read -r _', {
      cwd: folderWith(),
    });
    await terminal.shows(/reading, \d\.\d s/);
    await terminal.type("q").shows("status 0");
  });

  test("a change reloads, by rename too, keeping the view; half a file leaves the last picture", async () => {
    const cwd = folderWith({ "part.obj": obj() });
    const terminal = viewer(["part.obj"], { cwd });
    await terminal.shows("4.5 × 3.25");
    await terminal.type(KEYS.right).shows("yaw 40°");
    const box = boxes([
      [0, 0, 0],
      [7, 8, 9],
    ]);
    writeFileSync(join(cwd, "part.obj"), box.slice(0, -7));
    await terminal.shows(/last good version.*cut\s+short.*4\.5 × 3\.25/s);
    writeFileSync(join(cwd, "part.obj"), "v 0 0 0\nv 3 2 1\n");
    await terminal.shows("3 × 2 × 1");
    writeFileSync(join(cwd, "draft"), box);
    renameSync(join(cwd, "draft"), join(cwd, "part.obj"));
    await terminal.shows(/7 × 8 × 9.*yaw 40°/);
    expect(terminal.text).not.toContain("last good");
  });

  test("a matrix reloads when it is saved", async () => {
    const cwd = folderWith({ "m.txt": "1 0 0 0  0 1 0 0  0 0 0 0  0 0 0 0" });
    const terminal = viewer(["--matrix", "m.txt"], { cwd });
    await terminal.shows("W is zero");
    writeFileSync(join(cwd, "m.txt"), "1 0 0 0  0 1 0 0  -0.3 -0.2 0 0  0 0 0 1");
    await showsRendering(terminal, "cube --matrix m.txt", { cwd });
  });

  test("a large model comes to rest as the true picture", async () => {
    const cwd = folderWith({ "knot.stl": fileOf("knot", 150_000, "stl") });
    const terminal = viewer(["knot.stl"], { cwd });
    await terminal.shows(/knot.stl +\d/);
    await showsRendering(terminal.type(KEYS.right), "knot.stl --yaw 40 --fit 35,25", { cwd });
    await showsRendering(terminal.type("ssss"), "knot.stl --yaw 40 --fit 35,25 --style mesh", { cwd });
  });

  test("w saves the view under a new name, and its command gives the same file", async () => {
    const cwd = folderWith({ "cube.svg": "mine" });
    const terminal = viewer([], { cwd });
    await terminal.shows(OPENED);
    await terminal.type(`2${KEYS.up}+w`).shows("Saved cube-2.svg");
    await terminal.type("q").ends();
    durer(`${/^durer (render .*)$/m.exec(terminal.text)[1]} -o again.svg`, { cwd });
    const [again, saved, mine] = readdirSync(cwd)
      .sort()
      .map((name) => readFileSync(join(cwd, name), "utf8"));
    expect([saved, mine]).toEqual([again, "mine"]);
  });
});

test("classic shows its five pictures, and its matrix", async () => {
  const terminal = viewer(["classic"]);
  await terminal.shows("one-point perspective");
  await terminal.type("mvvvv").shows("is cut to pixel (72, 99)");
  await terminal.type("5").shows(/is cut to pixel \(63, 126\).*63\.4°/s);
});

test("a lesson goes forward and back, and its keys change the page", async () => {
  const terminal = viewer(["learn", "vanishing-points"]);
  await terminal.shows("1 vanishing point,");
  await terminal.type(KEYS.right).shows("2 vanishing points,");
  await terminal.type(KEYS.up).shows("3 vanishing points,");
  await terminal.type("n").shows("2/5");
  await terminal.type("b").shows("1/5");
});

test("a heavy model is measured on its thread, in the order of the keys", async () => {
  const terminal = viewer(["a.stl"], { cwd: folderWith({ "a.stl": fileOf("lattice", 30_000, "stl") }) });
  await terminal.shows("23 × 23 × 23");
  await terminal
    .type(`zr${KEYS.tab}${KEYS.enter}${KEYS.tab}${KEYS.enter}`)
    .shows(/A corner to B corner: distance \d+ .*dy 0/);
});

test("d turns a heavy model to its finding, on its thread", async () => {
  const whole = fileOf("knot", 30_000, "obj").toString();
  const terminal = viewer(["a.obj"], { columns: 120, cwd: folderWith({ "a.obj": whole.replace(/^f .*\n/m, "") }) });
  await terminal.shows(" × ");
  await terminal.type("d").shows(/Not printable: \d+ gaps? in the surface\. A slicer must guess/);
  await terminal.type("d").shows("error: gap in the surface");
  await terminal.shows("zoom");
});
