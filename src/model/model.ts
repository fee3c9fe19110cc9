import type { Box } from "../geometry/box.js";
import { boxAroundAll } from "../geometry/box.js";
import { once } from "../memo.js";
import { ownerOf } from "../mesh/attributes.js";
import { type Creases, findCreases } from "../mesh/creases.js";
import { joinedFloats } from "../mesh/lists.js";
import type { Mesh, Solid } from "../mesh/mesh.js";
import { meetingsOf } from "../space/meetings.js";
import type { Hole } from "./hole.js";
import type { Arrangement, Sized } from "./parts/arrangement.js";
import type { Origin, PartLabel } from "./parts/assembly.js";
import { type Focus, type Subject, subjectOf } from "./subject.js";
import type { Texture } from "./textures.js";

/** All that drawing and picking need of a solid. */
export interface Surface extends Mesh, Creases, Pick<Solid, "box" | "twins"> {
  /** The lines where bodies pass through each other: x, y, z of one end and then of the other. */
  meetings: Float64Array;
  /** The colour of each owner, where a corner has none of its own. */
  palette: Uint32Array;
  textures: (Texture | null)[];
  /** It is a simplified copy, which has the creases of the true surface as lines. */
  isCoarse?: boolean;
}

/** An arrangement that is ready to be drawn. It is plain data, and can go to another thread. */
export interface Model extends Origin, Sized {
  surface: Surface;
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
  const { solid, parts, shifts, plates, ...rest } = arrangement;
  const { shells, shellOf, flaws, ...mesh } = solid;
  // Several plates are drawn one by one.
  const isDrawn = plates.length === 0;
  return {
    ...rest,
    surface: {
      ...mesh,
      ...findCreases(solid, solid.twins),
      meetings: isDrawn ? meetingsOf(solid) : new Float64Array(),
      palette: Uint32Array.from(parts, ({ colour, fallbackColour }) => colour ?? fallbackColour),
      textures: rest.textures,
    },
    parts: parts.map(({ name, groups, colour, plate, hidden }) => ({ name, groups, colour, plate, hidden })),
    subject: isDrawn ? subjectOf(solid) : null,
    plates: plates.map(modelOf),
  };
});

/** A model that is fitted together with another, so that the two can be shown in turn. */
export function framedWith(arrangement: Arrangement, other: Arrangement): Model {
  const framing = {
    box: boxAroundAll([arrangement.box, other.box]),
    positions: joinedFloats([arrangement.solid.positions, other.solid.positions]),
  };
  return { ...modelOf({ ...arrangement, plates: [] }), subject: null, framing };
}

export const partAt = ({ surface, parts }: Model, triangle: number): PartLabel => parts[ownerOf(surface, triangle)];

/** The models that are drawn: each plate, or the one. */
export const drawnModels = (model: Model): Model[] => (model.plates.length > 0 ? model.plates : [model]);
