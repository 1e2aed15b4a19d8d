import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Outcome } from "../protocol";
import { Refusal } from "../refusal";
import { Cancelled } from "./problem";
import type { Call, Reply } from "./worker/messages";
import type { Service } from "./worker/service";

export interface EngineListener {
  progress?(share: number): void;
  interim?(outcome: Outcome): void;
  /** The worker has died, and what it held is gone. The next call starts another. */
  died?(cause: Refusal): void;
}

/** Calls the functions of a worker thread, which starts on first use. */
export class Engine {
  private worker?: Worker;
  private lastId = 0;
  private isDisposed = false;
  private readonly cancelledThrough = new Int32Array(new SharedArrayBuffer(4));
  private readonly pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();

  constructor(private readonly listener: EngineListener = {}) {}

  /** Rejects with a `Refusal`, or with `Cancelled`. */
  call<Name extends keyof Service>(name: Name, ...args: Parameters<Service[Name]>): Promise<ReturnType<Service[Name]>> {
    if (this.isDisposed) return Promise.reject(new Cancelled());
    const call: Call = { id: ++this.lastId, name, args };
    return new Promise((resolve, reject) => {
      this.pending.set(call.id, { resolve, reject });
      this.start().postMessage(call);
    });
  }

  /** Stops the fits that are running or waiting. */
  cancel(): void {
    Atomics.store(this.cancelledThrough, 0, this.lastId);
  }

  /** Ends the worker, until the next call. */
  rest(): void {
    this.stop(new Cancelled());
  }

  dispose(): void {
    this.isDisposed = true;
    this.rest();
  }

  private start(): Worker {
    return (this.worker ??= new Worker(join(__dirname, "worker.js"), { workerData: this.cancelledThrough })
      .on("message", (reply: Reply) => this.receive(reply))
      .on("error", (error) => this.mourn(error.message))
      .on("exit", (code) => this.mourn(`exit code ${code}`)));
  }

  private receive(reply: Reply): void {
    if (reply.type === "progress" || reply.type === "interim") {
      if (reply.id <= this.cancelledThrough[0]) return;
      if (reply.type === "progress") this.listener.progress?.(reply.share);
      else this.listener.interim?.(reply.outcome);
      return;
    }
    const caller = this.pending.get(reply.id);
    this.pending.delete(reply.id);
    if (reply.type === "value") caller?.resolve(reply.value);
    else if (reply.type === "cancelled") caller?.reject(new Cancelled());
    else caller?.reject(new Refusal(reply.problem.message, reply.problem));
  }

  private mourn(cause: string): void {
    const refusal = new Refusal(`The fitting engine stopped (${cause}). Fit again, or select fewer rows.`);
    this.stop(refusal);
    this.listener.died?.(refusal);
  }

  private stop(reason: Error): void {
    // An error with no listener would be thrown in the extension host.
    this.worker?.removeAllListeners().on("error", () => {});
    void this.worker?.terminate();
    this.worker = undefined;
    for (const caller of this.pending.values()) caller.reject(reason);
    this.pending.clear();
  }
}

/** Runs some work in a worker of its own. */
export async function withEngine<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = new Engine();
  try {
    return await work(engine);
  } finally {
    engine.dispose();
  }
}
