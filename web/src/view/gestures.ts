// Mouse, pen and fingers, as taps, drags and zooms.
import type { Point } from "../engine/types";

/** `pinch` is for two fingers, and for the one that is left when the other lifts. */
export type Grip = "plain" | "other" | "pinch";

export interface Gestures {
  tap(pixel: Point): void;
  /** `travelled` is how far, in pixels, the pointer has gone since it came down. */
  drag(dx: number, dy: number, grip: Grip, travelled: number): void;
  zoom(factor: number): void;
}

/** How far a tap may slip. */
const TAP_PIXELS = { touch: 12, other: 6 };

export function listen(element: HTMLElement, on: Gestures): void {
  const pointers = new Map<number, Point>();
  let travelled = 0;
  let pinched = false;
  const isTap = ({ pointerType }: PointerEvent) =>
    !pinched && travelled < (pointerType === "touch" ? TAP_PIXELS.touch : TAP_PIXELS.other);
  const spread = () => {
    const [a, b] = pointers.values();
    return b ? Math.hypot(a.x - b.x, a.y - b.y) : 1;
  };

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    pinched = pointers.size > 1;
    travelled = event.button ? Infinity : 0;
  });
  element.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const [dx, dy, before] = [event.clientX - last.x, event.clientY - last.y, spread()];
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    travelled += Math.hypot(dx, dy);
    if (isTap(event)) return;
    const grip = pinched ? "pinch" : event.shiftKey || event.buttons > 1 ? "other" : "plain";
    on.drag(dx / pointers.size, dy / pointers.size, grip, travelled);
    if (before) on.zoom(spread() / before);
  });
  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && isTap(event))
      on.tap({ x: event.offsetX, y: event.offsetY });
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      on.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.04 : 0.0015)));
    },
    { passive: false },
  );
}
