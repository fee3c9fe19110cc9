import { bresenhamLesson } from "./bresenham.js";
import { homogeneous } from "./homogeneous.js";
import { projections } from "./projections.js";
import { rays } from "./rays.js";
import { vanishingPointsLesson } from "./vanishing-points.js";

export const LESSONS = {
  projections,
  "vanishing-points": vanishingPointsLesson,
  homogeneous,
  bresenham: bresenhamLesson,
  rays,
};
export type LessonName = keyof typeof LESSONS;
export const LESSON_NAMES = Object.keys(LESSONS) as LessonName[];
