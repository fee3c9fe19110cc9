// The least and greatest values of a field, and the scale that it is coloured on.

import type { Vec2 } from "../../geometry/vector.js";
import { onceFor } from "../../memo.js";
import type { Field } from "../../mesh/attributes.js";
import type { CellMesh } from "../../mesh/cells/cell-mesh.js";
import { inUseIn } from "../../mesh/cells/cell-mesh.js";
import { fieldAttributesOf, isNamedLikeLabels, isSameField, scalarAt } from "../../mesh/fields.js";
import type { Numbers } from "../../mesh/lists.js";
import { spreadOver } from "../../mesh/lists.js";
import type { Mesh } from "../../mesh/mesh.js";
import type { Arrangement } from "../parts/arrangement.js";
import { savedShapeOf } from "../parts/assembly.js";
import type { Surface } from "../surface.js";
import { isMostlyPoints } from "../surface.js";
import type { Quantity } from "./names.js";
import { fieldsOfParts } from "./names.js";
import { samplerOf } from "./values.js";

/** The numbers of a field in one array. */
interface Series {
  values: Numbers;
  size: number;
  /** 1 for each item that counts, where some do not. */
  inUse?: Uint8Array | null;
}

/** A field's numbers on a mesh, and inside its volumes. */
function seriesOf(field: Field, mesh: Mesh, volumes: readonly CellMesh[]): Series[] {
  const inside = volumes.flatMap((cells) =>
    cells.fields
      .filter((each) => isSameField(each, field))
      .map(({ values, on }) => ({ values, size: field.components, inUse: inUseIn(cells)[on] })),
  );
  return [...fieldAttributesOf(mesh).filter((each) => isSameField(each.field, field)), ...inside];
}

/** Of the finite values. It is empty, from Infinity to -Infinity, where there are none. */
function rangeOver(all: Series[], component: number | null): Vec2 {
  let [min, max] = [Infinity, -Infinity];
  for (const { values, size, inUse } of all) {
    for (let item = 0; size * item < values.length; item++) {
      const value = scalarAt(values, size, item, component);
      if (!Number.isFinite(value) || (inUse && !inUse[item])) continue;
      if (value < min) min = value;
      if (value > max) max = value;
    }
  }
  return [min, max];
}

/** What `info --json` gives for a field. A vector's `min` and `max` are those of its length. */
export interface FieldFacts extends Omit<Field, "classNames"> {
  min: number | null;
  max: number | null;
}

export function fieldFactsOf({ parts }: Arrangement): FieldFacts[] {
  const solids = new Map(parts.map((part) => [part.body ? savedShapeOf(part).solid : part.solid, part.cells]));
  return fieldsOfParts(parts).map((field) => {
    const [min, max] = rangeOver(
      [...solids].flatMap(([solid, cells]) => seriesOf(field, solid, cells ? [cells] : [])),
      null,
    );
    return {
      name: field.name,
      on: field.on,
      components: field.components,
      min: min <= max ? min : null,
      max: min <= max ? max : null,
    };
  });
}

/** The ends of a scale of colours, or the values of a field of labels in order. */
export type Scale = { range: Vec2 } | { labels: number[] };

/** A cloud's scale leaves out this share of its points at each end, or a few birds and echoes would take most of it. */
const CLOUD_TAIL = 0.02;
/** These many points place a percentile to within a tenth of a percent. */
const PERCENTILE_SAMPLES = 30_000;
/** Whole numbers are labels if the field's name says so and it has up to the first of these, or else up to the second. */
const [MOST_NAMED_LABELS, MOST_OTHER_LABELS] = [500, 8];

/** A mesh's scale is the whole range, since its peak is what people look for. */
export const scaleOf = onceFor((surface: Surface, quantity: Quantity): Scale => {
  const { points, positions, volumes = [] } = surface;
  const { atVertex } = samplerOf(surface, quantity);
  const series =
    "field" in quantity
      ? seriesOf(
          quantity.field,
          surface,
          volumes.map(({ cells }) => cells),
        )
      : null;
  const labels = "field" in quantity && series && labelsIn(quantity.field, series);
  if (labels) return { labels };
  if (isMostlyPoints(surface)) {
    const values = Float64Array.from(spreadOver(points.length, PERCENTILE_SAMPLES), (i) => atVertex(points[i]))
      .filter(Number.isFinite)
      .sort();
    const tail = Math.floor(CLOUD_TAIL * values.length);
    if (values[tail] < values[values.length - 1 - tail])
      return { range: [values[tail], values[values.length - 1 - tail]] };
  }
  const all = series ?? [
    { values: new Float64Array(positions.length / 3).map((_, vertex) => atVertex(vertex)), size: 1 },
  ];
  const range = rangeOver(all, "field" in quantity ? quantity.component : null);
  return { range: range[0] <= range[1] ? range : [0, 0] };
}, 8);

function labelsIn(field: Field, series: Series[]): number[] | null {
  const isStoredWhole = series.every(
    ({ values }) => !(values instanceof Float32Array || values instanceof Float64Array),
  );
  const most = isNamedLikeLabels(field)
    ? MOST_NAMED_LABELS
    : isStoredWhole && field.components === 1
      ? MOST_OTHER_LABELS
      : 0;
  const labels = new Set<number>();
  for (const { values, inUse } of most > 0 ? series : []) {
    for (let item = 0, last = Number.NaN; item < values.length; item++) {
      const value = values[item];
      if (value === last || Number.isNaN(value) || (inUse && !inUse[item])) continue;
      if (!Number.isInteger(value) || labels.add(value).size > most) return null;
      last = value;
    }
  }
  return labels.size > 0 ? [...labels].sort((a, b) => a - b) : null;
}
