// Starts workers. A page opened from a file may run only a classic worker made from a Blob.
import { type Remote, wrap } from "comlink";
import { fromBase64 } from "../text/base64";
import { carryProblems } from "./problem";
import type { Files } from "./project";
import type { Service } from "./service";

// build.mjs supplies these.
declare const WORKER_SOURCE: string;
declare const CORE_BASE64: string;

export interface Connection {
  service: Remote<Service>;
  close(): void;
}

export type Connect = () => Promise<Connection>;

export async function prepareEngine(shipped: Files): Promise<Connect> {
  carryProblems();
  const module = await WebAssembly.compile(fromBase64(CORE_BASE64));
  const address = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  return async () => {
    const worker = new Worker(address);
    const service = await new (wrap<typeof Service>(worker))(module, shipped);
    return { service, close: () => worker.terminate() };
  };
}
