// A hierarchy, with the preferences that flow down it and the winning leaf lit.
import type { JSX } from "preact";
import type { Explanation, Species } from "../engine/types";
import { figure, spaced } from "../text/words";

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

/** Each activity's preference, and for the present one its persistence too. Other nodes have none. */
const scoresOf = ({ nodes }: Species, why: Explanation): (number | null)[] =>
  nodes.map(({ state }, i) => {
    const preference = state < 0 ? null : why.preferences[i];
    return preference === null ? null : preference + (state === why.state ? why.persistence : 0);
  });

/** As many decimals as it takes to show that the best is ahead. */
function decimalsFor(scores: (number | null)[]): number {
  const [best, next] = scores.filter((score) => score !== null).sort((a, b) => b - a);
  return (
    [2, 3, 4, 5, 6].find((decimals) => best?.toFixed(decimals) !== next?.toFixed(decimals)) ?? 2
  );
}

export function Flow({ species, why }: { species: Species; why: Explanation }): JSX.Element {
  const { places, width, height } = layOut(species);
  const scores = scoresOf(species, why);
  const decimals = decimalsFor(scores);
  const values = why.preferences.map((preference, i) => scores[i] ?? preference);
  const most = Math.max(1, ...values.map(Number));
  const share = (node: number) => Math.max(0, values[node] ?? 0) / most;
  const winner = why.odds.indexOf(1);
  const [present, next] = [why.state, winner].map((state) => spaced(species.states[state].name));
  const own = why.preferences[species.nodes.findIndex(({ state }) => state === why.state)];
  return (
    <figure class="brain">
      <figcaption>
        {winner === why.state ? (
          <>
            It has chosen to <b>{present}</b>
          </>
        ) : (
          <>
            {why.thinks
              ? "In the next step it changes"
              : "At its next thought, as things stand, it changes"}{" "}
            from {present} to <b>{next}</b>
          </>
        )}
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
        {species.nodes.map(({ name, state }, i) => {
          const text = `${spaced(name)} ${values[i]?.toFixed(decimals) ?? "(not now)"}`;
          const kind = state < 0 ? "motive" : state === winner ? "activity lit" : "activity";
          return (
            <g
              key={name}
              class={`state ${kind}`}
              transform={`translate(${places[i].x} ${places[i].y})`}
            >
              <rect y="-12" width={width} height="24" rx="4" />
              <path class="flow" stroke-width="4" d={`M2 9h${(width - 4) * share(i)}`} />
              <text x={width / 2} y="-2" font-size={Math.min(11, (1.8 * width) / text.length)}>
                {text}
              </text>
            </g>
          );
        })}
      </svg>
      <p class="quiet">
        Activities are on the right, and the highest wins.{" "}
        {own !== null &&
          why.persistence > 0 &&
          `The score of ${present} is ${own.toFixed(decimals)} + ${figure(why.persistence)} for persistence, as it is doing that already.`}
      </p>
    </figure>
  );
}
