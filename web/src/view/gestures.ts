// Mouse, pen and fingers, as taps, drags and zooms.
import type { Point } from "../engine/types";

export interface Gestures {
  tap(pixel: Point): void;
  /** `other` is for two fingers, a second button or the shift key. */
  drag(dx: number, dy: number, other: boolean): void;
  zoom(factor: number): void;
}

const TAP_PIXELS = 6;

export function listen(element: HTMLElement, on: Gestures): void {
  const pointers = new Map<number, Point>();
  let travelled = 0;
  const spread = () => {
    const [a, b] = pointers.values();
    return b ? Math.hypot(a.x - b.x, a.y - b.y) : 1;
  };

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    travelled = pointers.size > 1 || event.button ? Infinity : 0;
  });
  element.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const [dx, dy, before] = [event.clientX - last.x, event.clientY - last.y, spread()];
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    travelled += Math.hypot(dx, dy);
    if (travelled < TAP_PIXELS) return;
    on.drag(
      dx / pointers.size,
      dy / pointers.size,
      pointers.size > 1 || event.shiftKey || event.buttons > 1,
    );
    if (before) on.zoom(spread() / before);
  });
  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled < TAP_PIXELS)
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
