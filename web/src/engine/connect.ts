// Starts workers. A page opened from a file may run only a classic worker made from a Blob.
import { type Remote, wrap } from "comlink";
import { inflateSync } from "fflate";
import { fromBase64 } from "../text/base64";
import { carryProblems } from "./problem";
import type { Service } from "./service";
import type { Files } from "./sources";

// build.mjs supplies these.
declare const WORKER_SOURCE: string;
declare const CORE_BASE64: string;

/** What a call ends with when its worker is closed first. Users are not shown it. */
export class Closed extends Error {}

export class Connection {
  private readonly service: Promise<Remote<Service>>;
  private readonly waiting = new Set<(reason: Closed) => void>();
  private closed = false;

  constructor(
    private readonly worker: Worker,
    module: WebAssembly.Module,
    shipped: Files,
  ) {
    this.service = new (wrap<typeof Service>(worker))(module, shipped);
  }

  ask<T>(call: (service: Remote<Service>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.closed) return reject(new Closed());
      this.waiting.add(reject);
      this.service
        .then(call)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** Stops the worker, even in the middle of a step. */
  close(): void {
    this.closed = true;
    this.worker.terminate();
    for (const reject of this.waiting) reject(new Closed());
  }
}

export type Connect = () => Connection;

export async function prepareEngine(shipped: Files): Promise<Connect> {
  carryProblems();
  const module = await WebAssembly.compile(inflateSync(fromBase64(CORE_BASE64)));
  const address = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  return () => new Connection(new Worker(address), module, shipped);
}
