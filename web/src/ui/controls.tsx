// Small controls that several panels use.
import { useSignal } from "@preact/signals";
import type { ButtonHTMLAttributes, ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { piecesOf } from "../text/words";
import { useDesk } from "./desk";

interface ButtonProps
  extends Pick<
    ButtonHTMLAttributes,
    "title" | "disabled" | "class" | "aria-label" | "aria-pressed" | "aria-expanded"
  > {
  act(): unknown;
  /** What to say once it has acted, where that would not show by itself. */
  done?: string;
  children: ComponentChildren;
}

/** Whatever goes wrong in `act` is shown to the user. */
export function Button({ act, done, ...rest }: ButtonProps): JSX.Element {
  const { notices } = useDesk();
  const press = async () => {
    const before = notices.shown.peek();
    await act();
    if (done && [before, null].includes(notices.shown.peek())) notices.say(done);
  };
  return <button type="button" {...rest} onClick={() => notices.act(press)} />;
}

interface EntryProps {
  label: string;
  value: string;
  enter(text: string): unknown;
  placeholder?: string;
  /** The id of a list of suggestions, which `typing` may fill. */
  list?: string;
  typing?(text: string): unknown;
}

/** A box that shows `value`, or what is being typed. Once that is taken or refused, it shows `value` again. */
export function Entry({ label, value, enter, typing, placeholder, list }: EntryProps): JSX.Element {
  const { notices } = useDesk();
  const typed = useSignal<string | null>(null);
  const take = async () => {
    const text = typed.value;
    if (text !== null) await notices.act(() => enter(text));
    if (typed.value === text) typed.value = null;
  };
  return (
    <input
      aria-label={label}
      value={typed.value ?? value}
      placeholder={placeholder}
      list={list}
      autocapitalize="off"
      onFocus={() => typing?.(value)}
      onInput={({ currentTarget }) => {
        typed.value = currentTarget.value;
        typing?.(currentTarget.value);
      }}
      onChange={take}
      onKeyDown={({ key }) => {
        if (key === "Escape") typed.value = null;
      }}
    />
  );
}

interface ChoiceProps {
  label: string;
  /** Without one, it is a menu of things to do. */
  value?: string | number;
  /** Shown while no option is chosen. */
  prompt?: string;
  options: [value: string | number, text: string][];
  choose(value: string): unknown;
}

export function Choice({
  label,
  value = "",
  prompt = "Choose…",
  options,
  choose,
}: ChoiceProps): JSX.Element {
  const { notices } = useDesk();
  const refresh = useSignal(0);
  return (
    <select
      aria-label={label}
      value={String(value)}
      onChange={async ({ currentTarget }) => {
        await notices.act(() => choose(currentTarget.value));
        refresh.value++; // a choice that was refused goes back
      }}
      data-choices={refresh.value}
    >
      {!options.some(([key]) => String(key) === String(value)) && (
        <option value={String(value)}>{prompt}</option>
      )}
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
  const refresh = useSignal(0);
  return (
    <label class="tick" data-choices={refresh.value}>
      <input
        type="checkbox"
        checked={on}
        onChange={async ({ currentTarget }) => {
          await set(currentTarget.checked);
          refresh.value++; // a tick that was refused goes back
        }}
      />
      {children}
    </label>
  );
}

/** Text in which names stand between backticks. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <>{piecesOf(text).map((piece, i) => (i % 2 ? <code key={piece}>{piece}</code> : piece))}</>
  );
}

/** Opens the browser's chooser of files. */
export function FileButton({
  take,
  ...rest
}: Omit<ButtonProps, "act"> & { take(files: File[]): unknown }): JSX.Element {
  const { notices } = useDesk();
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} act={() => chooser.current?.click()} />
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const chosen = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          if (chosen.length) notices.act(() => take(chosen));
        }}
      />
    </>
  );
}
