// What the colours and marks in the picture mean, and the weather.
import type { JSX } from "preact";
import type { Weather } from "../engine/types";
import { duration, figure, spaced } from "../text/words";
import { rampOf } from "../view/field_picture";
import { Glyph } from "./controls";
import { useDesk } from "./desk";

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

export function Legend(): JSX.Element {
  const { lab } = useDesk();
  const { about, grid, overlays } = lab.frame.value;
  const model = lab.model.value;
  const ends =
    grid &&
    [grid.least, grid.most].map((value) =>
      grid.layer.kind === "time"
        ? duration(value)
        : figure(Math.abs(value) < 1e-3 * (grid.most - grid.least) ? 0 : value),
    );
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
      {overlays
        .flatMap(({ kinds }) => kinds)
        .map(
          ({ label, colour }) =>
            colour && (
              <span key={label}>
                <i class="swatch" style={{ background: colour }} />
                {label}
              </span>
            ),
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
      {grid && (
        <span>
          {ends?.[0]}
          <i style={{ background: `linear-gradient(90deg, ${rampOf(grid.layer, model)})` }} />
          {ends?.[1]}
        </span>
      )}
    </div>
  );
}
