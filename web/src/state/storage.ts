// What the browser keeps between visits, and files that it saves.
import { computed, signal } from "@preact/signals";

const PREFIX = "ecotone/";

/** The keys whose latest value the browser would not keep. */
const refused = signal<string[]>([]);

/** While this is set, users are told to save their work. */
export const storageFails = computed(() => refused.value.length > 0);

export function noteKept(key: string, kept: boolean): void {
  if (refused.peek().includes(key) === kept)
    refused.value = kept
      ? refused.peek().filter((other) => other !== key)
      : [...refused.peek(), key];
}

/** `sessionStorage` belongs to one tab, and lasts through a reload. */
type Area = "localStorage" | "sessionStorage";

export function recall(key: string, area: Area = "localStorage"): string | null {
  try {
    return window[area].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function keysUnder(folder: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + folder))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Null removes it. */
export function keep(key: string, text: string | null, area: Area = "localStorage"): void {
  try {
    if (text === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, text);
    noteKept(key, true);
  } catch {
    noteKept(key, text === null);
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
