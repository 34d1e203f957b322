// A slider for every parameter.
import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Parameter } from "../engine/types";
import { inUnit, quantity, unitOf, withUnit } from "../text/units";
import { spaced } from "../text/words";
import { Button, Choice, Entry, Prose, Tick } from "./controls";
import { useDesk } from "./desk";

/**
 * A range can be huge, so a slider covers the part near the scenario's value. The box takes any.
 * It is in the scenario's own unit, so that its notches are round numbers of that.
 */
function reachOf(
  parameter: Parameter,
  running: number,
): { min: number; max: number; step: number } {
  const [least, most, value, now] = [parameter.least, parameter.most, parameter.value, running].map(
    (held) => Number((held / parameter.written_scale).toPrecision(12)),
  );
  const near = 4 * Math.abs(value) || (Number.isFinite(most) ? Infinity : 10);
  const max = Math.max(most <= 3 * near ? most : near, now);
  const signed = Number.isFinite(least) ? least < 0 : value <= 0 && parameter.unit !== "s";
  const lowest = signed ? -Math.min(near, Math.abs(max)) : 0;
  const min = Math.min(least >= -3 * near && Number.isFinite(least) ? least : lowest, now);
  const notch = Number(`1e${Math.floor(Math.log10((max - min || 1) / 40))}`);
  const step = parameter.whole ? Math.max(1, notch) : notch;
  return { min: Number((Math.floor(min / step + 1e-9) * step).toPrecision(12)), max, step };
}

function Range({ parameter, running }: { parameter: Parameter; running: number }): JSX.Element {
  const { workspace, notices } = useDesk();
  const { name, least, most, written_unit, written_scale } = parameter;
  const dragged = useSignal<number | null>(null);
  const value = dragged.value ?? running;
  const set = async (to: number) => {
    const text =
      to === least || to === most ? String(to) : inUnit(to, [written_unit, written_scale], 12);
    await notices.act(() => workspace.set(name, text));
    if (dragged.value === to) dragged.value = null;
  };
  return (
    <>
      <Entry
        label={`${spaced(name)} value`}
        value={quantity(parameter, value)}
        enter={(text) => workspace.set(name, withUnit(text, unitOf(parameter, value)))}
      />
      <input
        type="range"
        aria-label={spaced(name)}
        aria-valuetext={quantity(parameter, value)}
        {...reachOf(parameter, running)}
        value={value / written_scale}
        onInput={({ currentTarget }) => {
          dragged.value = Math.min(
            Math.max(currentTarget.valueAsNumber * written_scale, least),
            most,
          );
        }}
        onChange={() => set(dragged.value ?? value)}
      />
    </>
  );
}

function Slider({ parameter }: { parameter: Parameter }): JSX.Element {
  const { lab, workspace, notices } = useDesk();
  const { name, doc, whole, least, most, choices } = parameter;
  const running = useComputed(
    () =>
      lab.frame.value.about.parameters[
        lab.model.value.parameters.findIndex((other) => other.name === name)
      ],
  ).value;
  const title = (
    <b>
      {spaced(name)}
      {(parameter.fixed || parameter.initial) && (
        <abbr title="A change starts the run again"> ↺</abbr>
      )}
    </b>
  );
  const isSwitch = !choices.length && whole && least === 0 && most === 1;
  return (
    <div class="slider">
      {isSwitch ? (
        <Tick
          on={running === 1}
          set={(on) => notices.act(() => workspace.set(name, String(Number(on))))}
        >
          {title}
        </Tick>
      ) : (
        title
      )}
      {choices.length > 0 ? (
        <Choice
          label={spaced(name)}
          value={running}
          options={choices.map((choice, i) => [i, spaced(choice)])}
          choose={(i) => workspace.set(name, i)}
        />
      ) : (
        !isSwitch && <Range parameter={parameter} running={running} />
      )}
      <small>
        <Prose text={doc} />
      </small>
    </div>
  );
}

export function Sliders(): JSX.Element {
  const { lab, workspace } = useDesk();
  const { doc, source } = lab.model.value;
  const { id, given, setup } = workspace.project.value;
  const sliders = workspace.sliders.value;
  const settings = workspace.givenSettings;
  const preset = given.settings.some(([name]) => sliders.some((slider) => slider.name === name));
  return (
    <>
      <p>
        <Prose text={doc} />
      </p>
      {sliders
        .filter(({ button }) => !button)
        .map((parameter) => (
          <Slider key={`${id}/${parameter.name}`} parameter={parameter} />
        ))}
      <p class="quiet">
        {sliders.length
          ? "Changes take effect at once. Those marked ↺ start the run again."
          : "No parameter is on show."}
      </p>
      <Button
        disabled={String(settings.toSorted()) === String(setup.settings.toSorted())}
        act={() => workspace.restart({ settings })}
        done="Started again, with the sliders as they were."
      >
        {preset ? "Back to the values that you were given" : "Back to the scenario's values"}
      </Button>
      {source && <p class="quiet">Source: {source.replace(/\.$/, "")}.</p>}
    </>
  );
}
