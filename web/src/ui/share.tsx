// A link, or a copy of the page, that opens with the set-up that is running.
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { hasPending } from "../state/project";
import { linkTo } from "../state/setup";
import { disclosuresOf, toShare } from "../state/sharing";
import { download } from "../state/storage";
import { spaced } from "../text/words";
import { Button, Tick } from "./controls";
import { useDesk } from "./desk";
import { Notice } from "./messages";

/** Browsers refuse an address that is much longer. */
const MOST_LINK_LETTERS = 1e6;

function Choices(): JSX.Element {
  const { lab, workspace } = useDesk();
  const { parameters } = lab.model.value;
  const names = parameters.map(({ name }) => name);
  const shown = workspace.setup.value.sliders ?? names;
  return (
    <div class="ticks">
      {parameters.map(({ name, button }) => (
        <Tick
          key={name}
          on={shown.includes(name)}
          set={(on) =>
            workspace.showSliders(
              names.filter((other) => (other === name ? on : shown.includes(other))),
            )
          }
        >
          {button || spaced(name)}
        </Tick>
      ))}
    </div>
  );
}

function Sharing(): JSX.Element {
  const { lab, workspace, page, notices } = useDesk();
  const box = useRef<HTMLTextAreaElement>(null);
  const [running, model] = [workspace.setup.value, lab.model.value];
  const { sources } = useMemo(() => toShare(running, model), [running.sources, model]);
  const setup = { ...running, sources };
  const disclosures = useMemo(() => disclosuresOf(setup, model), [sources, model]);
  const link = location.href.split("#")[0] + linkTo(setup);
  const fits = link.length <= MOST_LINK_LETTERS;
  const copy = async () => {
    box.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      notices.say("The link is copied.");
    } catch {
      notices.say("This browser will not copy it for you. The link is selected: copy it yourself.");
    }
  };
  return (
    <>
      <form method="dialog" class="row">
        <h2>Share this set-up</h2>
        <button type="submit" class="chief last">
          Done
        </button>
      </form>
      <p>
        {fits
          ? "The link carries the scenario, its parameters, the seed and the guide. It works wherever this page can be reached. A saved page holds the lab too, so it can be sent as a file."
          : "This scenario's maps and data are too large for a link. A saved page holds them, with the parameters, the seed and the lab, so it can be sent as a file."}
      </p>
      {disclosures.length > 0 && (
        <p class="warning">
          Whoever has the link or the page can read the files in it: {disclosures.join("; ")}.
        </p>
      )}
      {hasPending(workspace.project.value) && (
        <p class="warning">
          The Editor has changes that are not running, and so are not shared. Run this includes
          them.
        </p>
      )}
      {fits && <textarea ref={box} aria-label="Link" readOnly rows={3} value={link} />}
      <div class="row">
        {fits && <Button act={copy}>Copy the link</Button>}
        <Button act={() => download("lab.html", page.copyWith(setup))} done="Saved lab.html.">
          Save as a page
        </Button>
      </div>
      <div class="messages" aria-live="polite">
        <Notice />
      </div>
      <div class="row">
        <h3>Sliders and buttons to show</h3>
        <Button class="last" act={() => workspace.showSliders(null)}>
          All
        </Button>
        <Button act={() => workspace.showSliders([])}>None</Button>
      </div>
      <Choices />
    </>
  );
}

export function Share(): JSX.Element {
  const { workspace, panels, notices } = useDesk();
  const dialog = useRef<HTMLDialogElement>(null);
  const begin = () => {
    notices.clear();
    panels.sharing.value = true;
    dialog.current?.showModal();
  };
  return (
    <>
      <Button disabled={workspace.stalled.value} act={begin}>
        Share
      </Button>
      <dialog
        ref={dialog}
        aria-label="Share"
        onClose={() => {
          panels.sharing.value = false;
        }}
      >
        {panels.sharing.value && <Sharing />}
      </dialog>
    </>
  );
}
