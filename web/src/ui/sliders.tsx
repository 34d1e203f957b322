// A slider for every parameter.
import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Parameter } from "../engine/types";
import { quantity, spaced } from "../text/words";
import { Button, Entry, Tick } from "./controls";
import { useDesk } from "./desk";

/** A range can be huge, so a slider covers the part near the scenario's value. The box takes any. */
function reachOf(
  { least, most, value, whole, unit }: Parameter,
  now: number,
): { min: number; max: number; step: number } {
  const near = 4 * Math.abs(value) || (Number.isFinite(most) ? Infinity : 10);
  const max = Math.max(most <= 3 * near ? most : near, now);
  const min = Math.min(
    least >= -3 * near && Number.isFinite(least) ? least : -Math.min(near, Math.abs(max)),
    now,
  );
  const notch = unit.startsWith("rad") ? Math.PI / 180 : 1;
  const step = notch * 10 ** Math.floor(Math.log10((max - min || 1) / notch / 40));
  return { min, max, step: whole ? Math.max(1, step) : step };
}

function Slider({ parameter }: { parameter: Parameter }): JSX.Element {
  const { lab } = useDesk();
  const { name, doc, whole, least, most } = parameter;
  const running = useComputed(
    () =>
      lab.frame.value.about.parameters[
        lab.model.value.parameters.findIndex((other) => other.name === name)
      ],
  );
  const dragged = useSignal<number | null>(null);
  const value = dragged.value ?? running.value;
  const reach = reachOf(parameter, running.value);
  const set = async (to: number) => {
    await lab.attempt(() => lab.set(name, String(to)));
    if (dragged.value === to) dragged.value = null;
  };
  const title = (
    <>
      {spaced(name)}
      {(parameter.fixed || parameter.initial) && (
        <abbr title="A change starts the run again"> ↺</abbr>
      )}
    </>
  );
  if (parameter.choices.length)
    return (
      <div class="slider">
        <b>{title}</b>
        <select
          aria-label={spaced(name)}
          value={value}
          onChange={({ currentTarget }) => set(Number(currentTarget.value))}
        >
          {parameter.choices.map((choice, i) => (
            <option key={choice} value={i}>
              {spaced(choice)}
            </option>
          ))}
        </select>
        <small>{doc}</small>
      </div>
    );
  if (whole && least === 0 && most === 1)
    return (
      <div class="slider">
        <Tick on={value === 1} set={(on) => set(Number(on))}>
          <b>{title}</b>
        </Tick>
        <small>{doc}</small>
      </div>
    );
  // The notches fall on round numbers, even where the range does not begin on one.
  const min = Math.floor(reach.min / reach.step + 1e-9) * reach.step;
  return (
    <div class="slider">
      <b>{title}</b>
      <Entry
        label={`${spaced(name)} value`}
        value={quantity(parameter, value)}
        enter={(text) => lab.set(name, text)}
      />
      <input
        type="range"
        aria-label={spaced(name)}
        aria-valuetext={quantity(parameter, value)}
        {...reach}
        min={min}
        value={value}
        onInput={({ currentTarget }) => {
          dragged.value = Math.min(Math.max(currentTarget.valueAsNumber, least), most);
        }}
        onChange={() => set(dragged.value ?? value)}
      />
      <small>{doc}</small>
    </div>
  );
}

export function Sliders(): JSX.Element {
  const { lab } = useDesk();
  const { title, doc, source } = lab.model.value;
  return (
    <>
      <p>{doc}</p>
      {lab.sliders.value
        .filter(({ button }) => !button)
        .map((parameter) => (
          <Slider key={`${title}/${parameter.name}`} parameter={parameter} />
        ))}
      <p class="quiet">
        {lab.sliders.value.length
          ? "Changes take effect at once. Those marked ↺ start the run again."
          : "No parameter is on show."}
      </p>
      <Button disabled={!lab.setup.value.settings.length} act={() => lab.open({ settings: [] })}>
        Back to the scenario's values
      </Button>
      {source && <p class="quiet">After {source}.</p>}
    </>
  );
}
