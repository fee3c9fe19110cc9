import { execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DURER = join(ROOT, "bin/durer.js");
export const ENV = { PATH: process.env.PATH, TERM: "xterm-256color", LANG: "C.UTF-8", DURER_CACHE: "off" };
export const quirk = (name) => join(ROOT, "test/fixtures/quirks", name);

const PIPES = ["requests", "replies"].map((name) => join(tmpdir(), `durer-test-${process.pid}-${name}`));
let warm = null;

function inWarmProcess(args, cwd = process.cwd()) {
  if (!warm) {
    for (const pipe of PIPES) rmSync(pipe, { force: true });
    execFileSync("mkfifo", PIPES);
    warm = spawn(process.execPath, [join(ROOT, "test/support/warm-durer.cjs"), ...PIPES], { env: ENV });
    for (const handle of [warm, ...warm.stdio]) handle.unref();
  }
  writeFileSync(PIPES[0], JSON.stringify({ args, cwd }));
  const reply = readFileSync(PIPES[1], "utf8");
  if (reply) return JSON.parse(reply);
  warm = null;
  throw new Error(`durer ${args.join(" ")} crashed`);
}

const wordsOf = (args) => (typeof args === "string" ? args.split(" ") : args);

/** Runs the built program as a user does. Arguments may be one string, split at spaces. */
export const ownProcess = (args, { env = {}, ...options } = {}) =>
  spawnSync(process.execPath, [DURER, ...wordsOf(args)], { encoding: "utf8", env: { ...ENV, ...env }, ...options });

/** The same, but a run with no input or environment of its own shares a process with the others. */
export function durer(args, { cwd = undefined, ...options } = {}) {
  const isPlain = Object.keys(options).length === 0 && !wordsOf(args).includes("-");
  return isPlain ? inWarmProcess(wordsOf(args), cwd) : ownProcess(args, { cwd, ...options });
}

export const json = (args, options = {}) => JSON.parse(durer(`${args} --json`, options).stdout);

/** Options for a run in a folder whose file `model` has this content. Unlike standard input, that needs no process of its own. */
export const withModel = (content) => ({ cwd: folderWith({ model: content }) });

/** A folder with these files, removed when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "durer-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
