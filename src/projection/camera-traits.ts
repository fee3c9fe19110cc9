import { type Pose, PROJECTIONS, type ProjectionName } from "./projections.js";
import type { Stated } from "./stated.js";

/** What the rest of durer may ask of a camera, whether it is a named projection or one that the user stated. */
export interface CameraTraits {
  opening: Pose;
  /** In degrees, for a projection that fails nearer to the poles. */
  maxPitch?: number;
  /** Parallel lines may meet in its picture, which therefore has no single scale. */
  mayConverge: boolean;
  /** It has an eye whose distance the user can change. */
  hasDistance: boolean;
  /** durer chooses what it looks at, such as the model without its floor, or what a cut keeps. */
  isAimed: boolean;
  /** Its picture is scaled to fill the frame. A field of view is not. */
  isFitted: boolean;
}

export function traitsOf({ projection, stated }: { projection: ProjectionName; stated: Stated | null }): CameraTraits {
  if (stated)
    return {
      opening: { yaw: 0, pitch: 0 },
      mayConverge: true,
      hasDistance: false,
      isAimed: false,
      isFitted: !stated.sight,
    };
  const { opening, maxPitch, perspective = false } = PROJECTIONS[projection];
  return { opening, maxPitch, mayConverge: perspective, hasDistance: perspective, isAimed: true, isFitted: true };
}
