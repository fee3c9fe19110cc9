// Will it print? Each object is judged alone, lying as the file has it.

import { once } from "../../base/memo.js";
import type { Progress } from "../../base/progress.js";
import { significant } from "../../base/text/numbers.js";
import { millimetresIn, withUnit } from "../../base/text/units.js";
import { boxAround, radiusOf } from "../../geometry/box.js";
import { DisjointSets } from "../../geometry/mesh/disjoint-sets.js";
import { type Shell, type Solid, triangleOf } from "../../geometry/mesh/mesh.js";
import { fansOf, type Polygon } from "../../geometry/polygon.js";
import { type Body, membersOf } from "../../geometry/space/bodies.js";
import { skinOf } from "../../geometry/space/skin.js";
import { AXES, add, alongAxis, meanOf, pointOf, scaled, type Vec3 } from "../../geometry/vector.js";
import type { Model } from "../../model/model.js";
import { solidOf } from "../../model/parts/merged.js";
import { platesOf } from "../../model/select.js";
import { sizeText } from "../../model/size-text.js";
import { widestCrackIn } from "../openings.js";
import { turnToFit } from "./bed.js";
import { type Checked, type FindingKind, FindingList, type Place, type Verdict } from "./findings.js";
import { lowestPointOf, unsupportedAmong } from "./floating.js";
import { addMeshFaults, placeAlong } from "./mesh-faults.js";
import { objectsOf, type PrintObject, pieceOf, positionsOf } from "./objects.js";
import { Resting } from "./resting.js";
import { THINNEST_SHEET, thinSheetOf } from "./sheets.js";
import { addSizeFindings, isTooSmallIn } from "./size.js";
import { type ThinPlace, thinPlaces } from "./thin.js";

/** What a printer can do. Lengths are in millimetres, and the bed's last number is its height. */
export interface Printer {
  bed?: Vec3;
  minWall?: number;
  /** The steepest lean from the vertical that prints without support, in degrees. */
  overhang?: number;
}

/** In degrees from the vertical. It is the usual rule for printing without support. */
const USUAL_OVERHANG = 45;
/** In square millimetres. With less on the bed, a slicer finds no first layer. */
const LEAST_CONTACT = 0.5;
/** In millimetres. A slicer cuts the usual first layer of 0.2 at its middle. */
const FIRST_SLICE = 0.1;
/** A speck is under a millimetre across, and under this share of the largest body. */
const SPECK = 0.01;
/** More lines through a thin place would only blot it out. */
const MOST_BALLS_SHOWN = 600;

/** `down` is the unit vector that faces the bed. */
export function check(model: Model, down: Vec3, printer: Printer, progress: Progress = () => {}): Checked {
  const { unit } = model;
  const solid = solidOf(model);
  const millimetre = 1 / millimetresIn(unit);
  const list = new FindingList();
  const largest = solid.shells.reduce((most, { box }) => Math.max(most, radiusOf(box)), 0);
  const isSpeck = ({ box }: Shell): boolean => radiusOf(box) < Math.min(SPECK * largest, millimetre / 2);
  addMeshFaults(list, model, isSpeck, progress);

  const objects = objectsOf(model);
  addSizeFindings(list, objects, unit);
  const restingOf = once(
    (object: PrintObject) => new Resting(object, millimetre, printer.overhang ?? USUAL_OVERHANG, progress),
  );
  const stands = (object: PrintObject): boolean =>
    restingOf(object).contactOn(down, FIRST_SLICE) >= LEAST_CONTACT * millimetre ** 2;
  const unsupported = objects.map((object) =>
    unsupportedAmong(
      object.bodies,
      down,
      millimetre,
      (body) => stands(pieceOf(object, [body])),
      (share) => progress("looking for floating bodies", share),
    ),
  );
  list.add(
    "floating",
    unsupported.flatMap(({ floating }) => floating).filter(({ shells }) => !isSpeck(shells[0])),
    (body) => ({ at: lowestPointOf(body, down), box: body.box }),
  );

  const { minWall = null } = printer;
  const solidBodiesOf = ({ bodies }: PrintObject): Body[] =>
    bodies.filter(({ hasInside, shells }) => hasInside && !isSpeck(shells[0]));
  const solids = objects.filter((object) => solidBodiesOf(object).length > 0);
  // What is too small has that one fault, which a wrong unit mostly explains.
  const isSizeable = (object: PrintObject): boolean => solidBodiesOf(object).length > 0 && !isTooSmallIn(object, unit);
  const addThinnestFirst = <Thin extends { thickness: number }>(
    kind: FindingKind,
    found: Thin[],
    placeOf: (thin: Thin) => Place,
  ): void => {
    found.sort((a, b) => a.thickness - b.thickness);
    const detailed = (thin: Thin): Place => ({
      ...placeOf(thin),
      detail: `${withUnit(significant(thin.thickness, 2), unit)} thick`,
    });
    list.add(kind, found, detailed, { thickness: found[0]?.thickness });
  };
  if (minWall) {
    const rules = {
      minWall: minWall * millimetre,
      minFloor: THINNEST_SHEET * millimetre,
      widestCrack: widestCrackIn(model),
      down,
    };
    const thin = solids.flatMap((object) =>
      thinPlaces(skinOf(solid, solidBodiesOf(object), progress), rules, progress),
    );
    addThinnestFirst(
      "thin",
      thin.filter(({ isFloor }) => !isFloor),
      placeOfThin,
    );
    addThinnestFirst(
      "thin-floor",
      thin.filter(({ isFloor }) => isFloor),
      placeOfThin,
    );
  } else {
    // Where the mesher failed on a sound solid, it may have laid a face down twice.
    const doubtOf = ({ part }: PrintObject): number => (part.isSoundSolid ? widestCrackIn(model) : 0);
    const sheets = objects
      .filter(isSizeable)
      .flatMap(
        (object) => thinSheetOf(solid, membersOf(solidBodiesOf(object)), millimetre, doubtOf(object), progress) ?? [],
      );
    addThinnestFirst("thin", sheets, ({ points }) => ({
      ...placeAlong(fewOf(points).map((point) => [point, point])),
      at: points[0],
    }));
  }

  const bed = printer.bed ? fitOnBed(list, model, objects, down, scaled(printer.bed, millimetre), restingOf) : null;
  const lying = howTheyLie(list, solid, objects, down, restingOf);
  list.add(
    "no-contact",
    objects
      .flatMap((object, i) =>
        stands(object) ? unsupported[i].unsteady.map((bodies) => pieceOf(object, bodies)) : [object],
      )
      .filter((piece) => isSizeable(piece) && !stands(piece)),
    (object) => {
      const at = restingOf(object).farthestAlong(down);
      return { at, box: { min: at, max: at }, ...(objects.length > 1 && { detail: object.part.name }) };
    },
  );
  const { printable, findings, places } = list.result();
  return { printable, bed, findings, minWall, ...lying, places };
}

