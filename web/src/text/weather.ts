// The weather, in words.
import type { Weather } from "../engine/types";
import { figure } from "./words";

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

export function forecast(weather: Weather, time: number): string {
  const { start, temperature, wind_east, wind_north, rain, fog } = weather;
  const wind = Math.hypot(wind_east, wind_north);
  const from = POINTS[(Math.round((4 * Math.atan2(wind_north, wind_east)) / Math.PI) + 8) % 8];
  const date = new Date(1000 * (start + time) + 1);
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
