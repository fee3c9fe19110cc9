import { centreOf } from "../geometry/box.js";
import { AXES, AXIS_NAMES, length } from "../geometry/vector.js";
import { gradientsAt } from "../projection/sight.js";
import type { Picture } from "./picture.js";
import type { Scene } from "./scene.js";

const ARM = 7;
const LABEL_GAP = 3.5;

/** The file's three axes, as they run at the model's centre, in the bottom left corner. */
export function drawTriad(picture: Picture, { model, main, frame }: Scene): void {
  const [ofX, ofY] = gradientsAt(main.matrix, centreOf(model.box));
  const longest = Math.max(...AXES.map((axis) => length([ofX[axis], ofY[axis], 0])));
  const reach = ARM + LABEL_GAP + 1.5;
  const origin = [frame.x + reach, frame.y + frame.height - reach];
  for (const axis of AXES) {
    const [x, y] = [ofX[axis] / longest, ofY[axis] / longest];
    const share = Math.hypot(x, y);
    if (share < 0.2) continue;
    const at = (dots: number): number[] => [origin[0] + (dots * x) / share, origin[1] + (dots * y) / share];
    const ink = AXIS_NAMES[axis];
    picture.line({ ink, yields: true }, [origin, at(ARM * share)]);
    picture.label(ink, at(ARM * share + LABEL_GAP), { ink, align: "centre" });
  }
}
