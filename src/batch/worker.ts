import { workerData } from "node:worker_threads";
import { giveWay } from "../priority.js";
import { serve } from "../threads/serve.js";
import { runTask, type Task } from "./jobs.js";

if (workerData.isHumble) giveWay();
serve((_, task) => runTask(task as Task));
