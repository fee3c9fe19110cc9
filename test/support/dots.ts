/** Unicode numbers the dots 1 2 3 down the left, 4 5 6 down the right, then 7 and 8 across the foot. */
const PLACES = [
  [0, 0],
  [0, 1],
  [0, 2],
  [1, 0],
  [1, 1],
  [1, 2],
  [0, 3],
  [1, 3],
];

/** The lit Braille dots of a text, as "x,y". */
export function dotsOf(text) {
  const dots = new Set();
  for (const [row, line] of text.split("\n").entries()) {
    for (const [column, character] of [...line].entries()) {
      const bits = character.charCodeAt(0) - 0x2800;
      if (bits <= 0 || bits >= 256) continue;
      for (const [bit, [x, y]] of PLACES.entries()) {
        if (bits & (1 << bit)) dots.add(`${2 * column + x},${4 * row + y}`);
      }
    }
  }
  return dots;
}

export const dotAt = ([x, y]) => `${Math.round(x)},${Math.round(y)}`;

export function isLitNear(dots, [x, y], reach = 1) {
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) if (dots.has(dotAt([x + dx, y + dy]))) return true;
  }
  return false;
}

export function boundsOf(dots) {
  const points = [...dots].map((dot) => dot.split(",").map(Number));
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

/** [x y z 1]·M and the divide, worked here so that the tests do not lean on the code's own. */
export function onScreen(rows, point) {
  const [x, y, z, w] = [0, 1, 2, 3].map((j) => [...point, 1].reduce((sum, value, i) => sum + value * rows[i][j], 0));
  return [x / w, y / w, z / w];
}
