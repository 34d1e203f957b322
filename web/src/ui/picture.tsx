// The picture of the world, with the controls that lie over it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { walkers } from "../view/walk";
import { Board } from "./build/board";
import { Button } from "./controls";
import { useDesk } from "./desk";
import { Dropper, Dropping } from "./dropping";
import { Caption } from "./guide";
import { Layers } from "./layers";
import { Legend, ScaleBar } from "./legend";
import { Messages } from "./messages";
import { Walking } from "./walking";

function Tools(): JSX.Element {
  const { lab, stage } = useDesk();
  const { flat, following, walk, scene } = stage;
  const [walker] = walkers(lab.model.value);
  return (
    <div class="tools">
      <div class="joined">
        <Button
          aria-pressed={!flat.value}
          disabled={!scene}
          title={scene ? undefined : "This browser has no WebGL"}
          act={() => stage.flatten(false)}
        >
          3D
        </Button>
        <Button aria-pressed={flat.value} act={() => stage.flatten(true)}>
          Map
        </Button>
      </div>
      <div class="joined">
        <Button
          aria-pressed={following.value}
          act={() => (following.value ? stage.letGo() : stage.follow())}
        >
          Follow
        </Button>
        <Button
          aria-pressed={!!walk.agent.value}
          disabled={walker === undefined}
          act={() => (walk.agent.value ? walk.end() : stage.walkAs(walker))}
        >
          Walk
        </Button>
      </div>
      <Layers />
      <Dropper />
      <div class="zoom">
        <Button aria-label="Zoom in" act={() => stage.zoom(1.5)}>
          +
        </Button>
        <Button aria-label="Zoom out" act={() => stage.zoom(1 / 1.5)}>
          −
        </Button>
        <Button act={() => stage.showAll()}>All</Button>
      </div>
    </div>
  );
}

export function Picture(): JSX.Element {
  const { stage, workspace, panels } = useDesk();
  const holder = useRef<HTMLElement>(null);
  const stalled = workspace.stalled.value;
  useLayoutEffect(() => holder.current?.prepend(stage.element), [stage]);
  return (
    <section ref={holder} class={stage.dropping.value !== null ? "world dropping" : "world"}>
      <Board />
      {stalled ? (
        <p class="stalled">
          Nothing is running yet. The Editor and the Build panel say what the scenario lacks.
        </p>
      ) : (
        <Tools />
      )}
      <div class="foot">
        {!panels.covering.value && <Messages />}
        <Dropping />
        <Caption />
        <Walking />
        {!stalled && (
          <>
            <ScaleBar />
            <Legend />
          </>
        )}
      </div>
    </section>
  );
}
