// The picture of the world, with the controls that lie over it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Layer } from "../engine/grids";
import { withBoulders } from "../text/boulders";
import { spaced } from "../text/words";

import { type Move, walkers } from "../view/walk";
import { Button, Choice, Tick } from "./controls";
import { useDesk } from "./desk";
import { Caption } from "./guide";
import { Legend, ScaleBar } from "./legend";

function Cameras(): JSX.Element {
  const { lab, stage } = useDesk();
  const { flat, following, walk, scene } = stage;
  const walker = walk.agent.value;
  const kinds = walkers(lab.model.value);
  const walkAs = async (species: number) => {
    await walk.begin(species, stage.tableau, stage.gaze);
    stage.element.focus();
  };
  const orbit = () => {
    following.value = false;
    walk.end();
  };
  return (
    <div class="bar">
      <div class="joined">
        <Button
          aria-pressed={!flat.value}
          disabled={!scene}
          title={scene ? undefined : "This browser has no WebGL"}
          act={() => {
            flat.value = false;
          }}
        >
          3D
        </Button>
        <Button
          aria-pressed={flat.value}
          act={() => {
            flat.value = true;
            if (!following.value && !walker) stage.showAll();
          }}
        >
          Map
        </Button>
      </div>
      <div class="joined">
        <Button aria-pressed={!following.value && !walker} act={orbit}>
          Orbit
        </Button>
        <Button aria-pressed={following.value && !walker} act={() => stage.follow()}>
          Follow
        </Button>
        <Button
          aria-pressed={!!walker}
          disabled={!kinds.length}
          act={() => walker || walkAs(kinds[0])}
        >
          Walk
        </Button>
      </div>
      {walker && (
        <Choice
          label="Walk as"
          value={walker.species}
          options={kinds.map((i) => [i, `as ${spaced(lab.model.value.species[i].name)}`])}
          choose={(i) => walkAs(Number(i))}
        />
      )}
      <div class="joined">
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

function Layers(): JSX.Element {
  const { lab, stage } = useDesk();
  const { layers: maps, fields, species } = lab.model.value;
  const { outlines, frame } = lab.opening.value;
  const showing = stage.showing.value;
  const keyOf = (layer: Layer | null) => (layer ? `${layer.kind} ${layer.index}` : "");
  const layers: [Layer | null, string][] = [
    [null, "Plain ground"],
    ...maps.map(({ name }, index): [Layer, string] => [
      { kind: "map", index },
      `Layer: ${spaced(name)}`,
    ]),
    ...fields.map(({ name }, index): [Layer, string] => [
      { kind: "field", index },
      `Field: ${spaced(name)}`,
    ]),
    ...species.flatMap(({ name, moves }, index): [Layer, string][] =>
      moves ? [[{ kind: "time", index }, `Time spent: ${spaced(name)}`]] : [],
    ),
  ];
  return (
    <details class="layers">
      <summary>Layers</summary>
      <div>
        {" "}
        <Tick
          on={showing.trails}
          set={(trails) => {
            stage.showing.value = { ...showing, trails };
          }}
        >
          Trails
        </Tick>
        {outlines.length > 0 && (
          <Tick
            on={showing.outlines}
            set={(on) => {
              stage.showing.value = { ...showing, outlines: on };
            }}
          >
            Lines and polygons
          </Tick>
        )}
        {frame.about.zones.length > outlines.filter(({ zone }) => zone).length && (
          <Tick
            on={showing.zones}
            set={(zones) => {
              stage.showing.value = { ...showing, zones };
            }}
          >
            Zones
          </Tick>
        )}
        {showing.recording && (
          <>
            <Tick
              on
              set={() => {
                stage.showing.value = { ...showing, recording: null };
              }}
            >
              {showing.recording.name}
            </Tick>
            <Tick
              on={showing.stretched}
              set={(stretched) => {
                stage.showing.value = { ...showing, stretched };
              }}
            >
              Scale it to the world
            </Tick>
          </>
        )}
        {lab.overlays.value.map((name) => (
          <Tick
            key={name}
            on={!lab.hiddenOverlays.value.includes(name)}
            set={(on) => lab.showOverlay(name, on)}
          >
            {name[0].toUpperCase() + name.slice(1)}
          </Tick>
        ))}
        <Choice
          label="Layer"
          value={keyOf(lab.layer.value)}
          options={layers.map(([layer, text]) => [keyOf(layer), text])}
          choose={(key) =>
            lab.showLayer(layers.find(([layer]) => keyOf(layer) === key)?.[0] ?? null)
          }
        />
      </div>
    </details>
  );
}

function Dropper(): JSX.Element {
  const { lab, stage, drafts } = useDesk();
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
      await drafts.attemptEdit((text) => withBoulders(text, stage.tableau.relief.span));
    }
    const index =
      choice === "boulder"
        ? lab.model.value.species.findIndex(({ solid }) => solid)
        : Number(choice);
    stage.dropping.value = choice ? index : null;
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

const PAD: [string, string, Move[]][] = [
  ["↰", "Turn left", ["left"]],
  ["↑", "Walk ahead", ["ahead"]],
  ["⇈", "Run", ["ahead", "run"]],
  ["↱", "Turn right", ["right"]],
];

/** For walking without a keyboard. */
function Pad(): JSX.Element {
  const { held } = useDesk().stage.walk;
  return (
    <div class="pad">
      {PAD.map(([sign, label, moves]) => {
        const hold = (how: "add" | "delete") => () => {
          for (const move of moves) held[how](move);
        };
        return (
          <button
            key={label}
            type="button"
            tabIndex={-1}
            aria-label={label}
            onPointerDown={hold("add")}
            onPointerUp={hold("delete")}
            onPointerLeave={hold("delete")}
          >
            {sign}
          </button>
        );
      })}
    </div>
  );
}

export function Picture(): JSX.Element {
  const { lab, stage } = useDesk();
  const holder = useRef<HTMLElement>(null);
  const notice = lab.notice.value;
  const dropping = stage.dropping.value !== null;
  const walking = !!stage.walk.agent.value;
  useLayoutEffect(() => holder.current?.prepend(stage.element), [stage]);
  return (
    <section ref={holder} class={dropping ? "world dropping" : "world"}>
      <div class="tools">
        <Cameras />
        <div class="bar last">
          <Layers />
          <Dropper />
        </div>
      </div>
      <div class="foot">
        <div class="notices" aria-live="polite">
          {notice && (
            <p class={notice.bad ? "bad" : ""} role={notice.bad ? "alert" : "status"}>
              {notice.text}{" "}
              <Button
                aria-label="Dismiss"
                act={() => {
                  lab.notice.value = null;
                }}
              >
                ×
              </Button>
            </p>
          )}
          {dropping && (
            <p>
              Click the ground to put one there.{" "}
              <Button
                act={() => {
                  stage.dropping.value = null;
                }}
              >
                Done
              </Button>
            </p>
          )}
          {walking && <p>Arrow keys walk and turn. Shift runs. Escape stops.</p>}
          <Caption />
        </div>
        <ScaleBar />
        <Legend />
      </div>
      {walking && <Pad />}
    </section>
  );
}
