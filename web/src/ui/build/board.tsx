// Drawing on the map, and moving, resizing and deleting what is there.
import { useSignal } from "@preact/signals";
import type { JSX, TargetedPointerEvent } from "preact";
import { erasing, pencilsFor } from "../../edit/pencils";
import { shapesIn } from "../../edit/shapes";
import { nameOf } from "../../edit/spots";
import { Problem } from "../../engine/problem";
import type { Point } from "../../engine/types";
import { length } from "../../text/units";
import { Button, Choice } from "../controls";
import { useDesk } from "../desk";
import { Backdrop, BackdropChooser } from "./backdrop";
import { type Drag, dragged, draggedTo, drawnBy, gridAt, outlineOf } from "./dragging";

const FREEHAND_PIXELS = 24;
const HINTS = {
  point: "Tap on the map.",
  line: "Drag from one end to the other.",
  box: "Drag from one corner to the opposite one.",
  circle: "Drag from the centre to the rim.",
  polygon: "Drag round the edge.",
};
const MOVING = "move, resize or delete";

export function DrawingTools(): JSX.Element {
  const { builder, stage, player, workspace, lab } = useDesk();
  const root = builder.root.value;
  const labels = [
    MOVING,
    ...(root ? pencilsFor(root, lab.opening.value.drawings).map(({ label }) => label) : []),
  ];
  const choose = (label: string) => {
    if (label && workspace.stalled.value)
      throw new Problem(
        "there is no world to draw on until the scenario runs; give it a species first",
      );
    builder.pencil.value = label;
    if (!label) return;
    player.pause();
    stage.walk.end();
    if (!stage.flat.value || stage.following.value) {
      stage.letGo();
      stage.flatten(true);
    }
  };
  return (
    <Choice
      label="Draw"
      value={builder.pencil.value}
      options={[["", "Draw…"], ...labels.map((label): [string, string] => [label, label])]}
      choose={choose}
    />
  );
}

export function Board(): JSX.Element | null {
  const { builder, stage, lab, notices, workspace } = useDesk();
  const drag = useSignal<Drag | null>(null);
  const chosen = useSignal(-1);
  const answer = useSignal("");
  const [root, scale, label] = [builder.root.value, stage.scale.value, builder.pencil.value];
  if (!builder.wanted.value || workspace.stalled.value || !root || !scale || !label) return null;
  const { width, height } = lab.opening.value.frame.about;
  const shapes = shapesIn(root, { x: width / 2, y: height / 2 });
  const pencil = pencilsFor(root, lab.opening.value.drawings).find((one) => one.label === label);
  const pixels = (points: Point[]) => points.map(({ x, y }) => stage.view.project(x, y) as Point);
  const placeOf = ({ clientX, clientY }: PointerEvent): Point => {
    const box = stage.element.getBoundingClientRect();
    const { x, y } = stage.view.locate({ x: clientX - box.x, y: clientY - box.y }) as Point;
    const snap = (metres: number, most: number) =>
      Math.min(Math.max(gridAt(scale) * Math.round(metres / gridAt(scale)), 0), most);
    return pencil?.exact ? { x, y } : { x: snap(x, width), y: snap(y, height) };
  };
  const press = (event: TargetedPointerEvent<SVGSVGElement>) => {
    const { shape, handle } = pencil ? ({} as DOMStringMap) : (event.target as SVGElement).dataset;
    const place = placeOf(event);
    event.currentTarget.setPointerCapture(event.pointerId);
    chosen.value = Number(shape ?? -1);
    if (shape) builder.trail.value = shapes[Number(shape)].spot.trail;
    if (shape || pencil)
      drag.value = {
        shape: shape ? Number(shape) : undefined,
        handle: handle ? Number(handle) : undefined,
        from: place,
        to: place,
        way: [place],
      };
  };
  const release = async (done: Drag) => {
    const [across, up] = [done.to.x - done.from.x, done.to.y - done.from.y];
    const shape = shapes[done.shape ?? -1];
    if (shape && (across || up)) await builder.change(...shape.movedTo(dragged(shape, done)));
    const enough =
      pencil?.form === "polygon" ? done.way.length > 2 : pencil?.form === "point" || across || up;
    if (!pencil || !enough) return;
    if (pencil.asks && !answer.value.trim())
      throw new Problem(`first type the ${pencil.asks.toLowerCase()}, in the box over the map`);
    const [trail, ...changes] = pencil.draw(drawnBy(pencil, done), answer.value.trim());
    answer.value = "";
    builder.trail.value = trail;
    await builder.change(...changes);
  };
  const now = drag.value;
  const shape = shapes[chosen.value];
  const remove = () => {
    chosen.value = -1;
    builder.trail.value = [];
    return builder.change(...erasing(root, shape));
  };
  return (
    <>
      <svg
        class={pencil ? "board drawing" : "board"}
        role="img"
        aria-label="What the scenario puts on the ground. The forms can change all of it."
        onPointerDown={press}
        onPointerMove={(event) => {
          if (drag.value && event.buttons)
            drag.value = draggedTo(drag.value, placeOf(event), FREEHAND_PIXELS / scale);
        }}
        onPointerUp={async () => {
          const done = drag.value;
          if (done) await notices.act(() => release(done));
          if (drag.value === done) drag.value = null;
        }}
      >
        <Backdrop />
        {shapes.map((one, i) => {
          const points = pixels(now?.shape === i ? dragged(one, now) : one.points);
          return (
            <g key={`${one.spot.trail} ${i}`} class={i === chosen.value ? "chosen" : ""}>
              <path class="grip" data-shape={i} d={outlineOf(one.form, points)} />
              <path d={outlineOf(one.form, points)} />
              {i === chosen.value &&
                points.map(({ x, y }, handle) => (
                  <circle
                    key={`${one.points[handle].x} ${one.points[handle].y}`}
                    data-shape={i}
                    data-handle={handle}
                    cx={x}
                    cy={y}
                    r="9"
                  />
                ))}
            </g>
          );
        })}
        {pencil && now && <path d={outlineOf(pencil.form, pixels(drawnBy(pencil, now)))} />}
      </svg>
      <div class="messages board-help">
        <p>
          <span>
            {now
              ? `${length(now.to.x)} east, ${length(now.to.y)} north`
              : pencil
                ? HINTS[pencil.form]
                : shape
                  ? `Drag ${nameOf(shape.spot)}, or its handles.`
                  : "Pick a shape by its outline."}
          </span>
          {pencil?.asks && (
            <input
              aria-label={pencil.asks}
              placeholder={pencil.asks}
              size={12}
              value={answer.value}
              onInput={({ currentTarget }) => {
                answer.value = currentTarget.value;
              }}
            />
          )}
          <BackdropChooser />
          {shape && !pencil && <Button act={remove}>Delete it</Button>}
          <Button
            act={() => {
              builder.pencil.value = "";
            }}
          >
            Done
          </Button>
        </p>
      </div>
    </>
  );
}
