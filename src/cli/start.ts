// A thread takes as long to start as the rest of the program does. So where the arguments look like a model for the
// viewer, its thread starts first. A wrong guess costs only that thread.

import { existsSync } from "node:fs";

export async function main(args: string[]): Promise<void> {
  const isForViewer = existsSync(args[0] ?? "") && process.stdout.isTTY;
  const { Host } = isForViewer ? await import("../viewer/thread/host.js") : {};
  if (Host) Host.spare = new Host(false);
  await (await import("./main.js")).main(args);
  await Host?.spare?.thread.close();
}
