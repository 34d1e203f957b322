// A link, or a copy of the page, that opens with the present scenario, parameters, seed and sliders.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { linkTo, type Setup } from "../state/setup";
import { download } from "../state/storage";
import { spaced } from "../text/words";
import { Button, Tick } from "./controls";
import { useDesk } from "./desk";

/** Browsers refuse an address that is much longer. */
const MOST_LINK_LETTERS = 1e6;

function Sharing(): JSX.Element {
  const { lab, page } = useDesk();
  const box = useRef<HTMLTextAreaElement>(null);
  const setup = lab.setup.value;
  const names = lab.model.value.parameters.map(({ name }) => name);
  const shown = setup.sliders ?? names;
  const link = location.href.split("#")[0] + linkTo(setup);
  const fits = link.length <= MOST_LINK_LETTERS;
  const show = (sliders: Setup["sliders"]) => {
    lab.setup.value = { ...setup, sliders };
  };
  const copy = () => {
    box.current?.select();
    return navigator.clipboard?.writeText(link);
  };
  return (
    <>
      <h2>Share this set-up</h2>
      <p>
        {fits
          ? "The link carries the scenario, its parameters and the seed. It works wherever this page can be reached. A saved page holds the lab too, so it can be sent as a file."
          : "This scenario's maps and data are too large for a link. A saved page holds them, with the parameters, the seed and the lab, so it can be sent as a file."}
      </p>
      {fits && <textarea ref={box} aria-label="Link" readOnly rows={3} value={link} />}
      <div class="row">
        {fits && <Button act={copy}>Copy the link</Button>}
        <Button act={() => download("lab.html", page.copyWith(setup))}>Save as a page</Button>
      </div>
      <h3>Sliders to show</h3>
      <div class="ticks">
        {names.map((name) => (
          <Tick
            key={name}
            on={shown.includes(name)}
            set={(on) =>
              show(names.filter((other) => (other === name ? on : shown.includes(other))))
            }
          >
            {spaced(name)}
          </Tick>
        ))}
      </div>
      <form method="dialog" class="row">
        <Button act={() => show(null)}>All</Button>
        <Button act={() => show([])}>None</Button>
        <button type="submit" class="chief last">
          Done
        </button>
      </form>
    </>
  );
}

export function Share(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = useSignal(false);
  const begin = () => {
    open.value = true;
    dialog.current?.showModal();
  };
  return (
    <>
      <Button act={begin}>Share</Button>
      <dialog
        ref={dialog}
        aria-label="Share"
        onClose={() => {
          open.value = false;
        }}
      >
        {open.value && <Sharing />}
      </dialog>
    </>
  );
}
