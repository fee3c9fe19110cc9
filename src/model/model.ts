import { type Box, boxAroundAll } from "../geometry/box.js";
import { once } from "../memo.js";
import { ownerOf } from "../mesh/attributes.js";
import { joinedFloats } from "../mesh/lists.js";
import type { Placed } from "../space/merge-solids.js";
import type { Hole } from "./hole.js";
import { instancesOf } from "./instances.js";
import type { Arrangement, Sized } from "./parts/arrangement.js";
import type { Origin, PartLabel } from "./parts/assembly.js";
import { originOf } from "./parts/assembly.js";
import { type Focus, type Subject, subjectOf } from "./subject.js";
import { type Surface, surfaceOf } from "./surface.js";

/** An arrangement that is ready to be drawn. A copy of it is plain data, and can go to another thread. */
export interface Model extends Origin, Sized {
  /** All the parts as one. It is made when it is first read, which a picture that `instances` can give never does. */
  readonly surface: Surface;
  /** The same as copies of shared solids, where that saves memory. */
  instances: Placed[] | null;
  /** The surface's `owner` attribute counts these. */
  parts: PartLabel[];
  box: Box;
  subject: Subject | null;
  /** What pictures are fitted to, where that is more than the model itself. */
  framing?: Focus;
  /** For a sheet. Where they are not given, drawing finds them, which can take seconds. */
  holes?: Hole[];
  /** Each plate alone, where there are several. */
  plates: Model[];
}

export const modelOf = once((arrangement: Arrangement): Model => {
  const { textures, inner, outer, box, parts, plates } = arrangement;
  // Several plates are drawn one by one.
  const isDrawn = plates.length === 0;
  const instances = isDrawn ? instancesOf(arrangement) : null;
  const palette = Uint32Array.from(parts, ({ colour, fallbackColour }) => colour ?? fallbackColour);
  let merged: Surface | undefined;
  return {
    ...originOf(arrangement),
    inner,
    outer,
    box,
    instances,
    get surface(): Surface {
      merged ??= surfaceOf(arrangement.solid, { palette, textures }, isDrawn);
      return merged;
    },
    parts: parts.map(({ name, groups, colour, plate, hidden, file }) => ({
      name,
      groups,
      colour,
      plate,
      hidden,
      file,
    })),
    subject: isDrawn && !instances ? subjectOf(arrangement.solid) : null,
    plates: plates.map(modelOf),
  };
});

/** A model that is fitted together with another, so that the two can be shown in turn. */
export function framedWith(arrangement: Arrangement, other: Arrangement): Model {
  const framing = {
    box: boxAroundAll([arrangement.box, other.box]),
    positions: joinedFloats([arrangement.solid.positions, other.solid.positions]),
  };
  return { ...modelOf({ ...arrangement, plates: [] }), instances: null, subject: null, framing };
}

export const partAt = ({ surface, parts }: Model, triangle: number): PartLabel => parts[ownerOf(surface, triangle)];

/** The models that are drawn: each plate, or the one. */
export const drawnModels = (model: Model): Model[] => (model.plates.length > 0 ? model.plates : [model]);
