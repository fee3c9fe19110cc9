import {
  FILE_OPTIONS,
  FOLDER_OPTION,
  flag,
  JSON_OPTION,
  LIVE_OPTIONS,
  MODEL_OPTIONS,
  type OptionTable,
  PICTURE_OPTIONS,
  PRINTER_OPTIONS,
  RENDER_OPTIONS,
  SCREEN_OPTIONS,
  STATED_OPTIONS,
  TEXT_OPTIONS,
  valued,
} from "./options/tables.js";
import type { Values } from "./options/values.js";

export const JOBS = ["Look", "Inspect", "Learn"] as const;

export interface Command {
  name: string;
  job: (typeof JOBS)[number];
  takes: string;
  summary: string;
  options: OptionTable;
  examples: [arguments: string, effect: string][];
  /** A command's code loads only when it runs. */
  load(): Promise<{ run(values: Values): void | Promise<void> }>;
}

export const VIEWER: Command = {
  name: "",
  job: "Look",
  takes: "[MODEL...]",
  summary: "Open the viewer, where ? lists the keys",
  options: {
    ...FOLDER_OPTION,
    ...PICTURE_OPTIONS,
    ...STATED_OPTIONS,
    ...PRINTER_OPTIONS,
    ...SCREEN_OPTIONS,
    ...LIVE_OPTIONS,
  },
  examples: [
    ["", "Turn a cube through five projections"],
    ["part.stl", "View a model, reloading when it is saved"],
    ["render prints/", "A contact sheet of a folder"],
    ["info part.3mf", "How big is it?"],
    ["learn", "Eight short lessons"],
  ],
  load: () => import("./commands/viewer.js"),
};

