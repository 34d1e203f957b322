// What makes this run the one it is: its seed, its hash, and all that was done to it.
import type { JSX } from "preact";
import { Problem } from "../engine/problem";
import { download } from "../state/storage";
import { clock } from "../text/units";
import { Button, Entry } from "./controls";
import { useDesk } from "./desk";

function Position(): JSX.Element {
  const { lab, player, workspace } = useDesk();
  const { about, hash } = lab.frame.value;
  const runTo = (text: string) => {
    if (!/^\s*\d+\s*$/.test(text) || Number(text) < about.steps)
      throw new Problem(`give a step from ${about.steps} on, or reset first`);
    player.runTo(Number(text));
  };
  return (
    <dl class="facts">
      <dt>Seed</dt>
      <dd>
        <Entry
          label="Seed"
          value={workspace.setup.value.seed}
          enter={(seed) => workspace.restart({ seed: seed.trim() })}
        />
      </dd>
      <dt>Run to step</dt>
      <dd>
        <Entry label="Run to step" value={String(about.steps)} enter={runTo} />
      </dd>
      <dt>Hash</dt>
      <dd>
        <code>{hash ?? "pause to see it"}</code>
      </dd>
    </dl>
  );
}

export function RunPanel(): JSX.Element {
  const { lab } = useDesk();
  const log = lab.log.value;
  return (
    <>
      <Position />
      <p class="quiet">Two runs with the same hash are the same in every bit, on any machine.</p>
      <h2>What you have done</h2>
      {log.length ? (
        <ol class="log">
          {log.map(({ steps, time, what }) => (
            <li key={`${steps} ${what}`}>
              <span class="quiet">
                {clock(time)}, step {steps}
              </span>{" "}
              {what}
            </li>
          ))}
        </ol>
      ) : (
        <p>Nothing yet.</p>
      )}
      <Button
        act={async () =>
          download("run.replay", await lab.engine.ask((service) => service.replay()))
        }
        done="Saved run.replay."
      >
        Download the replay
      </Button>
      <p class="quiet">
        <code>ecotone run --replay run.replay</code> repeats this run, and checks its hash. A reset
        begins a new log.
      </p>
      <p class="quiet">Ecotone {lab.model.value.version}</p>
    </>
  );
}
