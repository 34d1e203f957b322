// The project's files, with errors marked on their lines.
import { undo } from "@codemirror/commands";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { baseName } from "../engine/sources";
import type { Complaint } from "../engine/types";
import { readFiles } from "../state/opening";
import { fileNames, hasPending, isEdited, textIn } from "../state/project";
import type { Workspace } from "../state/workspace";
import { sentence } from "../text/words";
import { Button, Choice, FileButton, Prose } from "./controls";
import { useDesk } from "./desk";

const PAUSE_MS = 300;

function Sheet(): JSX.Element {
  const { workspace, sheets } = useDesk();
  const holder = useRef<HTMLDivElement>(null);
  const verdict = useSignal<{ id: string; error: Complaint | null } | null>(null);
  const { id, draft } = workspace.project.value;
  const name = sheets.name.value;

  useLayoutEffect(() => {
    const { dom } = sheets.view;
    if (holder.current?.firstChild !== dom) holder.current?.replaceChildren(dom);
  }, [id, name, draft]);

  useEffect(() => {
    let latest = true;
    const timer = setTimeout(async () => {
      const found = await workspace.check(draft);
      if (!latest) return;
      verdict.value = { id, error: found.error };
      sheets.mark(found);
    }, PAUSE_MS);
    return () => {
      latest = false;
      clearTimeout(timer);
    };
  }, [id, name, draft]);

  const error = verdict.value?.id === id && verdict.value.error;
  return (
    <>
      <div ref={holder} class="sheet" />
      <div aria-live="polite">
        {error && (
          <Button class="verdict" act={() => sheets.goTo(error)}>
            <Prose text={sentence(error)} />
          </Button>
        )}
      </div>
    </>
  );
}

function statusOf({ stalled, project, setup }: Workspace): string {
  if (stalled.value) return "Nothing is running yet.";
  if (hasPending(project.value)) return "These changes are not running yet.";
  return `This is what is running${setup.value.settings.length ? ", but for values that were set apart from the text" : ""}.`;
}

export function Editor(): JSX.Element {
  const { workspace, sheets, opener } = useDesk();
  const project = workspace.project.value;
  const [names, name] = [sheets.names.value, sheets.name.value];
  const original = textIn(project.original, name);
  const data = fileNames(project.draft).filter((other) => !names.includes(other));
  return (
    <>
      <div class="row actions">
        <Button class="chief" title="Ctrl+Enter" act={() => sheets.run()}>
          Run this
        </Button>
        <Button
          disabled={original === undefined || original === textIn(project.draft, name)}
          act={() => workspace.type(name, original ?? "")}
          done="The file is as it came. Undo brings your changes back."
          aria-label="Back to the original"
        >
          Original
        </Button>
        <Button aria-label="Undo" title="Ctrl+Z" act={() => undo(sheets.view)}>
          ↶
        </Button>
        <FileButton
          take={async (chosen) => opener.addFiles(await readFiles(chosen))}
          title="Data, or scenarios to borrow from"
        >
          Add files
        </FileButton>
        <Button
          disabled={!project.own && !isEdited(project)}
          act={() =>
            confirm("Delete this copy, and all your changes to it, from this browser?") &&
            opener.forget()
          }
        >
          Delete
        </Button>
        {names.length > 1 && (
          <Choice
            label="File"
            value={name}
            options={names.map((other) => [other, baseName(other)])}
            choose={(other) => {
              sheets.chosen.value = other;
            }}
          />
        )}
      </div>
      <p class="quiet">
        {statusOf(workspace)} {data.length > 0 && `It also has ${data.map(baseName).join(", ")}.`}
      </p>
      <Sheet />
    </>
  );
}
