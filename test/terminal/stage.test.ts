import { expect, onTestFinished, test, vi } from "vitest";
import { Stage } from "../../src/terminal/stage.js";

/** Whether each frame of a held key is in colour, at 16 KB/s. The first plain one also wipes the colours. */
function framesInColour({ coloured, wiping, plain, msToFrame = 0 }) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const shown = [];
  const screen = {
    isBusy: false,
    canShow: () => true,
    show: (isColoured) => shown.push(isColoured),
    paint: () => "x".repeat(shown.at(-1) ? coloured : shown.at(-2) ? wiping : plain),
  };
  const pacer = { request() {}, msFor: (bytes) => bytes / 16 };
  const options = { abilities: { charset: "braille", color: true }, graphics: "off" };
  const stage = new Stage(screen, () => pacer, options);
  for (let key = 0; key < 6; key++) {
    stage.refresh(true);
    vi.advanceTimersByTime(msToFrame);
    stage.slice(({ medium }) => medium.fullest !== "outline", Infinity);
  }
  return shown;
}

test("a model moves in plain dots on a slow line, however much it costs to wipe its colours", () => {
  expect(framesInColour({ coloured: 10_000, wiping: 7000, plain: 4000 }).slice(1)).toEqual(Array(5).fill(false));
});

test("it keeps its colours where plain dots save little", () => {
  expect(framesInColour({ coloured: 10_000, wiping: 9000, plain: 8000 }).at(-1)).toBe(true);
});

test("its colours do not come back for a frame that follows the key's release", () => {
  const frames = framesInColour({ coloured: 10_000, wiping: 9000, plain: 8000, msToFrame: 100 });
  expect(frames.slice(1)).toEqual(Array(5).fill(false));
});
