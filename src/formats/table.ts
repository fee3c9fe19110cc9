// Every format that durer reads. Recognition, folder listings, the default up axis and the help all follow this table.

import type { Format, Origin } from "../model/model.js";
import { isColmapPoints, readColmapPoints } from "./clouds/colmap.js";
import { holdsModel } from "./clouds/numpy-header.js";
import { sweepLayoutOf } from "./clouds/sweep-layout.js";
import { holdsPoints } from "./columns/heading.js";
import { extensionOf, foreignByName } from "./foreign.js";
import { type Head, isNpz, isZip } from "./head.js";
import { type Content, type ReadContext, type Reader, type Reading, viewOf } from "./reader.js";
import { readBinaryStl } from "./stl.js";

export type FileFormat = Exclude<Format, "built-in">;

/** Ways to know a format by the start of a file, from the surest to the least sure. */
export interface Signs {
  /** Bytes that no other kind of file has. */
  signature?(head: Head): boolean;
  /** How its files begin, though a format that durer does not read may begin alike. */
  opening?(head: Head): boolean;
  /** A line or a record of its own syntax, anywhere in the head. */
  statement?(head: Head): boolean;
  /** The last resort. `named` is the format that the file's name suggests, if any. */
  guess?(head: Head, named: FileFormat | undefined): boolean;
}

interface FormatRow extends Signs {
  title: string;
  extensions: string[];
  /** The axis that its files usually have upwards. */
  up: Origin["up"];
  /** For endings that other things have too: whether a folder's file is one of ours. */
  isListed?(head: Head, content: Content): boolean;
  read(content: Content, head: Head, context: ReadContext): Reading | Promise<Reading>;
}

const BINARY_PLY = /^[ \t]*format[ \t]+binary/im;
const BINARY_OFF = /^[STCN4]*OFF[ \t]+BINARY/i;
/** Three rows of numbers, with or without a row of titles. */
const ROWS_OF_NUMBERS = /^(.*[\r\n]+)?(([-+.\de]+[ \t,;]+){2,}[-+.\de]+[ \t]*[\r\n]+){3}/i;

/** For a reader that needs the whole file in memory. The rarer ones load when their format comes. */
const whole =
  (load: (head: Head) => Reader | Promise<Reader>): FormatRow["read"] =>
  async (content, head, context) =>
    (await load(head))(content.read(0, content.size), context);

