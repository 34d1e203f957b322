// What the colours and marks in the picture mean, and the weather.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Grid } from "../engine/grids";
import type { ModelInfo } from "../engine/types";
import { amount } from "../text/units";
import { forecast } from "../text/weather";
import { figure, spaced } from "../text/words";
import { NO_DATA, rampOf } from "../view/field_picture";
import { type Key, keysOf, SIGNS } from "../view/keys";
import { scaleBar } from "../view/scale_bar";
import { Button } from "./controls";
import { useDesk } from "./desk";

const MOST_CLASS_KEYS = 24;

function Entry({ label, sign, colours, count }: Key): JSX.Element {
  return (
    <span class={count === undefined ? "key" : "key counted"}>
      {colours.map((colour) => (
        <svg key={colour} viewBox="-.65 -.65 1.3 1.3" aria-hidden="true">
          <path d={sign} fill={colour} fill-rule="evenodd" />
        </svg>
      ))}
      {label}
      {count !== undefined && <b>{count}</b>}
    </span>
  );
}

function nameOf({ layer: { kind, index } }: Grid, model: ModelInfo): string {
  const { name } = { map: model.layers, field: model.fields, time: model.species }[kind][index];
  return kind === "time" ? `time spent by ${spaced(name)}` : spaced(name);
}

function GridKeys({ grid, model }: { grid: Grid; model: ModelInfo }): JSX.Element {
  const { layer, least, most } = grid;
  const map = layer.kind === "map" ? model.layers[layer.index] : null;
  const classes = [
    ...new Map(map?.classes.map(({ name, code, colour }) => [name || String(code), colour])),
  ];
  const ends = [least, most].map((value) =>
    layer.kind === "time"
      ? amount(value, "s", 2)
      : figure(Math.abs(value) < 1e-3 * (most - least) ? 0 : value),
  );
  return (
    <>
      <span class="ramp">
        <b>{nameOf(grid, model)}:</b>
        {!classes.length && ends[0] === ends[1] && `${ends[0]} ${map?.unit ?? ""} everywhere`}
        {!classes.length && ends[0] !== ends[1] && (
          <>
            {ends[0]}
            <i style={{ background: `linear-gradient(90deg, ${rampOf(layer, model)})` }} />
            {ends[1]} {map?.unit}
          </>
        )}
      </span>
      {classes.slice(0, MOST_CLASS_KEYS).map(([label, colour]) => (
        <Entry key={label} label={spaced(label)} sign={SIGNS.box} colours={[colour]} />
      ))}
      {classes.length > MOST_CLASS_KEYS && <span>and {classes.length - MOST_CLASS_KEYS} more</span>}
      {map?.gaps && <Entry label="no data" sign={SIGNS.box} colours={[NO_DATA]} />}
    </>
  );
}

export function ScaleBar(): JSX.Element | null {
  const scale = useDesk().stage.scale.value;
  if (!scale) return null;
  const { pixels, text } = scaleBar(scale);
  return (
    <div class="scale-bar">
      {text}
      <i style={{ width: `${pixels}px` }} />
    </div>
  );
}

function Keys(): JSX.Element {
  const { lab, stage } = useDesk();
  const { about, grid } = lab.frame.value;
  return (
    <>
      {keysOf(stage.tableau, stage.showing.value, stage.flat.value).map((key) => (
        <Entry key={key.label + key.sign} {...key} />
      ))}
      {grid && <GridKeys grid={grid} model={lab.model.value} />}
      {about.weather.given && <span>{forecast(about.weather, about.time)}</span>}
    </>
  );
}

/** Folded, it is one line with the numbers of the animals. */
export function Legend(): JSX.Element {
  const { panels } = useDesk();
  const wanted = useSignal<boolean | null>(null);
  const whole = wanted.value ?? !panels.small.value;
  return (
    <div class={whole ? "legend whole" : "legend"}>
      <Button
        aria-expanded={whole}
        act={() => {
          wanted.value = !whole;
        }}
      >
        Key
      </Button>
      <Keys />
    </div>
  );
}
