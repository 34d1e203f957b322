// Live charts of numbers, events and measures.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Charted } from "../engine/history";
import type { ModelInfo } from "../engine/types";
import type { Deed } from "../state/lab";
import { clock, inUnit, unitFor } from "../text/units";
import { spaced, unquoted } from "../text/words";
import { paletteColour } from "../view/palette";
import { useDesk } from "./desk";
import { CHANGE_COLOUR, DASHES, Plot } from "./plot";
import { Rewind } from "./rewind";

const REDRAW_MS = 250;

interface Line {
  label: string;
  colour: string;
  /** Undefined for a measure, between samples. */
  read(sample: Charted): number | null | undefined;
}

interface Topic {
  title: string;
  doc?: string;
  /** That of a measure. The rest are counts. */
  unit?: string;
  lines: Line[];
}

function topicsOf({ species, events, measures }: ModelInfo): Topic[] {
  const numbers = (title: string, wanted: (index: number) => boolean): Topic[] => {
    const lines = species.flatMap(({ name, colour, visits }, i): Line[] => {
      const label = visits ? `${spaced(name)} (peak)` : spaced(name);
      return wanted(i) ? [{ label, colour, read: (s) => (visits ? s.peaks : s.counts)[i] }] : [];
    });
    return lines.length ? [{ title, lines }] : [];
  };
  const one = (title: string, read: Line["read"], colour: string): Topic => ({
    title,
    lines: [{ label: title, colour, read }],
  });
  const anyLives = species.some(({ moves, plant }) => moves || plant);
  const happenings = events.map((name, i) =>
    one(`${spaced(name)} events so far`, (s) => s.events[i], paletteColour(0)),
  );
  const kills = events.indexOf("kill");
  return [
    ...numbers("alive", (i) => species[i].moves || !anyLives),
    ...numbers("plants alive", (i) => species[i].plant && !species[i].moves),
    ...happenings.filter((_, i) => i === kills),
    ...measures.map(({ name, doc, unit }, i) => ({
      ...one(spaced(name), (s) => s.measures[i], paletteColour(1)),
      doc,
      unit,
    })),
    ...happenings.filter((_, i) => i !== kills),
  ];
}

function LineKey({ line, index }: { line: Line; index: number }): JSX.Element {
  return (
    <svg viewBox="0 0 18 4" aria-hidden="true">
      <path
        d="M0 2H18"
        stroke={line.colour}
        stroke-width="2.5"
        stroke-dasharray={DASHES[index % DASHES.length].join(" ")}
      />
    </svg>
  );
}

function Chart({
  topic,
  samples,
  earlier,
  changes,
}: {
  topic: Topic;
  samples: Charted[];
  earlier: Charted[];
  changes: Deed[];
}): JSX.Element {
  const { title, doc = "", lines } = topic;
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<Plot | null>(null);
  const series = lines.map(({ read }) => samples.map(read));
  const unit = unitFor(
    topic.unit ?? "",
    Math.max(...series[0].map((value) => Math.abs(value ?? 0))),
  );
  const latest = series.map((values) => {
    const value = values.findLast((some) => some !== undefined) ?? null;
    return value === null ? "none" : inUnit(value, unit);
  });
  useLayoutEffect(() => {
    plot.current = new Plot(
      holder.current as HTMLElement,
      lines.map(({ colour }) => colour),
      topic.unit === undefined,
    );
    return () => plot.current?.destroy();
  }, [lines]);
  useLayoutEffect(() => {
    const course = (some: Charted[]) => ({
      times: some.map(({ time }) => time),
      series: lines.map(({ read }) => some.map(read).map((value) => value && value / unit[1])),
    });
    plot.current?.show(
      course(samples),
      course(earlier),
      changes.map(({ time }) => time),
    );
  });
  return (
    <figure>
      <figcaption title={unquoted(doc)}>
        <b>{title}</b>
        {lines.map((line, i) => (
          <span key={line.label}>
            {line.label !== title && (
              <>
                <LineKey line={line} index={i} />
                {line.label}{" "}
              </>
            )}
            {latest[i]}
          </span>
        ))}
      </figcaption>
      <div
        ref={holder}
        role="img"
        aria-label={lines.map(({ label }, i) => `${label} is ${latest[i]}`).join(", ")}
      />
    </figure>
  );
}

export function Charts(): JSX.Element {
  const { lab, panels } = useDesk();
  const model = lab.model.value;
  const topics = useMemo(() => topicsOf(model), [model]);
  const changes = lab.log.value.filter(({ charted }) => charted);
  const change = changes.at(-1);
  // Samples come at every frame, which is more often than charts need to be drawn.
  const drawn = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => {
      drawn.value = lab.frame.peek().about.time;
    }, REDRAW_MS);
    return () => clearInterval(timer);
  }, []);
  const { time, counts, events } = lab.frame.peek().about;
  const sampled = lab.samples.peek();
  const now = { time, counts, events, peaks: counts, measures: [] };
  const samples = (sampled.at(-1)?.time ?? 0) >= time ? sampled : [...sampled, now];
  return (
    <section class="charts" aria-label="Charts" data-until={drawn.value}>
      {panels.phone.value && <Rewind />}
      {lab.earlier.value.length > 0 && (
        <p class="quiet">The faint lines are the run before you rewound it.</p>
      )}
      {change && (
        <p class="quiet">
          <span style={{ color: CHANGE_COLOUR }}>▼</span> marks each change that you made. The
          latest, at {clock(change.time)}: {change.what}
        </p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
      <div tabIndex={0}>
        {topics.map((topic) => (
          <Chart
            key={topic.title}
            topic={topic}
            samples={samples}
            earlier={lab.earlier.value}
            changes={changes}
          />
        ))}
      </div>
    </section>
  );
}
