import type { Options } from "yargs";
import { PROJECTION_NAMES } from "../projection/projections.js";
import { LAYOUTS, NATURAL_DISTANCE, SIDE_NAMES, STYLES } from "../projection/view.js";

export type OptionTable = Record<string, Options>;

/** `nargs` lets a value start with a minus. */
export const valued = (describe: string, more: Options = {}): Options => ({
  describe,
  type: "string",
  nargs: 1,
  ...more,
});
export const flag = (describe: string): Options => ({ describe, type: "boolean" });

function group(name: string, options: OptionTable): OptionTable {
  return Object.fromEntries(Object.entries(options).map(([key, option]) => [key, { ...option, group: name }]));
}

export const VIEW_OPTIONS = group("View options:", {
  projection: valued("Default three-point", { alias: "p", choices: PROJECTION_NAMES }),
  yaw: valued("Degrees that the eye is right of the front"),
  pitch: valued("Degrees that the eye is above it"),
  view: valued("Orthographic, along an axis", { choices: SIDE_NAMES }),
  zoom: valued("Magnification; 1 fits the model"),
  distance: valued(`The eye's distance in model radii; default ${NATURAL_DISTANCE}`),
  pan: valued("RIGHT,UP in frames at zoom 1"),
  fit: valued("YAW,PITCH[,DISTANCE]: fit to that pose, not this one; a yaw of 'all' fits a whole turn"),
  up: valued("Default z for STL, 3MF and STEP, else y", { choices: ["y", "z"] }),
  style: valued("Default outline; dashed for the cube", { choices: STYLES }),
  guides: flag("Vanishing points and construction lines"),
  cut: valued("A cutting plane: x=12.5, or z for the middle"),
  keep: valued("The side of the cut that stays; default the far one", { choices: ["below", "above"] }),
  layout: valued("Default single", { choices: LAYOUTS }),
  matrix: valued("A file of sixteen numbers, used in place of a projection"),
});

export const SCREEN_OPTIONS = group("Screen options:", {
  size: valued("COLUMNSxROWS; default the terminal's, else 80x24"),
  charset: valued("Default by TERM and locale", { choices: ["braille", "ascii"] }),
  color: valued("Default auto, honouring NO_COLOR", { choices: ["auto", "always", "never"] }),
});

export const FILE_OPTIONS = group("Output options:", {
  output: valued("Write a .txt, .svg or .png file", { alias: "o" }),
  pixels: valued("A PNG's WIDTH or WIDTHxHEIGHT"),
});

export const LIVE_OPTIONS = group("Screen options:", { fps: valued("The most frames a second") });
export const JSON_OPTION: OptionTable = { json: flag("Print JSON") };