const fewOf = <Item>(items: Item[]): Item[] =>
  items.filter((_, i) => i % Math.ceil(items.length / MOST_BALLS_SHOWN) === 0);

const placeOfThin = ({ at, balls }: ThinPlace): Place => ({
  ...placeAlong(
    fewOf(balls).map(({ centre, across, radius }) => [
      add(centre, scaled(across, radius)),
      add(centre, scaled(across, -radius)),
    ]),
  ),
  at,
});

/** Reports what does not fit the bed. A slicer project's plates are laid out already, so each must fit as a whole. */
function fitOnBed(
  list: FindingList,
  model: Model,
  objects: PrintObject[],
  down: Vec3,
  bed: Vec3,
  restingOf: (object: PrintObject) => Resting,
): Verdict["bed"] {
  const { parts, unit } = model;
  const plates = platesOf(model);
  const isLaidOut = plates.length > 0 || parts[0].plate !== null || objects.length === 0;
  const loads = isLaidOut
    ? (plates.length > 0 ? plates : [model]).map(({ box, parts }) => ({
        positions: solidOf({ parts }).positions,
        box,
        part: parts[0],
      }))
    : objects.map((object) => ({ positions: positionsOf(object), box: object.box, part: object.part }));
  const turns = loads.map(({ positions }) => turnToFit(positions, down, bed));
  list.add(
    "too-large",
    loads.filter((_, i) => turns[i] === null),
    ({ positions, box }) => ({
      at: pointOf(positions, 0),
      box,
      detail: sizeText({ inner: box, outer: box, unit }),
    }),
  );
  const fits = !turns.includes(null);
  const fittings = loads.map(({ part }, i) => ({ plate: part.plate, fits: turns[i] !== null, turn: turns[i] }));
  const misfits =
    objects.length === loads.length && plates.length === 0 ? objects.filter((_, i) => turns[i] === null) : [];
  const alongAxes = AXES.flatMap((axis) => [alongAxis(axis, -1), alongAxis(axis)]);
  const fitsOn = (misfits.length > 0 ? [...restingOf(misfits[0]).flatSides(), ...alongAxes] : []).find((side) =>
    misfits.every((object) => turnToFit(positionsOf(object), side, bed) !== null),
  );
  return {
    fits,
    turn: fits ? (turns.find(Boolean) ?? 0) : null,
    ...(plates.length > 0 && { plates: fittings }),
    ...(fitsOn && { fitsOn }),
  };
}

function howTheyLie(
  list: FindingList,
  solid: Solid,
  objects: PrintObject[],
  down: Vec3,
  restingOf: (object: PrintObject) => Resting,
): Pick<Checked, "contact" | "overhang" | "better" | "overhangs"> {
  const rests = objects.map((object) => restingOf(object).restOn(down));
  const contact = rests.reduce((sum, rest) => sum + rest.contact, 0);
  const overhang = rests.reduce((sum, rest) => sum + rest.overhang, 0);
  let better: Verdict["better"] = null;
  for (const [i, object] of objects.entries()) {
    const own = restingOf(object).betterThan(rests[i]);
    if (!own || (better && better.overhang <= overhang - rests[i].overhang + own.overhang)) continue;
    better = {
      down: own.down,
      contact: contact - rests[i].contact + own.contact,
      overhang: overhang - rests[i].overhang + own.overhang,
      ...(objects.length > 1 && { part: object.part.name }),
    };
  }
  const patches = patchesOf(solid, new Map(rests.flatMap(({ overhangs }) => [...overhangs])));
  list.add("overhang", patches, (polygons) => ({ at: meanOf(polygons[0]), box: boxAround(fansOf(polygons)) }));
  return { contact, overhang, better, overhangs: fansOf(patches.flat()) };
}

/** Gathers the polygons of triangles that are neighbours. */
function patchesOf({ twins }: Solid, polygons: Map<number, Polygon[]>): Polygon[][] {
  const numberOf = new Map([...polygons.keys()].map((triangle, i) => [triangle, i]));
  const sets = new DisjointSets(numberOf.size);
  for (const [triangle, i] of numberOf) {
    for (let halfEdge = 3 * triangle; halfEdge < 3 * triangle + 3; halfEdge++)
      if (twins[halfEdge] >= 0) sets.merge(i, numberOf.get(triangleOf(twins[halfEdge])) ?? i);
  }
  return sets.gathered([...polygons.values()]).map((patch) => patch.flat());
}
