// Arrows between the boxes of a behaviour graph.
import type { JSX } from "preact";
import type { Point } from "../engine/types";

interface Size {
  width: number;
  height: number;
}

function edgeTowards(from: Point, to: Point, box: Size): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = Math.min((box.width / 2 + 2) / Math.abs(dx), (box.height / 2 + 2) / Math.abs(dy));
  return { x: from.x + share * dx, y: from.y + share * dy };
}

/** It bows, so that the ways there and back are apart. */
export function curve(from: Point, to: Point, box: Size): string {
  const bow = {
    x: (from.x + to.x) / 2 + (to.y - from.y) / 9,
    y: (from.y + to.y) / 2 - (to.x - from.x) / 9,
  };
  const [start, end] = [edgeTowards(from, bow, box), edgeTowards(to, bow, box)];
  return `M${start.x} ${start.y}Q${bow.x} ${bow.y} ${end.x} ${end.y}`;
}

export function ArrowHeads(): JSX.Element {
  return (
    <>
      {" "}
      {["shut", "open", "sudden"].map((kind) => (
        <marker
          key={kind}
          id={kind}
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerUnits="userSpaceOnUse"
          markerWidth="8"
          markerHeight="8"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8Z" />
        </marker>
      ))}
    </>
  );
}
