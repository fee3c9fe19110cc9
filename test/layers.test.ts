import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

const SOURCES = readdirSync(join(ROOT, "src"), { recursive: true }).filter((file) => file.endsWith(".ts"));
const importsOf = (file) =>
  [...readFileSync(join(ROOT, "src", file), "utf8").matchAll(/"(\.[^"]*)\.js"/g)].map(([, path]) =>
    join(dirname(file), `${path}.ts`),
  );

test("imports run down the architecture page's table", () => {
  const page = readFileSync(join(ROOT, "docs/architecture.md"), "utf8");
  const table = page.slice(page.indexOf("| Folder in")).split("\n\n")[0].split("\n").slice(2);
  const folders = table.flatMap((row) => row.split("|")[1].match(/\w+/g));
  const files = SOURCES.filter((file) => file.includes(sep));
  const rankOf = (file) => folders.indexOf(file.split(sep)[0]);
  expect(files.filter((file) => rankOf(file) < 0)).toEqual([]);
  const upwards = files.flatMap((file) =>
    importsOf(file)
      .filter((target) => target.includes(sep) && rankOf(target) < rankOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upwards).toEqual([]);
});

test("no file imports itself, however indirectly", () => {
  const cleared = new Set();
  const visit = (file, path) => {
    expect(path, `a cycle through ${file}`).not.toContain(file);
    if (cleared.has(file)) return;
    for (const target of importsOf(file)) visit(target, [...path, file]);
    cleared.add(file);
  };
  for (const file of SOURCES) visit(file, []);
});
