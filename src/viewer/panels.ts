import type { Size } from "../drawing/picture.js";
import type { Matrix } from "../geometry/matrix.js";
import { clamp, type Vec3 } from "../geometry/vector.js";
import { type Line, spansOf, textOf } from "../output/cells.js";
import { journeyLines, matrixLines, vanishingLines } from "../reports/matrix.js";
import type { Binding, Panel } from "../terminal/app.js";
import { padded, printable, shortened, widthOf, wrapped } from "../text/text.js";

/** A rectangle of cells. */
export interface Area extends Size {
  column: number;
  row: number;
}

/** A panel in the middle of an area, as large as its lines, showing them from `first` where they do not all fit. */
export function centredPanel(area: Area, title: string, lines: Line[], first = 0): Panel {
  const rows = Math.min(area.rows, lines.length + 2);
  const start = clamp(first, 0, Math.max(0, lines.length - rows + 2));
  const heading = `${title}${start > 0 ? " ↑" : ""}${start + rows - 2 < lines.length ? " ↓" : ""}`;
  const widest = lines.reduce((most, line) => Math.max(most, widthOf(textOf(line))), widthOf(title) + 6);
  const columns = Math.min(area.columns, widest + 4);
  return {
    column: area.column + ((area.columns - columns) >> 1),
    row: area.row + ((area.rows - rows) >> 1),
    columns,
    rows,
    title: heading,
    lines: lines.slice(start, start + rows - 2).map((line) => [" ", ...spansOf(line)]),
  };
}

/** A list with one row chosen, and kept in sight. */
export function listPanel(area: Area, title: string, items: string[], chosen: number): Panel {
  const texts = items.map((item) => shortened(printable(item), area.columns - 6));
  const width = texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
  const lines = texts.map((text, i): Line => (i === chosen ? [[`> ${padded(text, width)}`, "reverse"]] : `  ${text}`));
  return centredPanel(area, title, lines, chosen - ((area.rows - 2) >> 1));
}

/** The rows of a key table that have help, in two columns where there is room. */
export function helpLines(bindings: readonly Pick<Binding<never>, "help">[], columns: number): Line[] {
  const entries = bindings.flatMap(({ help }) => (help ? [help] : []));
  const [keysWidth, effectWidth] = [0, 1].map((part) => Math.max(...entries.map((entry) => widthOf(entry[part]))));
  const room = columns - 5 - keysWidth;
  const lines = entries.flatMap(([keys, effect]) =>
    wrapped(effect, room).map(
      (part, i) =>
        [[padded(i === 0 ? keys : "", keysWidth + 1), "bold"], padded(part, Math.min(room, effectWidth))] as const,
    ),
  );
  if (lines.length < 12 || 2 * (keysWidth + 1 + effectWidth) + 6 > columns) return lines;
  const half = Math.ceil(lines.length / 2);
  return lines.slice(0, half).map((line, i) => [...line, "  ", ...(lines[half + i] ?? [])]);
}

export interface MatrixPanelState {
  vertex: number;
  transposed: boolean;
}

const digitsFor = (columns: number): number => (columns >= 120 ? 11 : 8);
const panelWidth = (columns: number): number => 4 * (digitsFor(columns) + 1) + 4;
const NARROWEST_PICTURE = 16;

/** What is left of an area beside the matrix panel. On a narrow screen the panel lies over the picture instead. */
export function besideMatrix(area: Area): Area {
  const columns = area.columns - panelWidth(area.columns);
  return columns >= NARROWEST_PICTURE ? { ...area, columns } : area;
}

export interface Followed {
  point: Vec3;
  count: number;
  toWhole?(value: number): number;
}

export function matrixPanel(
  area: Area,
  matrix: Matrix,
  { vertex, transposed }: MatrixPanelState,
  followed: Followed,
): Panel {
  const style = { transposed, digits: digitsFor(area.columns) };
  const [grid, journey] = [matrixLines(matrix, style), journeyLines(matrix, followed.point, style, followed.toWhole)];
  const heading: Line = [[`vertex ${vertex + 1} of ${followed.count}`, "bold"]];
  const forms = [
    [...grid, "", heading, ...journey, "", ...vanishingLines(matrix)],
    [...grid, heading, ...journey],
    [
      ...grid.slice(0, -1),
      journey[0],
      textOf(journey[2]).replace("  =", transposed ? "M·v" : "v·M"),
      journey[journey.length - 1],
    ],
  ];
  const lines = forms.find((form) => form.length + 2 <= area.rows) ?? forms[2];
  const columns = Math.min(area.columns, panelWidth(area.columns));
  const rows = Math.min(area.rows, lines.length + 2);
  return {
    column: area.column + area.columns - columns,
    row: area.row,
    columns,
    rows,
    title: transposed ? "M, for columns" : "M, for rows",
    lines,
  };
}

/** The keys of the matrix panel, for any screen that has one. */
export function matrixBindings<State extends { matrixPanel: MatrixPanelState | null }>(): Binding<State>[] {
  const change = (state: State, update: (panel: MatrixPanelState) => Partial<MatrixPanelState>): State =>
    state.matrixPanel ? { ...state, matrixPanel: { ...state.matrixPanel, ...update(state.matrixPanel) } } : state;
  return [
    {
      keys: ["m"],
      act: (state) => ({ ...state, matrixPanel: state.matrixPanel ? null : { vertex: 0, transposed: false } }),
      help: ["m", "matrix panel"],
    },
    {
      keys: ["v", "V", "t"],
      act: (state, key) =>
        change(state, ({ vertex, transposed }) =>
          key === "t" ? { transposed: !transposed } : { vertex: vertex + (key === "v" ? 1 : -1) },
        ),
      help: ["v V, t", "its vertex; transpose it"],
    },
  ];
}

export const MATRIX_HINTS = [
  ["v", "next vertex"],
  ["t", "transpose"],
  ["m", "close"],
] as const;
