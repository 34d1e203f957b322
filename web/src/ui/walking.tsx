// The controls for a walk among the animals.
import type { JSX } from "preact";
import { spaced } from "../text/words";
import { type Move, walkers } from "../view/walk";
import { Choice } from "./controls";
import { useDesk } from "./desk";

const PAD: [string, string, Move[]][] = [
  ["↰", "Turn left", ["left"]],
  ["↑", "Walk ahead", ["ahead"]],
  ["⇈", "Run", ["ahead", "run"]],
  ["↱", "Turn right", ["right"]],
];

export function Walking(): JSX.Element | null {
  const { lab, stage } = useDesk();
  const walker = stage.walk.agent.value;
  if (!walker) return null;
  const model = lab.model.value;
  return (
    <div class="walking">
      <span class="keys">Arrow keys walk and turn. Shift runs. Escape stops.</span>
      <Choice
        label="Walk as"
        value={walker.species}
        options={walkers(model).map((i) => [i, `as ${spaced(model.species[i].name)}`])}
        choose={(i) => stage.walkAs(Number(i))}
      />
      {PAD.map(([sign, label, moves]) => {
        const hold = (how: "add" | "delete") => () => {
          for (const move of moves) stage.walk.held[how](move);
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
            onPointerCancel={hold("delete")}
          >
            {sign}
          </button>
        );
      })}
    </div>
  );
}
