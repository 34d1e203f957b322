// Bundles the lab into BUILD/lab-blank.html, which lacks only the scenarios that `ecotone lab` adds.
// Usage: node build.mjs BUILD, once BUILD/wasm/core.wasm is made.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";

const web = dirname(fileURLToPath(import.meta.url));
const folder = resolve(process.argv[2]);
// docs/lab.md names these.
const OLDEST_BROWSERS = ["chrome111", "firefox122", "safari16.4"];
const packages = new Set();

async function bundle(entry, options = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: web,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
    target: OLDEST_BROWSERS,
    ...options,
  });
  for (const path of Object.keys(metafile.inputs)) {
    const name = path.match(/node_modules\/((@[^/]+\/)?[^/]+)/)?.[1];
    if (name) packages.add(name);
  }
  return outputFiles[0].text;
}

function licenceOf(name) {
  const home = join(web, "node_modules", name);
  const file = readdirSync(home).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name}\n\n${readFileSync(join(home, file), "utf8")}`;
}

const shapes = readdirSync(join(web, "../shapes")).map((file) => [
  basename(file, ".json"),
  JSON.parse(readFileSync(join(web, "../shapes", file), "utf8")),
]);
const define = {
  SHAPES: JSON.stringify(Object.fromEntries(shapes)),
  WORKER_SOURCE: JSON.stringify(await bundle("src/engine/worker.ts")),
  CORE_BASE64: JSON.stringify(
    deflateRawSync(readFileSync(join(folder, "wasm/core.wasm")), { level: 9 }).toString("base64"),
  ),
};
const pieces = {
  style: await bundle("style/all.css"),
  script: (await bundle("src/main.tsx", { define })).replaceAll("<!--", "\\x3c!--"),
};
pieces.licences = [
  `Ecotone\n\n${readFileSync(join(web, "../LICENSE"), "utf8")}`,
  ...[...packages].sort().map(licenceOf),
]
  .join("\n\n")
  .replaceAll("<", "(")
  .replaceAll(">", ")");

const page = readFileSync(join(web, "index.html"), "utf8");
writeFileSync(
  join(folder, "lab-blank.html"),
  page.replace(/\/\*(style|script|licences)\*\//g, (_, name) => pieces[name]),
);

// The engine's side alone, for the benchmark and for tests that need no browser.
writeFileSync(
  join(folder, "lab-engine.mjs"),
  await bundle("src/engine/headless.ts", { format: "esm" }),
);
