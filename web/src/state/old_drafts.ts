// Release 0.1.0 kept each edited file by itself, as `draft/NAME/SUM`. These become projects.
import type { Files } from "../engine/sources";
import {
  fileNames,
  isEditable,
  newProject,
  type Project,
  textIn,
  typedFile,
  withText,
} from "./project";
import { plainSetup, type Setup } from "./setup";
import { keep, keysUnder, recall, storageFails } from "./storage";

function keyOf(name: string, original: string): string {
  let sum = 0;
  for (let i = 0; i < original.length; i++) sum = (Math.imul(sum, 31) + original.charCodeAt(i)) | 0;
  return `draft/${name}/${sum >>> 0}`;
}

/** An edit goes back into the scenario that it was made to. If that is not on offer, it stands alone. */
export function takeOldDrafts(
  offered: Setup[],
  shipped: Files,
  store: (project: Project) => void,
): void {
  const keys = keysUnder("draft/");
  const left = new Map(keys.map((key) => [key, recall(key) ?? ""]));
  for (const setup of keys.length ? offered : []) {
    const fresh = newProject(setup, shipped);
    const { original } = fresh;
    let project = fresh;
    for (const name of fileNames(original).filter((file) => isEditable(original, file))) {
      const key = keyOf(name, textIn(original, name) ?? "");
      const text = left.get(key);
      if (text !== undefined) project = withText(project, name, text);
      left.delete(key);
    }
    if (project !== fresh) store(project);
  }
  for (const [key, text] of left) {
    const scenario = key.slice("draft/".length, key.lastIndexOf("/"));
    const files = new Map([[scenario, typedFile(text)]]);
    store(newProject(plainSetup({ scenario, files }), shipped, true));
  }
  if (!storageFails.peek()) for (const key of keys) keep(key, null);
}
