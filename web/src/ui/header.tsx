// Choosing, opening, saving and sharing a scenario.
import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { baseName } from "../engine/sources";
import { type Card, isWork } from "../state/cards";
import { readFiles } from "../state/opening";
import { Recording } from "../state/recording";
import { save } from "../state/saving";
import { Button, Choice, FileButton } from "./controls";
import { type Desk, useDesk } from "./desk";
import { Share } from "./share";

/** Tracks that are not in the world's metres are scaled to fit it. */
async function openTracks({ lab, stage, workspace, notices }: Desk, file: File): Promise<void> {
  const recording = await Recording.open(file);
  const { width, height } = lab.frame.value.about;
  const stretched = recording.reach.x > 1.2 * width || recording.reach.y > 1.2 * height;
  stage.show({ recording, stretched });
  await workspace.restart();
  notices.say(
    `The purple rings are ${file.name}${stretched ? ", scaled to fit this world" : ""}. Layers can take them away.`,
  );
}

async function openFiles(desk: Desk, chosen: File[]): Promise<void> {
  const { opener } = desk;
  if (await opener.wants(chosen.map(({ name }) => name)))
    return opener.addFiles(await readFiles(chosen));
  if (chosen.length === 1 && /\.(csv|tsv|txt)$/i.test(chosen[0].name))
    return openTracks(desk, chosen[0]);
  return opener.openFiles(await readFiles(chosen));
}

function labelOf({ draft, edited, changed }: Card): string {
  const when = new Date(changed).toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
  });
  return `${baseName(draft.scenario)} (${edited ? "edited" : "opened"} ${when})`;
}

/** Each scenario on offer leads to the user's copy of it. Their other work comes first. */
function Scenarios(): JSX.Element {
  const { shelf, opener, workspace } = useDesk();
  const { id } = workspace.project.value;
  const offered = [...shelf.offered.value].map(([name, setup]) => ({
    name,
    card: shelf.cardFor(setup),
  }));
  const listed = offered.flatMap(({ card }) => card ?? []);
  const others = shelf.cards.value.filter((card) => {
    const repeated = listed.some(
      (other) => other.id === card.id || (card.id !== id && other.content === card.content),
    );
    return !repeated && (isWork(card) || card.id === id) && listed.push(card);
  });
  const choose = (key: string) => {
    const setup = shelf.offered.value.get(key);
    return setup ? opener.choose(setup) : opener.chooseStored(key);
  };
  return (
    <Choice
      label="Scenario"
      value={offered.find(({ card }) => card?.id === id)?.name ?? id}
      options={[
        ...others.map((card): [string, string] => [card.id, labelOf(card)]),
        ...offered.map(({ name, card }): [string, string] => [
          name,
          baseName(name) + (card?.edited ? " (edited)" : ""),
        ]),
      ]}
      choose={choose}
    />
  );
}

export function Header(): JSX.Element {
  const desk = useDesk();
  const { lab, workspace, notices } = desk;
  const title = () =>
    workspace.stalled.value ? "Nothing is running" : lab.model.value.title || "Untitled";
  useSignalEffect(() => {
    document.title = `${title()} · Ecotone lab`;
  });
  return (
    <header>
      <strong>Ecotone</strong>
      <Scenarios />
      <h1>{title()}</h1>
      <FileButton
        take={(chosen) => openFiles(desk, chosen)}
        title="A scenario and its files; a file that the open scenario names; or a tracks.csv to play beside it"
      >
        Open
      </FileButton>
      <Button
        act={async () => notices.say(await save(workspace))}
        title="The scenario and its files, with the sliders' values"
      >
        Save
      </Button>
      <Share />
    </header>
  );
}
