import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { textOf } from "../../../src/base/text/line.js";
import { frameOf, Picture } from "../../../src/drawing/picture.js";
import { classicApp } from "../../../src/teaching/classic/app.js";
import { LESSONS } from "../../../src/teaching/lessons/lessons.js";
import { initialState, lessonApp } from "../../../src/teaching/lessons/player.js";
import { plainDisplay } from "../../../src/terminal/app.js";
import { keysAt } from "../../../src/terminal/clicks.js";
import { durer } from "../../support/cli.js";
import { dotsOf } from "../../support/dots.js";

const SIZE = { columns: 80, rows: 24 };
const DISPLAY = plainDisplay({ charset: "braille", color: true });
const linesOf = ({ cells }) => cells.lines().map(textOf);

function after(name, page, keys, size = SIZE) {
  const app = lessonApp(name);
  const state = keys.reduce((last, key) => app.update(last, { key }), initialState(size, name, page));
  return { state, text: linesOf(app.view(state, DISPLAY)).join("\n") };
}

describe.each(Object.entries(LESSONS))("%s", (name, { pages }) => {
  test.each(pages.map((page, i) => [page.title, page, i]))("%s fits 80x24 whatever is pressed", (_, page, i) => {
    const keys = [...page.controls.flatMap((control) => control.keys), ...(page.asks ? ["r"] : [])];
    const runs = fc.array(fc.tuple(fc.constantFrom(...keys), fc.integer({ min: 1, max: 12 })), { maxLength: 4 });
    fc.assert(
      fc.property(runs, fc.boolean(), (pressed, columns) => {
        const { state, text } = after(name, i, [
          ...(columns ? ["t"] : []),
          ...pressed.flatMap(([key, times]) => new Array(times).fill(key)),
        ]);
        const size = { columns: 40, rows: 16 };
        const {
          caption = [],
          side = [],
          question = [],
        } = page.draw(new Picture(size), frameOf(size), state.knobs, columns);
        // A line that is cut off is not found. Digits may differ, as this picture is another size.
        const shape = (line) => line.replace(/ *-?[\d.]+(e-?\d+)?/g, "#").trim();
        const shapes = shape(text);
        for (const line of [...caption, ...side]) expect(shapes).toContain(shape(textOf(line)));
        for (const [n, line] of question.entries())
          expect(text.includes(line)).toBe(n === 0 || Boolean(state.knobs.revealed));
        expect(text.replace(/\s+/g, " ")).toContain(typeof page.text === "string" ? page.text : page.text(columns));
        expect(text).not.toMatch(/NaN|undefined|nfinity\)/);
        expect(dotsOf(text).size).toBeGreaterThan(30);
      }),
      { numRuns: 25 },
    );
    expect(keys.some((key) => after(name, i, [key]).text !== after(name, i, []).text)).toBe(true);
  });
});

