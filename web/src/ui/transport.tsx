// Play, pause, step, speed and reset.
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { GREATEST_MULTIPLE } from "../state/player";
import { clock, duration, YEAR } from "../text/units";
import { Button, Choice } from "./controls";
import { useDesk } from "./desk";
import { Rewind } from "./rewind";

function speedInWords(speed: number): string {
  if (speed === Infinity) return "fastest";
  return speed > GREATEST_MULTIPLE ? `${duration(speed)}/s` : `${speed} ×`;
}

export function Transport(): JSX.Element {
  const { lab, player, workspace, stage, notices, panels } = useDesk();
  const { species, parameters } = lab.model.value;
  const time = useComputed(() => clock(lab.frame.value.about.time));
  const busy = useComputed(
    () =>
      player.playing.value || (player.hurry.value?.to.steps ?? 0) > lab.frame.value.about.steps + 1,
  );
  const skipYear = () => {
    stage.walk.end();
    player.skip(YEAR);
  };
  const reseed = async () => {
    const seed = String(1 + Math.floor(Math.random() * 999_999));
    await workspace.restart({ seed });
    notices.say(`Started again with seed ${seed}.`);
  };
  return (
    <fieldset class="transport" aria-label="The run" disabled={workspace.stalled.value}>
      <Button class="chief" act={() => player.toggle()}>
        {busy.value ? "Pause" : "Play"}
      </Button>
      <Button act={() => player.step()}>Step</Button>
      {species.some(({ plant }) => plant) && (
        <Button act={skipYear} title="Fast-forward">
          + 1 year
        </Button>
      )}
      <span class="aside">Speed</span>
      <Choice
        label="Speed"
        value={player.speed.value}
        options={player.speeds.value.map((speed) => [speed, speedInWords(speed)])}
        choose={(speed) => {
          player.speed.value = Number(speed);
        }}
      />
      <span class="clock" role="timer">
        {time}
      </span>
      {!panels.phone.value && <Rewind />}
      {workspace.sliders.value.map(
        (parameter) =>
          parameter.button && (
            <Button
              key={parameter.name}
              class="cue"
              act={() => lab.cue(parameters.indexOf(parameter))}
            >
              {parameter.button}
            </Button>
          ),
      )}
      <Button
        class="last"
        act={() => workspace.restart()}
        title="Start again with the same seed"
        done="Started again."
      >
        Reset
      </Button>
      <Button act={reseed} title="Start again with other chances">
        New seed
      </Button>
      <span class="quiet aside">seed {workspace.setup.value.seed}</span>
    </fieldset>
  );
}
