// A behaviour graph, with the present state lit and the odds of the next.
import type { JSX } from "preact";
import type { Explanation, Point, Species, Transition } from "../engine/types";
import { percent, spaced } from "../text/words";
import { ArrowHeads, curve } from "./arrows";

const WIDTH = 350;
const BOX = { width: 84, height: 24 };

/** Round an oval, with the states in order from the top. */
function layOut(count: number): { height: number; places: Point[] } {
  const height = Math.max(110, 22 * count + 50);
  const places = Array.from({ length: count }, (_, i) => {
    const share = i / count;
    const down = 1 - Math.abs(1 - 2 * share); // evenly, so that neighbours do not overlap
    const out = Math.sign(0.5 - share) * Math.sqrt(1 - (2 * down - 1) ** 2) ** 0.5;
    return {
      x: WIDTH / 2 + (out * (WIDTH - BOX.width - 6)) / 2,
      y: BOX.height / 2 + 3 + down * (height - BOX.height - 6),
    };
  });
  return { height, places };
}

/** A long name is broken at the first space past its middle, or failing that the last. */
function linesOf(text: string): string[] {
  const later = text.indexOf(" ", text.length / 2 - 2);
  const at = later < 0 ? text.lastIndexOf(" ") : later;
  return text.length > 14 && at > 0 ? [text.slice(0, at), text.slice(at + 1)] : [text];
}

function reasonFor({ from, when }: Transition): string {
  const condition = when ? `when ${when}` : "when its time is up";
  return from < 0 ? `from any state, ${condition}` : condition;
}

/** Where it can go next: the likeliest first, and then the ways that break in. */
function Ways({
  species: { states, transitions },
  why,
}: {
  species: Species;
  why: Explanation;
}): JSX.Element {
  const open = transitions.filter(({ from }) => from === why.state || from < 0);
  const drawn = [...states.keys()]
    .map((to) => ({ to, way: open.find((way) => way.drawn && way.to === to) }))
    .filter(({ to, way }) => way || why.odds[to])
    .sort((a, b) => why.odds[b.to] - why.odds[a.to])
    .map(({ to, way }): [number, string] => {
      const always = !way || (way.from < 0 && ["", "true"].includes(way.when));
      return [
        to,
        percent(why.odds[to]) + (always ? "" : `, ${reasonFor({ ...way, from: why.state })}`),
      ];
    });
  const sudden = open
    .filter((way) => !way.drawn && (way.from >= 0 || way.to !== why.state))
    .map((way): [number, string] => [way.to, reasonFor(way)]);
  return (
    <dl>
      {[...drawn, ...sudden].map(([to, reason]) => (
        <div key={`${to} ${reason}`}>
          <dt>→ {spaced(states[to].name)}</dt>
          <dd>{reason}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Brain({ species, why }: { species: Species; why: Explanation }): JSX.Element {
  const { states, transitions } = species;
  const { height, places } = layOut(states.length);
  const open = transitions.filter(
    ({ from, to }) => from === why.state || (from < 0 && to !== why.state),
  );
  const arrows = [...transitions.filter(({ from }) => from >= 0 && from !== why.state), ...open];
  return (
    <figure class="brain">
      <figcaption>
        Its brain is in <b>{spaced(states[why.state].name)}</b>
      </figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${height}`}
        role="img"
        aria-label="Its states, and the ways between them"
      >
        <ArrowHeads />
        {arrows.map((way, i) => {
          const from = way.from < 0 ? why.state : way.from;
          const kind = !open.includes(way) ? "shut" : way.drawn ? "open" : "sudden";
          return (
            from !== way.to && (
              <path
                key={`${way.from} ${way.to} ${i}`}
                class={`way ${kind}`}
                d={curve(places[from], places[way.to], BOX)}
                marker-end={`url(#${kind})`}
              />
            )
          );
        })}
        {states.map(({ name }, i) => {
          const text = spaced(name) + (why.odds[i] >= 0.005 ? ` ${percent(why.odds[i])}` : "");
          return (
            <g
              key={name}
              class={i === why.state ? "state lit" : "state"}
              transform={`translate(${places[i].x} ${places[i].y})`}
            >
              <rect x={-BOX.width / 2} y={-BOX.height / 2} {...BOX} rx="8" />
              {linesOf(text).map((line, at, lines) => (
                <text
                  key={line}
                  y={11 * at - 5.5 * (lines.length - 1)}
                  font-size={Math.min(13 - lines.length * 1.5, 160 / line.length)}
                >
                  {line}
                </text>
              ))}
            </g>
          );
        })}
      </svg>
      <Ways species={species} why={why} />
    </figure>
  );
}