test.each([
  ["homogeneous", 0, "", "y / W = 4 / 3 = 1.333"],
  ["homogeneous", 0, "left ".repeat(12), "0 / 4 = 0   no dot"],
  ["homogeneous", 3, "right ".repeat(4), "[200 200 200 200] is the point (1, 1, 1)"],
  ["homogeneous", 1, "r", "A·M = [4 2 0 2], so (4/2, 2/2) = (2, 1)"],
  ["transforms", 2, "r", "First to A' (-1, 3), and then to A'' (-5, 3)"],
  ["transforms", 2, "right r", "First to A' (-1, 1), and then to A'' (-1, -1)"],
  ["transforms", 1, "r", "[3 1 1]·M = [8 3 1]"],
  ["transforms", 1, "t r", "M·[3 1 1]ᵀ = [8 3 1]ᵀ"],
  ["transforms", 1, "t", "M = M2·M1"],
  ["transforms", 0, "t n b", "1  0  3"],
  ["transforms", 5, "", "(1, 1, 1) goes to (1.5, 1, 1)"],
  ["transforms", 6, "r", "translate(-2, -1), then scale(1/2)"],
  ["transforms", 7, "r", "[30 80 1]·M = [35 60 1]"],
  // A - eye is (1, -4, -2), and v and n are (0, 4/5, -3/5) and (0, 3/5, 4/5).
  ["transforms", 8, "r", "u, v and n: (1, -2, -4)"],
  ["homogeneous", 1, "t r", "M·A = [4 2 0 2]ᵀ"],
  ["vanishing-points", 4, "t", "perspective row"],
  ["clipping", 0, "", "0101"],
  ["clipping", 2, "right", "A' (7.8, 8) 0000   B (11, 4) 0010"],
  ["clipping", 5, "r", "(4,6.7) (8,10) (12,3) (4,4.6)"],
  ["bresenham", 5, "r", "(10, 18.8), which rounds to (10, 19)"],
  ["bresenham", 6, "right right right r", "so y goes down by 1: (4, 9)"],
  ["rays", 5, "r", "(1/2, 1/4, 1/4). None is negative"],
  ["transforms", 3, "right right right", "A is at (3, 1), where it began"],
  ["clipping", 0, "r", "1010"],
  ["clipping", 1, "right right right r", "although it misses the window"],
  ["clipping", 3, "", "(7.8, 8) to (10, 5.25)"],
  ["clipping", 4, "left ".repeat(5), "at height -1, on the wrong side"],
  ["hidden-lines", 0, "r", "N·V = -1: it is a back face"],
  ["hidden-lines", 2, "r", "6, 7, 8, 9:"],
  ["bresenham", 1, "r", "straight to (11, 19): gap 0.6"],
  ["bresenham", 2, "right right r", "2  -1  straight  (12, 20)"],
  ["bresenham", 4, "left", "1 + 2 + 4 + 64 = 71"],
  ["rays", 1, "", "= (4, 3)"],
  ["rays", 2, "", "behind:"],
  ["rays", 2, "right", "parallel:"],
  ["rays", 2, "right right", "contained:"],
])("%s, page %d, after %j shows %j", (name, page, keys, words) => {
  expect(after(name, page, keys.split(" ")).text).toContain(words);
});

test("moving the box leaves the vanishing points where they are", () => {
  const points = (keys) => after("vanishing-points", 3, keys).text.match(/VP . at dot \(.*?\)/g);
  expect(points([])).toHaveLength(2);
  expect(points(["right", "right", "up"])).toEqual(points([]));
});

test("at w = 0 the point is drawn on the vanishing point", () => {
  expect(after("homogeneous", 2, new Array(9).fill("right")).text).toMatch(/drawn at (\(.*\))\. VP z is at \1/);
});

test("a printed page has the numbers that it has on the screen", () => {
  const [line] = after("vanishing-points", 4, []).text.match(/x vanishes at \(.*?\)/);
  expect(durer("learn vanishing-points --size 80x24").stdout).toContain(line);
});

test("a lesson can be named by its number, and with column vectors its prose has no rows of a matrix", () => {
  expect(durer("learn 5").stdout).toBe(durer("learn clipping").stdout);
  for (const name of ["transforms", "vanishing-points", "homogeneous"])
    expect(durer(`learn ${name} --transpose --answers`).stdout).not.toMatch(/the row |\brows\b|\]·M|M1·M2|last column/);
});

test("the outcode that is asked for is kept back", () => {
  expect(after("clipping", 0, []).text).not.toContain("1010");
});

