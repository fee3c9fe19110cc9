import { type GLTF, Logger, NodeIO } from "@gltf-transform/core";
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from "@gltf-transform/extensions";
import { causeOf, FileError } from "../../errors.js";
import type { ReadContext, Reading } from "../reader.js";
import { checkGltf, DRACO, rootsOf } from "./check.js";
import { loadBuffers, MESHOPT, openGltf } from "./container.js";
import { flattenScene } from "./scene.js";

const EXTENSIONS = [EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression, KHRMeshQuantization];
const ABOUT_APPEARANCE = /material|texture|light|image|technique|xmp|animation|audio|visibility|splat/i;

export async function readGltf(bytes: Uint8Array, context: ReadContext): Promise<Reading> {
  const file = openGltf(bytes);
  const { json } = file;
  try {
    dropAppearance(json);
    // A file of bare meshes is a library of parts: show them all.
    json.nodes ??= json.meshes?.map((_, mesh) => ({ mesh }));
    checkGltf(json);
    await loadBuffers(file, context);
    const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
    const document = await io.registerDependencies(await decodersFor(json)).readJSON(file);
    const nodes = document.getRoot().listNodes();
    const roots = [...new Set(rootsOf(json))].map((index) => nodes[index]);
    return {
      mesh: flattenScene(roots, new Map(nodes.map((node, i) => [node, json.nodes?.[i].matrix]))),
      unit: "meter",
    };
  } catch (error) {
    throw error instanceof FileError ? error : new FileError(`the glTF is damaged: ${causeOf(error)}`);
  }
}

/** Only shape matters, so that a missing texture or a new kind of material never stops a file. */
function dropAppearance(json: GLTF.IGLTF): void {
  json.images = json.textures = json.samplers = json.materials = json.animations = json.cameras = undefined;
  for (const node of json.nodes ?? []) node.camera = undefined;
  for (const primitive of json.meshes?.flatMap((mesh) => mesh.primitives ?? []) ?? []) primitive.material = undefined;
  const isKnown = (name: string): boolean => EXTENSIONS.some((extension) => extension.EXTENSION_NAME === name);
  const unknown = json.extensionsRequired?.find((name) => !isKnown(name) && !ABOUT_APPEARANCE.test(name));
  if (unknown) throw new FileError(`it requires the glTF extension ${unknown}, which durer does not read`);
  json.extensionsRequired = json.extensionsRequired?.filter(isKnown);
  json.asset = { version: "2.0" };
}

async function decodersFor({ extensionsUsed = [] }: GLTF.IGLTF): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensionsUsed.includes(DRACO)) {
    decoders["draco3d.decoder"] = await (await import("draco3dgltf")).default.createDecoderModule();
  }
  if (extensionsUsed.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import("meshoptimizer/decoder");
    await MeshoptDecoder.ready;
    decoders["meshopt.decoder"] = MeshoptDecoder;
  }
  return decoders;
}
