// The least that a contact sheet takes with one core and a new OpenCascade for each file.
import { readFileSync } from "node:fs";
import start from "occt-import-js";

const options = { linearDeflectionType: "bounding_box_ratio", linearDeflection: 0.0005, angularDeflection: 0.25 };
for (const path of process.argv.slice(2)) (await start({ print() {} })).ReadStepFile(readFileSync(path), options);
