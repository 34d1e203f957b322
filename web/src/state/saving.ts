// A project as files for the disk, which `ecotone run` reads.
import { zipSync } from "fflate";
import { withParameter } from "../edit/splice";
import { isMapRequest } from "../engine/maps";
import { baseName, type Sources } from "../engine/sources";
import type { Parameter } from "../engine/types";
import { quantity } from "../text/units";
import type { Lab } from "./lab";
import { fileNames, hasPending, textIn, withText } from "./project";
import { download } from "./storage";
import type { Workspace } from "./workspace";

/** In the scenario's own unit, unless that would lose a bit. */
async function exactly({ engine }: Lab, parameter: Parameter, value: number): Promise<string> {
  const text = quantity(parameter, value, 14);
  const read = await engine
    .ask((service) => service.readSetting(parameter.name, text))
    .catch(() => null);
  return read === value ? text : `${value} ${parameter.unit}`.trim();
}

/** The editor's files, with the sliders' values written into the scenario. */
async function withValues({ project, lab }: Workspace): Promise<Sources> {
  const { draft, setup } = project.value;
  const values = new Map(setup.settings);
  let text = textIn(draft, draft.scenario) ?? "";
  for (const parameter of lab.model.value.parameters) {
    const value = values.get(parameter.name);
    if (value !== undefined)
      text = withParameter(text, parameter.name, await exactly(lab, parameter, value));
  }
  return withText(project.value, draft.scenario, text).draft;
}

/** A file from outside the scenario's folder goes beside it, where the lab will find it again. */
const nameInZip = (name: string): string => (/^\/|(^|\/)\.\.\//.test(name) ? baseName(name) : name);

/** Downloads the scenario, in a ZIP if it has other files. Gives what to tell the user. */
export async function save(workspace: Workspace): Promise<string> {
  const project = workspace.project.value;
  const { seed, settings } = project.setup;
  const runs = !workspace.stalled.value && !hasPending(project);
  const sources = runs ? await withValues(workspace) : project.draft;
  // A page has its maps only as decoded, so the changed files must go back into the folder with those.
  const whole = ![...sources.files.keys()].some(isMapRequest);
  const wanted = (name: string, i: number) =>
    whole || !i || sources.files.get(name) !== project.original.files.get(name);
  const files = fileNames(sources)
    .filter(wanted)
    .map((name): [string, Uint8Array] => [
      nameInZip(name),
      sources.files.get(name) ?? new Uint8Array(),
    ]);
  const [[scenario, bytes]] = files;
  const name = baseName(files.length > 1 ? `${scenario.replace(/\.\w+$/, "")}.zip` : scenario);
  download(name, files.length > 1 ? zipSync(Object.fromEntries(files)) : bytes);
  if (!runs) return `Saved ${name} as it is in the Editor, which is not what is running.`;
  const values = settings.length ? ", with the sliders' values written in" : "";
  return `Saved ${name}${values}.${seed === "1" ? "" : ` Run it with seed ${seed}.`}`;
}
