// What kind of model is in hand, which decides the keys that the hints and the help offer.

import type { ViewerState } from "./state.js";

export const hasFields = ({ model }: ViewerState): boolean =>
  Boolean(model && (model.isCloud || model.fields.length > 0));

/** It is something that could be printed, and not a scan or a simulation. */
export const isPrintable = (state: ViewerState): boolean =>
  !hasFields(state) || (!state.model?.isCloud && state.model?.format === "ply");

/** The built-in shapes are for learning, apart from the bracket, which is a part. */
export const isTeachingShape = ({ model }: ViewerState): boolean => Boolean(model?.shape) && model?.shape !== "bracket";

export const hasSeveralModels = ({ sources }: ViewerState): boolean => sources.length > 1;

export const hasSeveralParts = ({ catalogue }: ViewerState): boolean => catalogue.length > 1 || catalogue[0]?.count > 1;

export const leavesSomethingOut = ({ model }: ViewerState): boolean => Boolean(model?.subject?.leftOut);
