// What the chosen animal remembers, and how its values have changed while it has been watched.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Explanation, Point } from "../engine/types";
import { duration, length } from "../text/units";
import { figure, spaced } from "../text/words";

const MOST_POINTS = 200;
const MOST_MEMORIES = 12;

function Sparkline({ values }: { values: number[] }): JSX.Element {
  const least = Math.min(...values);
  const span = Math.max(...values) - least || 1;
  const points = values.map(
    (value, i) =>
      `${(100 * i) / Math.max(values.length - 1, 1)},${19 - (18 * (value - least)) / span}`,
  );
  return (
    <svg class="sparkline" viewBox="0 0 100 20" preserveAspectRatio="none" aria-hidden="true">
      <polyline points={points.join(" ")} />
    </svg>
  );
}

/** Give it the animal as its `key`, so that its history begins afresh with another. */
export function Learnt({ why }: { why: Explanation }): JSX.Element | null {
  const histories = useRef(new Map<string, number[]>()).current;
  const rows = why.values
    .filter(({ learnt }) => learnt)
    .map(({ name, value }) => {
      let seen = histories.get(name) ?? [];
      if (seen.length >= MOST_POINTS) seen = seen.filter((_, i) => i % 2 === 0);
      if (seen.at(-1) !== value) seen = [...seen, value];
      histories.set(name, seen);
      return (
        <tr key={name}>
          <th scope="row">{spaced(name.replace(".value.", ".").replaceAll(".", ": "))}</th>
          <td>
            <Sparkline values={seen} />
          </td>
          <td>
            {figure(value, 2)}
            {seen.length > 1 && `, from ${figure(seen[0], 2)}`}
          </td>
        </tr>
      );
    });
  return rows.length ? (
    <table class="reasons">
      <caption>What it has learnt</caption>
      <tbody>{rows}</tbody>
    </table>
  ) : null;
}

export function Remembered({ why, at }: { why: Explanation; at: Point }): JSX.Element | null {
  const latest = why.memories.toSorted((a, b) => a.ago - b.ago).slice(0, MOST_MEMORIES);
  const more = why.memories.length - latest.length;
  return latest.length ? (
    <table class="reasons">
      <caption>
        What it remembers{more > 0 && `: the latest ${latest.length} of ${why.memories.length}`}
      </caption>
      <tbody>
        {latest.map(({ sense, id, x, y, value, ago }) => (
          <tr key={`${sense} ${id} ${x} ${y}`}>
            <th scope="row">
              {spaced(sense)},{" "}
              {id < 0 ? `${length(Math.hypot(x - at.x, y - at.y))} off` : `number ${id}`}
            </th>
            <td>{figure(value, 2)}</td>
            <td>{duration(ago)} ago</td>
          </tr>
        ))}
      </tbody>
    </table>
  ) : null;
}
