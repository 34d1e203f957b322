// What the colours and marks in the picture mean, and the weather.
import type { JSX } from "preact";
import type { Grid } from "../engine/grids";
import type { MapClass, ModelInfo, Weather } from "../engine/types";
import { duration, figure, spaced } from "../text/words";
import { NO_DATA, rampOf } from "../view/field_picture";
import { scaleBar } from "../view/scale_bar";
import { Glyph } from "./controls";
import { useDesk } from "./desk";

const MOST_CLASS_KEYS = 24;
const POINTS = [
  "west",
  "south-west",
  "south",
  "south-east",
  "east",
  "north-east",
  "north",
  "north-west",
];

function forecast({ day, hour, temperature, wind_east, wind_north, rain, fog }: Weather): string {
  const wind = Math.hypot(wind_east, wind_north);
  const from = POINTS[(Math.round((4 * Math.atan2(wind_north, wind_east)) / Math.PI) + 8) % 8];
  const date = new Date(Date.UTC(2025, 0, 1 + Math.floor(day), 0, 60 * hour + 1e-6));
  const when = date.toLocaleString("en-GB", {
    timeZone: "UTC",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  return [
    when,
    `${Math.round(temperature)} °C`,
    wind > 0.05 && `wind ${figure(wind, 2)} m/s from the ${from}`,
    rain && "rain",
    fog && "fog",
  ]
    .filter(Boolean)
    .join(" · ");
}

function Key({
  label,
  colour,
  line,
}: {
  label: string;
  colour: string;
  line?: boolean;
}): JSX.Element {
  return (
    <span>
      <i class={line ? "line-key" : "swatch"} style={{ background: colour }} />
      {label}
    </span>
  );
}

/** One key for each name, or for a code that has none. */
function ClassKeys({ classes }: { classes: MapClass[] }): JSX.Element {
  const keys = [
    ...new Map(classes.map(({ name, code, colour }) => [name || String(code), colour])),
  ];
  return (
    <>
      {keys.slice(0, MOST_CLASS_KEYS).map(([label, colour]) => (
        <Key key={label} label={spaced(label)} colour={colour} />
      ))}
      {keys.length > MOST_CLASS_KEYS && <span>and {keys.length - MOST_CLASS_KEYS} more</span>}
    </>
  );
}

function GridKeys({ grid, model }: { grid: Grid; model: ModelInfo }): JSX.Element {
  const { layer, least, most } = grid;
  const map = layer.kind === "map" ? model.layers[layer.index] : null;
  const ends = [least, most].map((value) =>
    layer.kind === "time"
      ? duration(value)
      : figure(Math.abs(value) < 1e-3 * (most - least) ? 0 : value),
  );
  return (
    <>
      {map && <b>{spaced(map.name)}:</b>}
      {map?.classes.length ? (
        <ClassKeys classes={map.classes} />
      ) : (
        <span>
          {ends[0]}
          <i style={{ background: `linear-gradient(90deg, ${rampOf(layer, model)})` }} />
          {ends[1]} {map?.unit}
        </span>
      )}
      {map?.gaps && <Key label="no data" colour={NO_DATA} />}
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

export function Legend(): JSX.Element {
  const { lab, stage } = useDesk();
  const { about, grid, overlays } = lab.frame.value;
  const { model, outlines } = lab.opening.value;
  return (
    <div class="legend">
      {model.species.map(
        (species, i) =>
          species.moves && (
            <span key={species.name}>
              <Glyph species={species} index={i} />
              {spaced(species.name)} <b>{about.counts[i]}</b>
            </span>
          ),
      )}
      {stage.showing.value.outlines &&
        outlines.map(({ name, colour }) => (
          <Key key={name} label={spaced(name)} colour={colour} line />
        ))}
      {overlays
        .flatMap(({ kinds }) => kinds)
        .map(
          ({ label, colour, shape }) =>
            colour && <Key key={label} label={label} colour={colour} line={shape === "line"} />,
        )}
      {[...new Set(model.species.map(({ gauge }) => gauge))].map(
        (gauge) =>
          gauge && (
            <span key={gauge}>
              <i class="bar-key" />
              {spaced(gauge)}
            </span>
          ),
      )}
      {about.weather.given && <span>{forecast(about.weather)}</span>}
      {grid && <GridKeys grid={grid} model={model} />}
    </div>
  );
}
