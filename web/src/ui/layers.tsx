// The menu of what is drawn on and over the ground.
import type { JSX } from "preact";
import type { Layer } from "../engine/grids";
import type { ModelInfo } from "../engine/types";
import { capital, spaced } from "../text/words";
import type { Showing } from "../view/marks";
import { Choice, Tick } from "./controls";
import { useDesk } from "./desk";

const keyOf = (layer: Layer | null): string => (layer ? `${layer.kind} ${layer.index}` : "");

function layersOf({ layers, fields, species }: ModelInfo): [Layer | null, string][] {
  return [
    [null, "Plain ground"],
    ...layers.map(({ name }, index): [Layer, string] => [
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
}

export function Layers(): JSX.Element {
  const { lab, stage } = useDesk();
  const { model, outlines, frame, survey } = lab.opening.value;
  const showing = stage.showing.value;
  const layers = layersOf(model);
  const tick = (key: Exclude<keyof Showing, "recording">, label: string) => (
    <Tick on={showing[key]} set={(on) => stage.show({ [key]: on })}>
      {label}
    </Tick>
  );
  return (
    <details
      class="layers"
      onKeyDown={({ key, currentTarget }) => {
        if (key !== "Escape") return;
        currentTarget.open = false;
        currentTarget.querySelector("summary")?.focus();
      }}
    >
      <summary>Layers</summary>
      <div class="menu">
        <Choice
          label="Layer"
          value={keyOf(lab.layer.value)}
          options={layers.map(([layer, text]) => [keyOf(layer), text])}
          choose={(key) =>
            lab.showLayer(layers.find(([layer]) => keyOf(layer) === key)?.[0] ?? null)
          }
        />
        {tick("names", "Names")}
        {tick("trails", "Trails")}
        {outlines.length > 0 && tick("outlines", "Lines and polygons")}
        {frame.about.zones.length >
          survey.covers.zones.length + outlines.filter(({ zone }) => zone).length &&
          tick("zones", "Zones")}
        {showing.recording && (
          <>
            <Tick on set={() => stage.show({ recording: null })}>
              {showing.recording.name}
            </Tick>
            {tick("stretched", "Scale it to the world")}
          </>
        )}
        {lab.overlays.value.map((name) => (
          <Tick
            key={name}
            on={!lab.hiddenOverlays.value.includes(name)}
            set={(on) => lab.showOverlay(name, on)}
          >
            {capital(name)}
          </Tick>
        ))}
      </div>
    </details>
  );
}
