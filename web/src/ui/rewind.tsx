// Dragging the time back, and forward again as far as the run has been.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { clock } from "../text/units";
import { useDesk } from "./desk";

const NOTCHES = 200;

export function Rewind(): JSX.Element {
  const { lab, player, stage, notices, panels } = useDesk();
  const dragged = useSignal<number | null>(null);
  const reached = lab.reached.value;
  const time = dragged.value ?? player.hurry.value?.to.time ?? Infinity;
  const shown = time < Infinity ? time : lab.frame.value.about.time;
  const go = async () => {
    const to = dragged.value;
    stage.walk.end();
    if (to !== null) await notices.act(() => player.goTo(to));
    if (dragged.value === to) dragged.value = null;
  };
  return (
    <label class="rewind">
      {panels.phone.value && "Rewind"}
      <input
        type="range"
        aria-label="Rewind"
        aria-valuetext={clock(shown)}
        title="Drag back to rewind"
        max={NOTCHES}
        disabled={!reached}
        value={reached ? Math.round((NOTCHES * shown) / reached) : NOTCHES}
        onPointerDown={() => player.pause()}
        onInput={({ currentTarget }) => {
          dragged.value = (reached * currentTarget.valueAsNumber) / NOTCHES;
        }}
        onChange={go}
      />
      {dragged.value !== null && <output>{clock(dragged.value)}</output>}
    </label>
  );
}