export const COMMANDS: Command[] = [
  {
    name: "render",
    job: "Look",
    takes: "MODEL...",
    summary: "Print a picture, or a contact sheet of several",
    options: {
      ...FOLDER_OPTION,
      ...PICTURE_OPTIONS,
      ...STATED_OPTIONS,
      ...SCREEN_OPTIONS,
      ...FILE_OPTIONS,
      ...RENDER_OPTIONS,
    },
    examples: [
      ["render house -p two-point --guides", "Show the vanishing points"],
      ["render -r prints/ -o thumbs/ --caption", "A PNG for each model in a tree"],
      ["render part.stl --cut z", "Cut it through the middle"],
      ["render part.step --layout third-angle -o part.svg", "Three views with dimensions"],
    ],
    load: () => import("./commands/render.js"),
  },
  {
    name: "info",
    job: "Look",
    takes: "MODEL...",
    summary: "Size, counts, area, volume, and whether it is watertight",
    options: { ...FOLDER_OPTION, ...JSON_OPTION, ...MODEL_OPTIONS, ...TEXT_OPTIONS },
    examples: [["info prints/", "A table of a folder's models"]],
    load: () => import("./commands/info.js"),
  },
  {
    name: "parts",
    job: "Look",
    takes: "MODEL",
    summary: "Each part's name, count, size and volume",
    options: { ...JSON_OPTION, ...MODEL_OPTIONS, ...TEXT_OPTIONS },
    examples: [["parts part.step --part 'bolt*'", "Only the bolts"]],
    load: () => import("./commands/parts.js"),
  },
  {
    name: "check",
    job: "Inspect",
    takes: "MODEL...",
    summary: "Will it print? What is wrong, and where",
    options: {
      ...FOLDER_OPTION,
      ...JSON_OPTION,
      ...PRINTER_OPTIONS,
      ...PICTURE_OPTIONS,
      ...SCREEN_OPTIONS,
      ...FILE_OPTIONS,
    },
    examples: [
      ["check part.stl --bed 250x210x220 --min-wall 0.8", "One part, for one printer"],
      ["check prints/", "A table; the status is 3 if any fails"],
    ],
    load: () => import("./commands/check.js"),
  },
  {
    name: "holes",
    job: "Inspect",
    takes: "MODEL",
    summary: "Each hole's diameter, place and depth",
    options: { ...JSON_OPTION, ...PICTURE_OPTIONS, ...SCREEN_OPTIONS, ...FILE_OPTIONS },
    examples: [["holes bracket", "The built-in bracket's two"]],
    load: () => import("./commands/holes.js"),
  },
  {
    name: "diff",
    job: "Inspect",
    takes: "OLD NEW",
    summary: "What was added and removed between two versions",
    options: {
      tolerance: valued("The least distance that is a change; default what the files' digits can show"),
      ...FOLDER_OPTION,
      "as-placed": flag("Do not align them first"),
      "exit-code": flag("End with status 3 if they differ"),
      git: flag("Take the arguments that git gives an external diff driver"),
      ...JSON_OPTION,
      ...PICTURE_OPTIONS,
      ...SCREEN_OPTIONS,
      ...LIVE_OPTIONS,
      ...FILE_OPTIONS,
    },
    examples: [
      ["diff v1.stl v2.step", "Across formats, even if it was moved"],
      ["diff step/ stl/", "Which STLs no longer match their STEP files"],
      ["diff gearbox.step lid.stl --part lid", "One part of an assembly"],
    ],
    load: () => import("./commands/diff.js"),
  },
  {
    name: "learn",
    job: "Learn",
    takes: "[LESSON]",
    summary: "Eight lessons, from a model to its dots",
    options: {
      page: valued("Open at this page, or print only it"),
      answers: flag("Show the answers"),
      ...SCREEN_OPTIONS,
      ...LIVE_OPTIONS,
      ...FILE_OPTIONS,
    },
    examples: [
      ["learn vanishing-points", "Why one, two or three?"],
      ["learn clipping --page 3 -o handout.svg", "A page to hand out"],
    ],
    load: () => import("./commands/learn.js"),
  },
  {
    name: "project",
    job: "Learn",
    takes: "[MODEL]",
    summary: "A projection's matrix, and where points go",
    options: {
      ...JSON_OPTION,
      point: valued("X,Y,Z or X,Y,Z,W, in place of the first 64 vertices; repeatable"),
      transpose: flag("Print the matrix for column vectors"),
      ...STATED_OPTIONS,
      ...PICTURE_OPTIONS,
      ...SCREEN_OPTIONS,
    },
    examples: [
      ["project --eye 0,0,10 --plane 0,0,1,0 --point 1,1,1", "A problem in its own numbers"],
      ["project cube -p one-point --point 200,200,0", "Follow one corner to its dot"],
    ],
    load: () => import("./commands/project.js"),
  },
  {
    name: "transform",
    job: "Learn",
    takes: "STEPS [MODEL]",
    summary: "Translate, scale, rotate, shear and reflect, step by step",
    options: {
      point: valued("X,Y or X,Y,Z; repeatable"),
      transpose: flag("Print the matrices for column vectors"),
      ...JSON_OPTION,
      ...MODEL_OPTIONS,
      ...SCREEN_OPTIONS,
      ...FILE_OPTIONS,
    },
    examples: [
      ["transform 'rotate(45) about(-1,-1)' --point 0,0", "A turn about a point"],
      ["transform 'scale(2,1) shear-x(1/2) translate(3,0)'", "Steps apply from left to right"],
      ["transform 'rotate-x(90) reflect(1,0,0,2)' house", "In space"],
    ],
    load: () => import("./commands/transform.js"),
  },
  {
    name: "clip",
    job: "Learn",
    takes: "--from X,Y --to X,Y --window XMIN,YMIN,XMAX,YMAX",
    summary: "Clip a line, by outcodes and by Liang and Barsky's table",
    options: {
      from: valued("X,Y"),
      to: valued("X,Y"),
      window: valued("XMIN,YMIN,XMAX,YMAX"),
      ...JSON_OPTION,
      ...SCREEN_OPTIONS,
      ...FILE_OPTIONS,
    },
    examples: [["clip --from 7,9 --to 11,4 --window 4,4,10,8", "Both ends are cut"]],
    load: () => import("./commands/clip.js"),
  },
  {
    name: "ray",
    job: "Learn",
    takes: "[MODEL] --origin P (--direction D | --through Q)",
    summary: "A ray against planes, boxes, spheres and a model",
    options: {
      origin: valued("X,Y,Z or X,Y"),
      direction: valued("X,Y,Z or X,Y"),
      through: valued("A point that the ray reaches at t = 1"),
      plane: valued("A,B,C,E of Ax + By + Cz + E = 0, or A,B,E; repeatable"),
      box: valued("Two opposite corners: six numbers, or four; repeatable"),
      sphere: valued("X,Y,Z,R or X,Y,R; repeatable"),
      at: valued("Give the point at this t"),
      segment: flag("End the ray at t = 1"),
      ...JSON_OPTION,
      ...MODEL_OPTIONS,
      ...SCREEN_OPTIONS,
      ...FILE_OPTIONS,
    },
    examples: [
      ["ray --origin 0,0,0 --direction 1,1,1 --plane 1,1,1,-10", "Meet a plane"],
      ["ray --origin 2,2 --through 5,6 --box 3,4,6,8", "Enter a rectangle"],
    ],
    load: () => import("./commands/ray.js"),
  },
  {
    name: "line",
    job: "Learn",
    takes: "--from X,Y --to X,Y",
    summary: "Bresenham's steps, as a table and a picture",
    options: {
      from: valued("X,Y in whole dots"),
      to: valued("X,Y in whole dots"),
      ...JSON_OPTION,
      ...SCREEN_OPTIONS,
      ...FILE_OPTIONS,
    },
    examples: [["line --from 9,18 --to 14,22", "Five steps"]],
    load: () => import("./commands/line.js"),
  },
  {
    name: "classic",
    job: "Learn",
    takes: "[one-point|two-point|three-point|oblique-30|oblique-45]",
    summary: "The classic graphics.h program's five pictures",
    options: { ...JSON_OPTION, ...SCREEN_OPTIONS, ...LIVE_OPTIONS, ...FILE_OPTIONS },
    examples: [["classic three-point --json", "Its matrix and corners"]],
    load: () => import("./commands/classic.js"),
  },
];
