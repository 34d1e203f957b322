// What the browser keeps between visits, and files that it saves.
import { signal } from "@preact/signals";

/** Set while the browser will not keep what it is given, so that users are told to save it. */
export const storageFails = signal(false);

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`ecotone/${key}`);
  } catch {
    storageFails.value = true;
    return null;
  }
}

/** Null removes it. */
export function keep(key: string, text: string | null): void {
  try {
    if (text === null) localStorage.removeItem(`ecotone/${key}`);
    else localStorage.setItem(`ecotone/${key}`, text);
    storageFails.value = false;
  } catch {
    storageFails.value = true;
  }
}

export function download(name: string, content: string | Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
