// Convex polygons in a plane, as flat lists of numbers. Millions of them may be clipped for one answer.

/** x and y of each corner. */
export type Outline = number[];

/** Where a·x + b·y is at most c. An array holds its numbers without boxing each, as an object would. */
export type HalfPlane = [a: number, b: number, c: number];

/** How far the corner that is least outside a half-plane is outside it. With a `sign` of -1, the same for the other half. */
export function leastBeyond(outline: Outline, half: HalfPlane, sign = 1): number {
  let least = Infinity;
  for (let at = 0; at < outline.length; at += 2) least = Math.min(least, sign * beyond(outline, at, half));
  return least;
}

/** How far the corner whose x is at this place is outside a half-plane. */
const beyond = (outline: Outline, at: number, half: HalfPlane): number =>
  half[0] * outline[at] + half[1] * outline[at + 1] - half[2];

/** The part of an outline in a half-plane, or with a `sign` of -1 in the other half. It is the same list if that is all of it. */
export function clipped(outline: Outline, half: HalfPlane, sign = 1): Outline | null {
  let least = Infinity;
  let most = -Infinity;
  for (let at = 0; at < outline.length; at += 2) {
    const height = sign * beyond(outline, at, half);
    least = Math.min(least, height);
    most = Math.max(most, height);
  }
  return most <= 0 ? outline : least >= 0 ? null : cutAcross(outline, half, sign);
}

function cutAcross(outline: Outline, half: HalfPlane, sign: number): Outline {
  const part: Outline = [];
  let fromX = outline[outline.length - 2];
  let fromY = outline[outline.length - 1];
  let before = sign * beyond(outline, outline.length - 2, half);
  for (let at = 0; at < outline.length; at += 2) {
    const toX = outline[at];
    const toY = outline[at + 1];
    const after = sign * beyond(outline, at, half);
    if (before * after < 0) {
      const share = before / (before - after);
      part.push(fromX + share * (toX - fromX), fromY + share * (toY - fromY));
    }
    if (after <= 0) part.push(toX, toY);
    fromX = toX;
    fromY = toY;
    before = after;
  }
  return part;
}

export function areaOfOutline(outline: Outline): number {
  let doubled = 0;
  for (let at = 4; at < outline.length; at += 2)
    doubled +=
      (outline[at - 2] - outline[0]) * (outline[at + 1] - outline[1]) -
      (outline[at - 1] - outline[1]) * (outline[at] - outline[0]);
  return Math.abs(doubled) / 2;
}

export type Bounds = [left: number, right: number, bottom: number, top: number];

export function boundsOf(outline: Outline): Bounds {
  const bounds: Bounds = [Infinity, -Infinity, Infinity, -Infinity];
  for (let at = 0; at < outline.length; at += 2) {
    bounds[0] = Math.min(bounds[0], outline[at]);
    bounds[1] = Math.max(bounds[1], outline[at]);
    bounds[2] = Math.min(bounds[2], outline[at + 1]);
    bounds[3] = Math.max(bounds[3], outline[at + 1]);
  }
  return bounds;
}

export const overlap = (a: Bounds, b: Bounds): boolean => a[0] < b[1] && b[0] < a[1] && a[2] < b[3] && b[2] < a[3];

/** The half-planes that an anticlockwise outline's sides bound. */
export function sidesOf(outline: Outline): HalfPlane[] {
  const sides: HalfPlane[] = [];
  for (let at = 0; at < outline.length; at += 2) {
    const next = (at + 2) % outline.length;
    const side: HalfPlane = [outline[next + 1] - outline[at + 1], outline[at] - outline[next], 0];
    // A very short side has no sure direction, so it goes through whichever corner is outermost.
    side[2] = -leastBeyond(outline, side, -1);
    sides.push(side);
  }
  return sides;
}
