import { parentPort, workerData } from "node:worker_threads";
import { Cancelled, problemOf } from "../problem";
import type { Call, Job, Reply } from "./messages";
import { createService } from "./service";

const PROGRESS_INTERVAL_MS = 100;

/** A busy worker reads no messages, so the host writes the id of the last cancelled call here. */
const cancelledThrough: Int32Array = workerData;
const reply = (message: Reply): void => parentPort?.postMessage(message);

let id = 0;
let reportedAt = 0;

const job: Job = {
  progress(share) {
    if (Atomics.load(cancelledThrough, 0) >= id) throw new Cancelled();
    if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = performance.now();
    reply({ id, type: "progress", share });
  },
  interim: (outcome) => reply({ id, type: "interim", outcome }),
};

const service = createService(job) as unknown as Record<string, (...args: unknown[]) => unknown>;

parentPort?.on("message", (call: Call) => {
  id = call.id;
  reportedAt = performance.now();
  try {
    reply({ id, type: "value", value: service[call.name](...call.args) });
  } catch (error) {
    reply(error instanceof Cancelled ? { id, type: "cancelled" } : { id, type: "problem", problem: problemOf(error) });
  }
});
