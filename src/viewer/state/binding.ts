// What the viewer's rows of keys share.

import type { Vec2 } from "../../geometry/vector.js";
import type { Binding } from "../../terminal/app.js";
import type { ViewerState } from "./state.js";

export interface ViewerBinding extends Binding<ViewerState> {
  /** It gives numbers, which must not come from the sample of a file that is still loading. */
  needsWhole?: boolean;
}

/** The headings of the help. */
export const LOOK = "Look";
export const LEARN = "Learn";
export const INSPECT = "Inspect";
export const FILES = "Files and parts";

export const ARROWS = ["left", "down", "up", "right"];
export const SHIFTED_ARROWS = ARROWS.map((arrow) => `S-${arrow}`);
const WAYS: Vec2[] = [
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
];

/** Right and up, for an arrow or one of h j k l, with or without Shift. */
export function wayOf(key: string): Vec2 {
  // H lists the holes, so Y, which is over it on the keyboard, pans to the left.
  const plain = key.replace("Y", "H").replace("S-", "").toLowerCase();
  return WAYS[plain.length === 1 ? "hjkl".indexOf(plain) : ARROWS.indexOf(plain)];
}
