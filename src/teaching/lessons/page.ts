import type { Line } from "../../base/text/line.js";
import type { Figure } from "../../drawing/figure/figure.js";
import type { Picture } from "../../drawing/picture.js";
import { drawScene, type Scene, sceneOf } from "../../drawing/scene.js";
import type { Rect } from "../../geometry/rect.js";
import { makeView, type ViewOptions } from "../../projection/view.js";

/** The numbers that a page's keys change. */
export type Knobs = Record<string, number>;

export interface Control {
  knob: string;
  /** The keys that lower and raise it. */
  keys: readonly [string, string];
  /** What the hint says. Neighbouring controls with the same words share a hint. */
  does: string;
  step: number;
  /** Its limits, which may depend on the other knobs. */
  range: readonly [number, number] | ((knobs: Knobs) => readonly [number, number]);
  /** Goes round from one limit to the other. */
  wraps?: boolean;
  /** Space goes through its values. Only the first such control of a page counts. */
  isStep?: boolean;
}

/** What a page writes with its picture. Every number in it comes from the drawing. */
export interface Notes {
  caption?: Line[];
  side?: Line[];
  /** Goes under the caption, with its answer kept back until the knob `revealed` is 1. */
  question?: [ask: string, answer: string];
}

export interface Page {
  title: string;
  /** It may depend on whether vectors are columns. */
  text: string | ((columns: boolean) => string);
  start: Knobs;
  controls: Control[];
  /**
   * The knobs that pass through fractions on the way to a new value, so that the picture glides. If `played` is among
   * them, it runs from 0 to 1 whenever a knob that is not among them changes. `lastChoice` is then what `choice` was.
   */
  glides?: string[];
  /** Room kept for the notes. */
  captionRows?: number;
  sideColumns?: number;
  asks?: boolean;
  draw(picture: Picture, frame: Rect, knobs: Knobs, columns: boolean): Notes;
}

export interface Lesson {
  summary: string;
  pages: Page[];
}

export const ACROSS = ["left", "right"] as const;
export const UPRIGHT = ["down", "up"] as const;

/** Left, right, up and down. */
export const ARROWS = [...ACROSS, "up", "down"];
export const LETTERS = [..."adws"];

export const TURNING: Control[] = [
  { knob: "yaw", keys: ACROSS, does: "turn", step: 5, range: [-175, 180], wraps: true },
  { knob: "pitch", keys: UPRIGHT, does: "turn", step: 5, range: [-90, 90] },
];

/** Left and right step through a list. */
export function choosing(knob: string, list: readonly unknown[], does: string): Control {
  return { knob, keys: ACROSS, does, step: 1, range: [0, list.length - 1], wraps: true, isStep: true };
}

/** Draws a model as the viewer would. */
export function show(picture: Picture, frame: Rect, figure: Figure, options: ViewOptions): Scene {
  const scene = sceneOf(figure, makeView(options), frame);
  drawScene(picture, scene);
  return scene;
}
