// What the pointer and the keys do to the picture.
import { type Grip, listen } from "./gestures";
import type { Stage } from "./stage";
import type { Move } from "./walk";

const ARROWS: Record<string, [Move, number, number]> = {
  arrowup: ["ahead", 0, 1],
  arrowdown: ["back", 0, -1],
  arrowleft: ["left", 1, 0],
  arrowright: ["right", -1, 0],
};
const LETTERS: Record<string, string> = {
  KeyW: "arrowup",
  KeyS: "arrowdown",
  KeyA: "arrowleft",
  KeyD: "arrowright",
};

/** A drag shorter than this may be the start of a pinch, so it does not end Follow. */
const DELIBERATE_PIXELS = 50;

function drag(stage: Stage, dx: number, dy: number, grip: Grip, travelled: number): void {
  const { element, gaze, following } = stage;
  const across = Math.min(element.clientWidth, element.clientHeight);
  const flat = stage.flat.value;
  stage.tracking = false;
  if (stage.walk.agent.value) gaze.bearing += dx / across;
  else if (!flat && grip === "plain") gaze.orbit((-3 * dx) / across, (2 * dy) / across);
  else if (!following.value || (grip !== "pinch" && travelled > DELIBERATE_PIXELS)) {
    stage.letGo();
    gaze.pan(-dx / across, dy / across, flat ? Math.PI / 2 : gaze.bearing);
  }
  stage.redraw();
}

/** Gives false for a key that means nothing here. */
function press(stage: Stage, event: KeyboardEvent, down: boolean, toggle: () => void): boolean {
  const { walk, element } = stage;
  const arrow = ARROWS[LETTERS[event.code] ?? event.key.toLowerCase()];
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (walk.agent.value && (arrow || event.key === "Shift"))
    walk.held[down ? "add" : "delete"](arrow?.[0] ?? "run");
  else if (!down) return false;
  else if (arrow)
    drag(stage, 30 * arrow[1], 30 * arrow[2], event.shiftKey ? "other" : "plain", Infinity);
  else if (event.key === "+" || event.key === "=") stage.zoom(1.25);
  else if (event.key === "-") stage.zoom(0.8);
  else if (event.key === "Enter")
    stage.tap({ x: element.clientWidth / 2, y: element.clientHeight / 2 });
  else if (event.key === " ") toggle();
  else if (event.key === "Escape") {
    walk.end();
    stage.dropping.value = null;
  } else return false;
  return true;
}

/** `toggle` plays or pauses. */
export function takeInput(stage: Stage, toggle: () => void): void {
  const { element } = stage;
  Object.assign(element, { className: "picture", tabIndex: 0 });
  element.setAttribute("role", "application");
  element.setAttribute(
    "aria-label",
    "The world. Arrow keys turn it, and with shift move it. Plus and minus zoom. Enter chooses what is in the middle.",
  );
  element.addEventListener(
    "keydown",
    (event) => press(stage, event, true, toggle) && event.preventDefault(),
  );
  element.addEventListener("keyup", (event) => press(stage, event, false, toggle));
  element.addEventListener("blur", () => stage.walk.held.clear());
  listen(element, {
    tap: (pixel) => stage.tap(pixel),
    drag: (...move) => drag(stage, ...move),
    zoom: (factor) => stage.zoom(factor),
  });
}