describe("a clicker", () => {
  const placeAfter = (name, page, keys) => {
    const { state } = after(name, page, keys);
    return [state.page, state.knobs.step, Boolean(state.knobs.revealed)];
  };

  test("reveals, then steps, then turns the page", () => {
    // The line from (9, 18) to (14, 22) has five decisions.
    const places = [1, 2, 9, 10, 11].map((times) => placeAfter("bresenham", 2, new Array(times).fill("pagedown")));
    expect(places).toEqual([
      [2, 0, true],
      [2, 1, false],
      [2, 4, true],
      [2, 5, false],
      [3, undefined, false],
    ]);
  });

  test("goes back the way that it came", () => {
    expect(placeAfter("bresenham", 2, ["space", "space", "pageup"])).toEqual([2, 0, true]);
    expect(placeAfter("bresenham", 2, ["space", "pageup", "pageup"])[0]).toBe(1);
  });

  test.each(Object.keys(LESSONS))("comes to the end of %s, and has shown an answer on each page that asks", (name) => {
    const app = lessonApp(name);
    const answered = new Set();
    let state = app.start(SIZE);
    for (let presses = 0; presses < 100 && state.page !== null; presses++) {
      if (state.knobs.revealed) answered.add(state.page);
      state = app.update(state, { key: "space" });
    }
    expect([state.page, [...answered]]).toEqual([
      null,
      LESSONS[name].pages.flatMap(({ asks }, i) => (asks ? [i] : [])),
    ]);
  });
});

describe("a glide", () => {
  test.each([0, 2, 6])("on page %d of transforms has a grid that holds still", (page) => {
    const rulers = [0, 1, 2, 3].map((times) => {
      const lines = after("transforms", page, new Array(times).fill("right")).text.split("\n");
      return [
        lines.map((line) => /^ *-?\d+(?=[⠀-⣿])/.exec(line)?.[0]),
        lines.find((line) => /^( +-?\d+){5}/.test(line))?.slice(0, 52),
      ];
    });
    expect(rulers[0][1]).toBeDefined();
    for (const each of rulers) expect(each).toEqual(rulers[0]);
  });

  test.each([1, 2, 3])("on page %d of projections starts from the last projection", (page) => {
    const app = lessonApp("projections");
    const from = initialState(SIZE, "projections", page);
    const state = app.update(from, { key: "right" });
    const dotsOf = (frame) => linesOf(frame).map((line) => line.slice(0, 40).replace(/[^⠁-⣿]/g, ""));
    expect(dotsOf(app.view(state, DISPLAY, { from, share: 0 }))).toEqual(dotsOf(app.view(from, DISPLAY)));
    expect(dotsOf(app.view(state, DISPLAY))).not.toEqual(dotsOf(app.view(from, DISPLAY)));
  });

  test.each(Object.keys(LESSONS))("in %s moves the picture, and ends on the still one", (name) => {
    const app = lessonApp(name);
    for (const [i, page] of LESSONS[name].pages.entries()) {
      const from = initialState(SIZE, name, i);
      let hasMoved = false;
      for (const key of page.glides ? ["r", ...page.controls.flatMap(({ keys }) => keys)] : []) {
        const state = app.update(from, { key });
        if (!app.glides(from, state)) continue;
        const [early, last] = [0.3, 1].map((share) => linesOf(app.view(state, DISPLAY, { from, share })));
        expect(last).toEqual(linesOf(app.view(state, DISPLAY)));
        hasMoved ||= String(early) !== String(last);
      }
      expect(hasMoved).toBe(Boolean(page.glides));
    }
  });
});

test.each([
  ["the list", lessonApp(undefined)],
  ["a page", lessonApp("clipping")],
  ["classic", classicApp("one-point")],
])("%s ends in help and quit, which can be clicked", (_, app) => {
  const state = app.start(SIZE);
  const frame = app.view(state, DISPLAY);
  expect(linesOf(frame)[23].trimEnd()).toMatch(/^.{65}\? help {2}q quit$/);
  expect([keysAt(frame, 66, 23), keysAt(frame, 75, 23)]).toEqual([["?"], ["q"]]);
  expect(app.view(app.update(state, { key: "?" }), DISPLAY).panels.at(-1).title).toBe("keys");
});

test("only the keys that will do something are hinted", () => {
  expect(after("clipping", 0, []).text).not.toMatch(/b back|0 reset|column vectors|r hide/);
  expect(after("transforms", 1, ["left", "r"]).text).toMatch(/r hide.*0 reset.*b back.*t column vectors/s);
});
