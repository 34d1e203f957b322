// What the lab is saying or is busy with, and how to stop that.
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Frame } from "../engine/run";
import type { Hurry } from "../state/player";
import type { Workspace } from "../state/workspace";
import { clock } from "../text/units";
import { sentence, spaced } from "../text/words";
import { Button, Prose } from "./controls";
import { useDesk } from "./desk";

/** In real seconds. */
const LEAST_SKIPPED_WAIT = 5;

export function Notice(): JSX.Element | null {
  const { notices } = useDesk();
  const notice = notices.shown.value;
  return (
    notice && (
      <p class={notice.bad ? "bad" : ""}>
        <span role={notice.bad ? "alert" : "status"}>
          <Prose text={notice.text} />
        </span>
        {notice.offer && <Button act={notice.offer.act}>{notice.offer.label}</Button>}
        <Button aria-label="Dismiss" act={() => notices.clear()}>
          ×
        </Button>
      </p>
    )
  );
}

/** This one is shown before the rest of the page exists. */
export function Starting({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const stop = workspace.starting.value;
  return (
    stop && (
      <p class="busy">
        <span>Starting…</span>
        <progress aria-label="Starting" />
        <button type="button" onClick={stop}>
          Stop
        </button>
      </p>
    )
  );
}

function shareDone({ from, to }: Hurry, { about }: Frame): number {
  const key = to.time < Infinity ? "time" : "steps";
  return (about[key] - from[key]) / (to[key] - from[key]) || 0;
}

function Hurrying(): JSX.Element | null {
  const { lab, player, notices } = useDesk();
  const hurry = player.hurry.value;
  if (!hurry) return null;
  const { time, steps } = hurry.to;
  const takeOut = async () => {
    const names = await lab.remove(lab.placed.value);
    notices.say(names ? `Taken out: ${names}.` : "They had gone already.");
  };
  return (
    <p class="busy">
      <span>Going to {time < Infinity ? clock(time) : `step ${steps}`}</span>
      <progress aria-label="Progress" value={shareDone(hurry, lab.frame.value)} />
      {lab.placed.value.length > 0 && (
        <Button act={takeOut} title="An animal needs much shorter steps than plants do">
          Take out what you dropped
        </Button>
      )}
      <Button act={() => player.pause()}>Stop</Button>
    </p>
  );
}

/** The animals that a scenario is about may not be there yet. */
function Coming(): JSX.Element | null {
  const { lab, player } = useDesk();
  const next = useComputed(() => {
    const { about, arrivals } = lab.frame.value;
    const { species } = lab.model.value;
    const deserted = species.every(({ moves }, i) => !moves || !about.counts[i]);
    const awaited = arrivals.map((time, i) =>
      deserted || !lab.samples.value.some(({ peaks }) => peaks[i]) ? time : Infinity,
    );
    const time = Math.min(...awaited);
    const far = time < Infinity && time - about.time > LEAST_SKIPPED_WAIT * player.speed.value;
    return far && !player.hurry.value ? awaited.indexOf(time) : -1;
  }).value;
  if (next < 0) return null;
  const time = lab.frame.peek().arrivals[next];
  return (
    <p class="hint">
      <span>
        Next {spaced(lab.model.value.species[next].name)}: {clock(time)}
      </span>
      <Button act={() => player.skipTo(time)}>Skip to then</Button>
    </p>
  );
}

export function Messages(): JSX.Element {
  const { lab, workspace, panels } = useDesk();
  const failure = useComputed(() => {
    const complaint = lab.frame.value.failure;
    return complaint && sentence(complaint);
  }).value;
  return (
    <div class="messages" aria-live="polite">
      {!panels.sharing.value && <Notice />}
      {failure && (
        <p class="bad">
          <span role="alert">
            The run has stopped. <Prose text={failure} />
          </span>
        </p>
      )}
      <Starting workspace={workspace} />
      <Hurrying />
      {!panels.covering.value && <Coming />}
    </div>
  );
}
