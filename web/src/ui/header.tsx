// Choosing, opening, saving and sharing a scenario.
import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Problem } from "../engine/problem";
import { baseName, type Files, isScenarioName } from "../engine/project";
import { Recording } from "../state/recording";
import { plainSetup } from "../state/setup";
import { download } from "../state/storage";
import { Button, Choice } from "./controls";
import { type Desk, useDesk } from "./desk";
import { Share } from "./share";

/** Of several scenario files, the one that no other names. */
async function chiefOf({ lab }: Desk, files: Files): Promise<string | undefined> {
  const names = [...files.keys()].filter(isScenarioName);
  const texts = await Promise.all(
    names.map((name) => lab.engine.decode({ name, bytes: files.get(name) as Uint8Array })),
  );
  const borrowed = (name: string) =>
    texts.some(
      (text, i) =>
        names[i] !== name &&
        text
          .split(/[\s,:[\]{}"']+/)
          .some((word) => [name, name.replace(/\.yaml$/, "")].includes(baseName(word))),
    );
  return names.find((name) => !borrowed(name)) ?? names[0];
}

/** Tracks that are not in the world's metres are scaled to fit it. */
async function openTracks({ lab, stage }: Desk, file: File): Promise<void> {
  const recording = await Recording.open(file);
  const { width, height } = lab.frame.value.about;
  const stretched = recording.reach.x > 1.2 * width || recording.reach.y > 1.2 * height;
  stage.showing.value = { ...stage.showing.value, recording, stretched };
  await lab.open();
  lab.say(
    `The purple rings are ${file.name}${stretched ? ", scaled to fit this world" : ""}. Layers can take them away.`,
  );
}

async function openFiles(desk: Desk, chosen: File[]): Promise<void> {
  const { lab, drafts } = desk;
  if (chosen.length === 1 && /\.(csv|tsv|txt)$/i.test(chosen[0].name))
    return openTracks(desk, chosen[0]);
  const files: Files = new Map();
  for (const file of chosen) files.set(file.name, new Uint8Array(await file.arrayBuffer()));
  if (files.size < chosen.length)
    throw new Problem(
      "two of these files have the same name; rename one, or use `ecotone lab FILE`",
    );
  const scenario = await chiefOf(desk, files);
  if (!scenario)
    throw new Problem(
      "choose a scenario, whose name ends in .yaml, together with any files that it names",
    );
  try {
    await lab.open(plainSetup({ scenario, files }));
    desk.page.opened.set(scenario, plainSetup({ scenario, files }));
  } catch (thrown) {
    await drafts.hold({ scenario, files });
    throw thrown;
  }
}

export function Header(): JSX.Element {
  const desk = useDesk();
  const { lab, page, drafts } = desk;
  const chooser = useRef<HTMLInputElement>(null);
  const { scenario } = lab.setup.value.project;
  const offered = [
    ...page.opened.keys(),
    ...[...page.shipped.keys()].filter((name) => !name.includes("/")),
    scenario,
  ];
  const choose = (name: string) =>
    lab.open(page.opened.get(name) ?? plainSetup({ scenario: name, files: new Map() }));
  const save = () => {
    for (const [i, { name, text, original }] of drafts.all.value.entries())
      if (!i || text !== original) download(baseName(name), text);
  };
  useSignalEffect(() => {
    document.title = `${lab.model.value.title || "Untitled"} · Ecotone lab`;
  });
  return (
    <header>
      <strong>Ecotone</strong>
      <Choice
        label="Scenario"
        value={scenario}
        options={[...new Set(offered)].map((name) => [name, baseName(name)])}
        choose={choose}
      />
      <h1>{lab.model.value.title}</h1>
      <Button
        act={() => chooser.current?.click()}
        title="A scenario, together with any files that it names; or a tracks.csv to play beside it"
      >
        Open
      </Button>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const chosen = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          if (chosen.length) lab.attempt(() => openFiles(desk, chosen));
        }}
      />
      <Button act={save} title="The scenario, as it is in the editor">
        Save
      </Button>
      <Share />
    </header>
  );
}
