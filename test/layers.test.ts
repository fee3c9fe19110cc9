import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

test("imports run down the architecture page's table", () => {
  const page = readFileSync(join(ROOT, "docs/architecture.md"), "utf8");
  const table = page.slice(page.indexOf("| Folder in"), page.indexOf("## Choices")).split("\n").slice(2);
  const folders = table.flatMap((row) => row.split("|")[1]?.match(/\w+/g) ?? []);
  const files = readdirSync(join(ROOT, "src"), { recursive: true }).filter(
    (file) => file.includes(sep) && file.endsWith(".ts"),
  );
  const rankOf = (file) => folders.indexOf(file.split(sep)[0]);
  expect(files.filter((file) => rankOf(file) < 0)).toEqual([]);
  const upwards = files.flatMap((file) =>
    [...readFileSync(join(ROOT, "src", file), "utf8").matchAll(/"(\.[^"]*\.js)"/g)]
      .map(([, path]) => join(dirname(file), path))
      .filter((target) => target.includes(sep) && rankOf(target) < rankOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upwards).toEqual([]);
});
