import fc from "fast-check";

fc.configureGlobal({ seed: 1525, includeErrorInReport: true });
