// A behaviour graph to edit. An arrow is dragged from one state to another, and the chosen animal's state is lit.
import { graphlib, layout } from "@dagrejs/dagre";
import { useComputed, useSignal } from "@preact/signals";
import type { JSX, TargetedPointerEvent } from "preact";
import type { Spot } from "../../edit/spots";
import { type Arrow, arrowsFrom, joining } from "../../edit/states";
import type { Point } from "../../engine/types";
import { spaced } from "../../text/words";
import { clamp } from "../../view/maths";
import { ArrowHeads, curve } from "../arrows";
import { Button, Choice } from "../controls";
import { useDesk } from "../desk";

const BOX = { width: 96, height: 34 };
const LEAST_WIDTH = 340;

function layOut(
  states: Spot[],
  arrows: Arrow[],
): { places: Map<string, Point>; width: number; height: number } {
  const graph = new graphlib.Graph().setGraph({
    nodesep: 24,
    ranksep: 36,
    marginx: 14,
    marginy: 14,
  });
  for (const { step } of states) graph.setNode(String(step), { ...BOX });
  for (const { from, to } of arrows)
    if (graph.hasNode(to) && to !== from.step) graph.setEdge(String(from.step), to, {});
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const inset = Math.max(0, LEAST_WIDTH - width) / 2;
  const places = graph
    .nodes()
    .map((name): [string, Point] => [
      name,
      { x: graph.node(name).x + inset, y: graph.node(name).y },
    ]);
  return { places: new Map(places), width: width + 2 * inset, height: Math.max(height, 110) };
}

export function Graph({ brain }: { brain: Spot }): JSX.Element | null {
  const { builder, lab, notices } = useDesk();
  const moved = useSignal(new Map<string, Point>());
  const drag = useSignal<{ state: string; joins: boolean; start: Point; at: Point } | null>(null);
  const chosen = useSignal(-1);
  const sudden = useSignal(false);
  const lit = useComputed(() => {
    const species = lab.model.value.species[lab.selected.value?.species ?? -1];
    return `${species?.name} ${species?.states[lab.frame.value.why?.state ?? -1]?.name}`;
  }).value;
  const states = brain.along(["graph"], builder.isBegun).members;
  if (!states.length) return null;
  const arrows = states.flatMap(arrowsFrom);
  const { places: usual, width, height } = layOut(states, arrows);
  const places = new Map([...usual].map(([name, place]) => [name, moved.value.get(name) ?? place]));
  const pointOf = ({
    currentTarget,
    clientX,
    clientY,
  }: TargetedPointerEvent<SVGSVGElement>): Point =>
    new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
  const press = (event: TargetedPointerEvent<SVGSVGElement>) => {
    const { state, joins, arrow } = (event.target as SVGElement).dataset;
    event.currentTarget.setPointerCapture(event.pointerId);
    chosen.value = Number(arrow ?? -1);
    if (arrow) builder.trail.value = arrows[Number(arrow)].from.trail;
    if (state) drag.value = { state, joins: !!joins, start: pointOf(event), at: pointOf(event) };
  };
  const move = (event: TargetedPointerEvent<SVGSVGElement>) => {
    const { x, y } = pointOf(event);
    if (!drag.value) return;
    drag.value = { ...drag.value, at: { x, y } };
    if (!drag.value.joins)
      moved.value = new Map(moved.value).set(drag.value.state, {
        x: clamp(x, 0, width),
        y: clamp(y, 0, height),
      });
  };
  const release = async () => {
    const done = drag.value;
    const from = states.find(({ step }) => step === done?.state);
    drag.value = null;
    if (!done || !from) return;
    const [to] =
      [...places].find(
        ([, { x, y }]) =>
          Math.abs(x - done.at.x) < BOX.width / 2 && Math.abs(y - done.at.y) < BOX.height / 2,
      ) ?? [];
    if (done.joins || Math.hypot(done.at.x - done.start.x, done.at.y - done.start.y) < 5)
      builder.trail.value = from.trail;
    if (done.joins && to && to !== done.state)
      await builder.change(...joining(from, to, sudden.value));
  };
  const pulling = drag.value?.joins && {
    from: places.get(drag.value.state) as Point,
    to: drag.value.at,
  };
  const arrow = arrows[chosen.value];
  return (
    <figure class="brain graph">
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="The states and their arrows. Each state's form has the same."
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={() => notices.act(release)}
      >
        <ArrowHeads />
        {arrows.map(({ from, to, sudden }, i) => {
          const [a, b] = [places.get(String(from.step)), places.get(to)];
          const [kind, d] = [sudden ? "sudden" : "open", a && b && a !== b && curve(a, b, BOX)];
          return (
            d && (
              <g key={`${from.step} ${to} ${i}`} class={i === chosen.value ? "chosen" : ""}>
                <path class="grip" data-arrow={i} d={d} />
                <path class={`way ${kind}`} d={d} marker-end={`url(#${kind})`} />
              </g>
            )
          );
        })}
        {[...places].map(([name, { x, y }]) => (
          <g
            key={name}
            class={lit === `${brain.path[1]} ${name}` ? "state lit" : "state"}
            transform={`translate(${x} ${y})`}
          >
            <rect data-state={name} x={-BOX.width / 2} y={-BOX.height / 2} {...BOX} rx="8" />
            <text font-size={Math.min(13, 150 / name.length)}>{spaced(name)}</text>
            <circle data-state={name} data-joins="yes" cx={BOX.width / 2} r="9" />
          </g>
        ))}
        {pulling && (
          <path
            class="way open"
            d={`M${pulling.from.x} ${pulling.from.y}L${pulling.to.x} ${pulling.to.y}`}
          />
        )}
      </svg>
      <figcaption class="row quiet">
        Drag from a state's dot to the state that follows
        <Choice
          label="Kind of arrow"
          value={String(sudden.value)}
          options={[
            ["false", "when it is complete"],
            ["true", "on a condition"],
          ]}
          choose={(value) => {
            sudden.value = value === "true";
          }}
        />
        {arrow && (
          <Button
            act={() => {
              chosen.value = -1;
              return builder.change(arrow.removal);
            }}
          >
            Delete the arrow
          </Button>
        )}
      </figcaption>
    </figure>
  );
}
