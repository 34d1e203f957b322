// Putting animals and obstacles into the world, and taking them out again.
import type { JSX } from "preact";
import { mapping } from "../edit/tree";
import { Problem } from "../engine/problem";
import { hasPending } from "../state/project";
import { capital, figure, spaced } from "../text/words";

import { Button, Choice } from "./controls";
import { type Desk, useDesk } from "./desk";

function addBoulders({ lab, builder, stage, workspace }: Desk): Promise<void> {
  if (hasPending(workspace.project.value))
    throw new Problem(
      "boulders are added to the scenario's text; first run or undo your changes in the Editor",
    );
  const taken = lab.model.value.species.some(({ name }) => name === "boulder");
  const body = mapping({
    shape: "rock",
    size: `${figure(stage.tableau.relief.span / 30, 1)} m`,
    solid: "true",
  });
  const path = ["species", taken ? "dropped_boulder" : "boulder"];
  return builder.change([path, mapping({ colour: "#8c8a84", body, active: "false" })]);
}

export function Dropper(): JSX.Element {
  const desk = useDesk();
  const { lab, stage } = desk;
  const { species } = lab.model.value;
  const options = species.map(({ name }, i): [string | number, string] => [
    i,
    `Drop: ${spaced(name)}`,
  ]);
  if (!species.some(({ solid }) => solid)) options.push(["boulder", "Drop: boulder (restarts)"]);
  const choose = async (choice: string) => {
    if (choice === "boulder") {
      const wanted =
        !lab.frame.value.about.steps ||
        confirm("This adds boulders to the scenario, and starts the run again.");
      if (!wanted) return;
      await addBoulders(desk);
    }
    const index =
      choice === "boulder"
        ? lab.model.value.species.findIndex(({ solid }) => solid)
        : Number(choice);
    stage.dropping.value = choice && index >= 0 ? index : null;
  };
  return (
    <Choice
      label="Drop in"
      value={stage.dropping.value ?? ""}
      options={[["", "Drop in…"], ...options]}
      choose={choose}
    />
  );
}

export function Dropping(): JSX.Element | null {
  const { lab, stage, notices } = useDesk();
  if (stage.dropping.value === null) return null;
  const last = lab.placed.value.at(-1);
  const undo = async () => {
    if (!last) return;
    await lab.remove([last]);
    notices.say(`${capital(lab.fateOf(last))}.`);
  };
  return (
    <div class="messages">
      <p>
        <span>Tap the ground to put one there.</span>
        <Button disabled={!last} act={undo}>
          Take back
        </Button>
        <Button
          act={() => {
            stage.dropping.value = null;
          }}
        >
          Done
        </Button>
      </p>
    </div>
  );
}
