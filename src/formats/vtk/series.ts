import { listUnder } from "../../mesh/lists.js";
import { childNamed, XmlFile } from "./xml-file.js";

/** One time step of a .pvd series. It has several files where the run had several parts. */
export interface TimeStep {
  time: number;
  paths: string[];
}

/** The steps of a .pvd file, in order of time. */
export function timeStepsIn(bytes: Uint8Array): TimeStep[] {
  const byTime = new Map<number, string[]>();
  for (const { attributes } of childNamed(new XmlFile(bytes).root, "Collection")?.children ?? [])
    if (attributes.file) listUnder(byTime, Number(attributes.timestep ?? 0), attributes.file);
  return Array.from(byTime, ([time, paths]) => ({ time, paths })).sort((a, b) => a.time - b.time);
}

/** The files that a series or a parallel file lists. */
export function filesListedIn(bytes: Uint8Array): string[] {
  return new XmlFile(bytes).root.children.flatMap(({ children }) =>
    children.flatMap(({ attributes }) => attributes.file ?? attributes.Source ?? []),
  );
}
