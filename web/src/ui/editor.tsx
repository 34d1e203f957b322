// The scenario's text, with errors marked on their lines.
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, linter, lintGutter } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { useSignal } from "@preact/signals";
import { basicSetup, EditorView } from "codemirror";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { baseName } from "../engine/project";
import type { Complaint } from "../engine/types";
import type { Draft } from "../state/drafts";
import { sentence } from "../text/words";
import { Button, Choice } from "./controls";
import { useDesk } from "./desk";

function markOf(
  { line, column, message }: Complaint,
  text: Text,
  severity: Diagnostic["severity"],
): Diagnostic {
  const { from, to } = text.line(Math.min(Math.max(line, 1), text.lines));
  return { from: Math.max(from, Math.min(from + column - 1, to - 1)), to, severity, message };
}

function Sheet({ draft }: { draft: Draft }): JSX.Element {
  const { lab, drafts } = useDesk();
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const verdict = useSignal<Complaint | null>(null);
  const { name, text, original, applied } = draft;

  useEffect(() => {
    const check = async ({ state }: EditorView) => {
      const { error, warnings } = await lab.engine.check(drafts.project());
      const here = ({ file }: Complaint) => file === name;
      verdict.value = error;
      return [
        ...(error && here(error) ? [markOf(error, state.doc, "error")] : []),
        ...warnings.filter(here).map((warning) => markOf(warning, state.doc, "warning")),
      ];
    };
    const view = new EditorView({
      doc: text,
      parent: holder.current as HTMLElement,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: () => !!lab.attempt(() => drafts.apply()) }]),
        basicSetup,
        yaml(),
        EditorView.lineWrapping,
        lintGutter(),
        linter(check, { delay: 300 }),
        EditorView.contentAttributes.of({ "aria-label": "The scenario's text" }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && drafts.edit(name, state.doc.toString()),
        ),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [name, original]);

  // A change from outside is an edit like any other, so it can be undone.
  useEffect(() => {
    const view = editor.current;
    const latest = drafts.all.value.find((other) => other.name === name)?.text ?? text;
    if (view && !view.state.doc.eq(view.state.toText(latest)))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: latest } });
  }, [text]);

  useEffect(() => {
    const anchor = text.indexOf(`\n${drafts.sought.value}`) + 1;
    if (drafts.sought.value && anchor)
      editor.current?.dispatch({
        selection: { anchor },
        effects: EditorView.scrollIntoView(anchor, { y: "start" }),
      });
    drafts.sought.value = "";
  }, []);

  const goToError = () => {
    const view = editor.current;
    if (!view || verdict.value?.file !== name) return;
    view.dispatch({
      selection: { anchor: markOf(verdict.value, view.state.doc, "error").from },
      scrollIntoView: true,
    });
    view.focus();
  };
  return (
    <>
      <div class="row">
        <Button class="chief" title="Ctrl+Enter" act={() => drafts.apply()}>
          Run this
        </Button>
        <Button
          disabled={text === original}
          act={() =>
            confirm("Throw away your changes to this file?") && drafts.edit(name, original)
          }
        >
          Back to the original
        </Button>
        <span class="quiet">
          {text === applied
            ? `This is what is running${lab.setup.value.settings.length ? ", but for the sliders that you have moved" : ""}.`
            : "These changes are not running yet."}
        </span>
      </div>
      <div ref={holder} class="sheet" />
      <div aria-live="polite">
        {verdict.value && (
          <Button class="verdict" act={goToError}>
            {sentence(verdict.value)}
          </Button>
        )}
      </div>
    </>
  );
}

export function Editor(): JSX.Element | null {
  const all = useDesk().drafts.all.value;
  const chosen = useSignal("");
  const draft = all.find(({ name }) => name === chosen.value) ?? all[0];
  if (!draft) return null;
  return (
    <>
      {all.length > 1 && (
        <Choice
          label="File"
          value={draft.name}
          options={all.map(({ name }) => [name, baseName(name)])}
          choose={(name) => {
            chosen.value = name;
          }}
        />
      )}
      <Sheet key={draft.name} draft={draft} />
    </>
  );
}
