// Live charts of numbers, events and measures.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import type { Sample } from "../engine/world";
import { figure, spaced, timeUnit } from "../text/words";
import { markColour } from "../view/marks";
import { useDesk } from "./desk";

const REDRAW_MS = 250;
const DASHES = [[], [7, 3], [2, 3], [9, 3, 2, 3]];

interface Line {
  label: string;
  colour: string;
  read(sample: Sample): number | null;
}

function optionsOf(lines: Line[]): uPlot.Options {
  const axis = {
    font: "11px system-ui",
    stroke: "#55625b",
    grid: { stroke: "#e6ebe7", width: 1 },
    ticks: { show: false },
  };
  const times = (plot: uPlot, ticks: number[]) => {
    const [unit, length] = timeUnit(plot.scales.x.max ?? 0);
    return ticks.map((tick) => `${figure(tick / length)} ${unit}`);
  };
  const incrs = [
    0.1,
    0.2,
    0.5,
    1,
    2,
    5,
    10,
    20,
    30,
    60,
    120,
    300,
    600,
    1200,
    1800,
    3600,
    7200,
    21_600,
    43_200,
    ...[1, 2, 5, 10, 30, 100, 365, 1e3, 1e4].map((days) => days * 86_400),
  ];
  return {
    width: 1,
    height: 1,
    padding: [8, 18, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false },
      y: {
        range: (_, least, most) => [Math.min(0, least ?? 0), Math.max(0, 1.08 * (most ?? 0)) || 1],
      },
    },
    axes: [
      { ...axis, size: 20, space: 60, incrs, values: times },
      {
        ...axis,
        size: 42,
        space: 22,
        values: (_, ticks) =>
          ticks.map((tick) => (tick < 1e4 ? figure(tick) : `${figure(tick / 1e3)}k`)),
      },
    ],
    series: [
      {},
      ...lines.map(({ colour }, i) => ({
        stroke: colour,
        width: 2,
        dash: DASHES[i % DASHES.length],
        points: { show: false },
      })),
    ],
  };
}

function Chart({ title, doc, lines }: { title: string; doc?: string; lines: Line[] }): JSX.Element {
  const { lab } = useDesk();
  const holder = useRef<HTMLDivElement>(null);
  const latest = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const element = holder.current as HTMLElement;
    const plot = new uPlot(optionsOf(lines), [[], ...lines.map(() => [])], element);
    const sizes = new ResizeObserver(() =>
      plot.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    let drawn: Sample[] = [];
    const timer = setInterval(() => {
      if (drawn === lab.samples.value) return;
      drawn = lab.samples.value;
      // For a moment after another scenario is opened, its samples may lack this chart's columns.
      const series = lines.map(({ read }) => drawn.map((sample) => read(sample) ?? null));
      const last = series.map((values) => figure(values[values.length - 1] ?? null));
      plot.setData([drawn.map(({ time }) => time), ...series]);
      if (lines.length === 1 && latest.current) latest.current.textContent = last[0];
      element.ariaLabel = lines.map(({ label }, i) => `${label} is ${last[i]}`).join(", ");
    }, REDRAW_MS);
    sizes.observe(element);
    return () => {
      clearInterval(timer);
      sizes.disconnect();
      plot.destroy();
    };
  }, [lab, lines]);
  return (
    <figure>
      <figcaption title={doc}>
        <b>{title}</b>
        <span ref={latest} />
        {lines[0].label !== title &&
          lines.map(({ label, colour }, i) => (
            <span key={label}>
              <svg viewBox="0 0 18 4" aria-hidden="true">
                <path
                  d="M0 2H18"
                  stroke={colour}
                  stroke-width="2.5"
                  stroke-dasharray={DASHES[i % DASHES.length].join(" ")}
                />
              </svg>
              {label}
            </span>
          ))}
      </figcaption>
      <div ref={holder} role="img" aria-label={title} />
    </figure>
  );
}

export function Charts(): JSX.Element {
  const { species, events, measures } = useDesk().lab.model.value;
  const anyMoves = species.some(({ moves }) => moves);
  const numbers = species.flatMap(({ name, colour, moves }, i): Line[] =>
    moves || !anyMoves ? [{ label: spaced(name), colour, read: (s) => s.counts[i] }] : [],
  );
  const one = (label: string, read: Line["read"], colour: string, doc?: string) => (
    <Chart key={label} title={label} doc={doc} lines={[{ label, colour, read }]} />
  );
  const eventCharts = events.map((name, i) =>
    one(`${spaced(name)} events so far`, (s) => s.events[i], markColour(0)),
  );
  const kills = events.indexOf("kill");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
    <section class="charts" aria-label="Charts" tabIndex={0}>
      {numbers.length > 0 && <Chart title="alive" lines={numbers} />}
      {eventCharts[kills]}
      {measures.map(({ name, doc }, i) =>
        one(spaced(name), (s) => s.measures[i], markColour(1), doc),
      )}
      {eventCharts.filter((_, i) => i !== kills)}
    </section>
  );
}
