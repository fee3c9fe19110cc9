// The build gives this to yargs in place of Node's assert, which is slow to load and is needed only to throw.
const assert = () => process.getBuiltinModule("node:assert");

export const strictEqual = (a, b, ...rest) => Object.is(a, b) || assert().strictEqual(a, b, ...rest);
export const notStrictEqual = (a, b, ...rest) => !Object.is(a, b) || assert().notStrictEqual(a, b, ...rest);
