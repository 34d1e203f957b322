// The one kind of error that users are shown, and its way from a worker to the page.
import { transferHandlers } from "comlink";
import type { Complaint } from "./types";

export class Problem extends Error {
  readonly complaint: Complaint;

  constructor(message: string, place: Partial<Complaint> = {}) {
    super(message);
    this.complaint = { file: "", line: 0, column: 0, ...place, message };
  }
}

export function complaintOf(thrown: unknown): Complaint {
  if (thrown instanceof Problem) return thrown.complaint;
  return new Problem(thrown instanceof Error ? thrown.message : String(thrown)).complaint;
}

/** Comlink would keep only the message. Both sides must call this. */
export function carryProblems(): void {
  const usual = transferHandlers.get("throw");
  if (!usual) return;
  transferHandlers.set("throw", {
    canHandle: usual.canHandle,
    serialize: (thrown) => [complaintOf((thrown as { value: unknown }).value), []],
    deserialize: (complaint) => {
      throw new Problem((complaint as Complaint).message, complaint as Complaint);
    },
  });
}
