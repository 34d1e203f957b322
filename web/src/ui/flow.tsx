// A hierarchy, with the preferences that flow down it and the winning leaf lit.
import type { JSX } from "preact";
import type { Explanation, Species } from "../engine/types";
import { spaced } from "../text/words";

const WIDTH = 350;
const ROW = 30;

/** Motives are on the left, and activities on the right. */
function layOut({ nodes }: Species) {
  const depths: number[] = [];
  for (const { above } of nodes)
    depths.push(Math.max(-1, ...above.map((node) => depths[node])) + 1);
  const last = Math.max(1, ...depths);
  const columns = nodes.map(({ state }, i) => (state >= 0 ? last : depths[i]));
  const counts = Array.from(
    { length: last + 1 },
    (_, column) => columns.filter((other) => other === column).length,
  );
  const height = ROW * Math.max(...counts);
  const width = Math.min(120, WIDTH / (last + 1) - 14);
  const places = columns.map((column, i) => {
    const rank = columns.slice(0, i).filter((other) => other === column).length;
    return {
      x: 1 + (column * (WIDTH - width - 2)) / last,
      y: (height * (rank + 0.5)) / counts[column],
    };
  });
  return { places, width, height };
}

export function Flow({ species, why }: { species: Species; why: Explanation }): JSX.Element {
  const { places, width, height } = layOut(species);
  const most = Math.max(1, ...why.preferences);
  const share = (node: number) => Math.max(0, why.preferences[node]) / most;
  return (
    <figure class="brain">
      <figcaption>
        It has chosen to <b>{spaced(species.states[why.state].name)}</b>
      </figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${height}`}
        role="img"
        aria-label="Preferences, flowing from motives to activities"
      >
        {species.nodes.flatMap(({ name, above }, to) =>
          above.map((from) => {
            const [a, b] = [{ x: places[from].x + width, y: places[from].y }, places[to]];
            const middle = (a.x + b.x) / 2;
            return (
              <path
                key={`${from} ${name}`}
                class="flow"
                stroke-width={0.7 + 8 * share(from)}
                d={`M${a.x} ${a.y}C${middle} ${a.y} ${middle} ${b.y} ${b.x} ${b.y}`}
              />
            );
          }),
        )}
        {species.nodes.map(({ name, state }, i) => (
          <g
            key={name}
            class={state === why.state ? "state lit" : "state"}
            transform={`translate(${places[i].x} ${places[i].y})`}
          >
            <rect y="-12" width={width} height="24" rx="4" />
            <path class="flow" stroke-width="4" d={`M2 9h${(width - 4) * share(i)}`} />
            <text x={width / 2} y="-2" font-size="10.5">
              {spaced(name)} {why.preferences[i].toFixed(2)}
            </text>
          </g>
        ))}
      </svg>
    </figure>
  );
}
