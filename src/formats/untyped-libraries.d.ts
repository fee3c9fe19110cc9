declare module "draco3dgltf" {
  const draco: { createDecoderModule(): Promise<unknown> };
  export default draco;
}

declare module "occt-import-js" {
  interface TessellatedSolid {
    attributes: { position: { array: number[] } };
    index: { array: number[] };
  }
  interface OpenCascade {
    ReadStepFile(bytes: Uint8Array, options: object): { meshes?: TessellatedSolid[] };
  }
  export default function start(options: {
    print(line: string): void;
    printErr(line: string): void;
  }): Promise<OpenCascade>;
}
