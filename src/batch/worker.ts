import { parentPort, workerData } from "node:worker_threads";
import { giveWay } from "../priority.js";
import { runTask, type Task } from "./jobs.js";

if (workerData.isHumble) giveWay();
parentPort?.on("message", async (task: Task) => parentPort?.postMessage(await runTask(task)));
