// Small controls that several panels use.
import { useSignal } from "@preact/signals";
import type { ButtonHTMLAttributes, ComponentChildren, JSX } from "preact";
import type { Species } from "../engine/types";
import { GLYPHS } from "../view/map";
import { useDesk } from "./desk";

interface ButtonProps
  extends Pick<
    ButtonHTMLAttributes,
    "title" | "disabled" | "class" | "aria-label" | "aria-pressed"
  > {
  act(): unknown;
  children: ComponentChildren;
}

/** Whatever goes wrong in `act` is shown to the user. */
export function Button({ act, ...rest }: ButtonProps): JSX.Element {
  const { lab } = useDesk();
  return <button type="button" {...rest} onClick={() => lab.attempt(async () => act())} />;
}

interface EntryProps {
  label: string;
  value: string;
  enter(text: string): unknown;
}

/** A box that shows `value`, and keeps what is typed until it is taken. */
export function Entry({ label, value, enter }: EntryProps): JSX.Element {
  const { lab } = useDesk();
  const typed = useSignal<string | null>(null);
  const take = async () => {
    await enter(typed.value ?? value);
    typed.value = null;
  };
  return (
    <input
      aria-label={label}
      value={typed.value ?? value}
      onInput={({ currentTarget }) => {
        typed.value = currentTarget.value;
      }}
      onChange={() => lab.attempt(take)}
      onKeyDown={({ key }) => {
        if (key === "Escape") typed.value = null;
      }}
    />
  );
}

interface ChoiceProps {
  label: string;
  value: string | number;
  options: [value: string | number, text: string][];
  choose(value: string): unknown;
}

export function Choice({ label, value, options, choose }: ChoiceProps): JSX.Element {
  const { lab } = useDesk();
  const refresh = useSignal(0);
  return (
    <select
      aria-label={label}
      value={String(value)}
      onChange={async ({ currentTarget }) => {
        await lab.attempt(async () => choose(currentTarget.value));
        refresh.value++; // a choice that was refused goes back
      }}
      data-choices={refresh.value}
    >
      {options.map(([key, text]) => (
        <option key={key} value={String(key)}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Tick({
  on,
  set,
  children,
}: {
  on: boolean;
  set(on: boolean): unknown;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={on}
        onChange={({ currentTarget }) => set(currentTarget.checked)}
      />
      {children}
    </label>
  );
}

/** A species' mark on the map. */
export function Glyph({ species, index }: { species: Species; index: number }): JSX.Element {
  return (
    <svg class="glyph" viewBox="-.65 -.65 1.3 1.3" aria-hidden="true">
      <path d={GLYPHS[index % GLYPHS.length]} fill={species.colour} />
    </svg>
  );
}
