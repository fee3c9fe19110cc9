import type { Ink, Picture } from "../drawing/picture.js";

/** On white: a colour, and a line's width as a share of the model's. */
export const PAPER_INKS: Record<Ink, { colour: string; weight: number }> = {
  cursor: { colour: "#b5179e", weight: 1 },
  model: { colour: "#000000", weight: 1 },
  classic: { colour: "#b38600", weight: 1.2 },
  hatch: { colour: "#000000", weight: 0.4 },
  hidden: { colour: "#555555", weight: 0.55 },
  x: { colour: "#c62828", weight: 0.55 },
  y: { colour: "#2e7d32", weight: 0.55 },
  z: { colour: "#1565c0", weight: 0.55 },
  dimension: { colour: "#000000", weight: 0.4 },
  note: { colour: "#000000", weight: 0.45 },
  faint: { colour: "#666666", weight: 0.45 },
};

/** The width of the model's lines, in dots. */
export const LINE_WIDTH = 0.3;
/** A dot of a point cloud or of shading, in dots. */
export const DOT_WIDTH = 0.32;

/** A pen's dashes are counted in Braille dots; paper can show them finer. */
export const paperDash = (dash: readonly number[]): number[] =>
  dash.map((dots, i) => dots * (i % 2 === 0 ? 0.7 : 0.45));

/** Dot 0 covers -0.5 to 0.5, so the page starts half a dot before the frame. */
export const pageOf = ({ frame }: Picture): [number, number, number, number] => [-0.5, -0.5, frame.width, frame.height];
