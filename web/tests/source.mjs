// Imports one of the lab's own modules, with no browser.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

export function source(path) {
  const entryPoints = [fileURLToPath(new URL(`../src/${path}`, import.meta.url))];
  const [{ text }] = buildSync({
    entryPoints,
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}
