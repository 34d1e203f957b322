// Play, pause, step, speed and reset.
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { clock, duration, YEAR } from "../text/words";
import { Button, Choice } from "./controls";
import { useDesk } from "./desk";

export function Transport(): JSX.Element {
  const { lab, player } = useDesk();
  const time = useComputed(() => clock(lab.frame.value.about.time));
  const busy = useComputed(
    () =>
      player.playing.value ||
      player.date.value > 0 ||
      player.destination.value > lab.frame.value.about.steps + 1,
  );
  const speeds = player.speeds.value.map((speed): [number, string] => [
    speed,
    speed === Infinity ? "fastest" : speed > 3600 ? `${duration(speed)}/s` : `${speed} ×`,
  ]);
  return (
    <div class="transport">
      <Button class="chief" act={() => player.toggle()}>
        {busy.value ? "Pause" : "Play"}
      </Button>
      <Button act={() => player.step()}>Step</Button>
      {lab.model.value.species.some(({ plant }) => plant) && (
        <Button act={() => player.skip(YEAR)} title="Fast-forward">
          + 1 year
        </Button>
      )}
      <span>Speed</span>
      <Choice
        label="Speed"
        value={player.speed.value}
        options={speeds}
        choose={(speed) => {
          player.speed.value = Number(speed);
        }}
      />
      <span class="clock" role="timer">
        {time}
      </span>
      {lab.model.value.parameters.map(
        ({ name, button }, i) =>
          button && (
            <Button key={name} class="cue" act={() => lab.cue(i)}>
              {button}
            </Button>
          ),
      )}
      <Button class="last" act={() => lab.open()} title="Start again with the same seed">
        Reset
      </Button>
      <Button
        act={() => lab.open({ seed: String(1 + Math.floor(Math.random() * 999_999)) })}
        title="Start again with other chances"
      >
        New seed
      </Button>
      <span class="quiet">seed {lab.setup.value.seed}</span>
    </div>
  );
}