export const FORMATS: Record<FileFormat, FormatRow> = {
  stl: {
    title: "STL",
    extensions: ["stl"],
    up: "z",
    // A binary STL's header is free text and may start like anything, so its size is its signature.
    signature: (head) => !head.isText && stlCountOf(head) === stlRecordsIn(head),
    opening: ({ isText, body }) => isText && /^(solid|facet\s)/i.test(body),
    guess: (head, named) => !head.isText && (named === "stl" || isNearlyStlSize(head) || /^solid/i.test(head.text)),
    read: async (content, { isText }, context) =>
      (isText ? (await import("./text-stl.js")).readTextStl : readBinaryStl)(content, context),
  },
  obj: {
    title: "OBJ",
    extensions: ["obj"],
    up: "y",
    statement: ({ isText, body }) => isText && /^[ \t]*v[nt]?[ \t]+[-+.\d\\]/im.test(body),
    guess: ({ isText }, named) => isText && named === "obj",
    read: whole(async () => (await import("./obj/read.js")).readObj),
  },
  ply: {
    title: "PLY",
    extensions: ["ply"],
    up: "y",
    signature: ({ text }) => /^ply\s/i.test(text),
    read: whole(
      async ({ text }) => (await import("./ply/read.js"))[BINARY_PLY.test(text) ? "readBinaryPly" : "readTextPly"],
    ),
  },
  off: {
    title: "OFF",
    extensions: ["off"],
    up: "y",
    opening: ({ isText, body }) => BINARY_OFF.test(body) || (isText && /^[STCN4]*OFF(\s|\d|$)/i.test(body)),
    guess: ({ isText }, named) => isText && named === "off",
    read: whole(
      async ({ body }) => (await import("./off.js"))[BINARY_OFF.test(body) ? "readBinaryOff" : "readTextOff"],
    ),
  },
  pcd: {
    title: "PCD",
    extensions: ["pcd"],
    up: "z",
    signature: ({ body }) => /^(VERSION[ \t].*\s+)?(FIELDS|COLUMNS)[ \t].*\s+SIZE[ \t]/i.test(body),
    read: async (content, head, context) => (await import("./clouds/pcd.js")).readPcd(content, head, context),
  },
  las: {
    title: "LAS, LAZ",
    extensions: ["las", "laz"],
    up: "z",
    signature: ({ latin1 }) => latin1.startsWith("LASF"),
    read: async (content, _, context) => (await import("./clouds/las.js")).readLas(content, context),
  },
  npy: {
    title: "NumPy",
    extensions: ["npy", "npz"],
    up: "z",
    signature: ({ latin1, bytes }) => latin1.startsWith("\x93NUMPY") || isNpz(bytes),
    isListed: (_, content) => holdsModel(content),
    read: async (content, { bytes }, context) =>
      isZip(bytes)
        ? (await import("./clouds/numpy-archive.js")).readNpz(content, context)
        : (await import("./clouds/numpy.js")).readNpy(content, context),
  },
  bin: {
    title: "KITTI, COLMAP",
    extensions: ["bin"],
    up: "z",
    statement: isColmapPoints,
    guess: ({ isText }, named) => !isText && named === "bin",
    isListed: (head, content) => isColmapPoints(head) || "columns" in sweepLayoutOf(content, head.name),
    read: async (content, head, context) =>
      isColmapPoints(head)
        ? readColmapPoints(content.read(0, content.size), context)
        : (await import("./clouds/sweep.js")).readSweep(content, context),
  },
  vtk: {
    title: "VTK",
    extensions: [
      "vtk",
      "vtu",
      "vtp",
      "vts",
      "vtr",
      "vti",
      "pvtu",
      "pvtp",
      "pvts",
      "pvtr",
      "pvti",
      "vtm",
      "vtpc",
      "vtpd",
      "vthb",
    ],
    up: "z",
    signature: ({ text }) => /^#\s*vtk DataFile|^(<\?xml[^>]*>\s*)?(<!--[\s\S]*?-->\s*)*<VTKFile/i.test(text),
    read: whole(async ({ text }) =>
      text.startsWith("<")
        ? (await import("./vtk/blocks.js")).readVtkXml
        : (await import("./vtk/legacy.js")).readLegacyVtk,
    ),
  },
  msh: {
    title: "Gmsh",
    extensions: ["msh"],
    up: "z",
    signature: ({ text }) => /^\$(MeshFormat|Comments|NOD)\b/.test(text),
    read: whole(async () => (await import("./gmsh/read.js")).readGmsh),
  },
  xyz: {
    title: "text columns",
    extensions: ["xyz", "xyzn", "xyzrgb", "pts", "ptx", "asc", "csv", "tsv", "txt"],
    up: "z",
    guess: ({ isText, body }, named) =>
      isText && (named ? named === "xyz" : ROWS_OF_NUMBERS.test(`${body.slice(0, 2048)}\n`)),
    isListed: (head) => head.isText && holdsPoints(head.text),
    read: whole(async () => (await import("./columns/read.js")).readColumns),
  },
  gltf: {
    title: "glTF, GLB",
    extensions: ["gltf", "glb"],
    up: "y",
    signature: ({ latin1 }) => latin1.startsWith("glTF"),
    opening: ({ isText, body }) => isText && body.startsWith("{"),
    read: whole(async () => (await import("./gltf/read.js")).readGltf),
  },
  "3mf": {
    title: "3MF",
    extensions: ["3mf"],
    up: "z",
    opening: ({ bytes, name }) => isZip(bytes) && !foreignByName(name),
    read: whole(async () => (await import("./3mf/read.js")).read3mf),
  },
  step: {
    title: "STEP",
    extensions: ["step", "stp", "stpz"],
    up: "z",
    opening: ({ isText, body }) => isText && /^(\/\*[\s\S]*?\*\/\s*)?ISO-10303-21/i.test(body),
    read: whole(async () => (await import("./step/read.js")).readStep),
  },
  iges: {
    title: "IGES",
    extensions: ["igs", "iges"],
    up: "z",
    signature: ({ isText, latin1 }) => isText && /^.{72}S *\d+\s/.test(latin1.replace(/^\xef\xbb\xbf/, "")),
    read: whole(async () => (await import("./iges/read.js")).readIges),
  },
};

export const FILE_FORMATS = Object.keys(FORMATS) as FileFormat[];

/** The formats' titles as a list in a sentence. */
export function formatList(conjunction: "and" | "or" = "and"): string {
  const titles = Object.values(FORMATS).map(({ title }) => title);
  return `${titles.slice(0, -1).join(", ")} ${conjunction} ${titles.at(-1)}`;
}

export const formatByName = (name: string): FileFormat | undefined =>
  FILE_FORMATS.find((format) => FORMATS[format].extensions.includes(extensionOf(name)));

/** A binary STL is an 80-byte header, a count, and a record of 50 bytes for each triangle. */
const stlRecordsIn = ({ size }: Head): number => (size - 84) / 50;
const stlCountOf = ({ bytes }: Head): number => (bytes.length >= 84 ? viewOf(bytes).getUint32(80, true) : -1);

/** Some programs leave the count at zero, or add a few bytes at the end. */
function isNearlyStlSize(head: Head): boolean {
  const count = stlCountOf(head);
  const records = stlRecordsIn(head);
  return count === 0 ? Number.isInteger(records) : count > 0 && Math.abs(records - count) < 2;
}
