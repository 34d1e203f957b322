// One text editor for each file that has been looked at. They outlive the panel, and so does their undo.
import { isolateHistory, redo, undo } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { ChangeSpec, Text } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { computed, signal } from "@preact/signals";
import { basicSetup, EditorView } from "codemirror";
import type { Verdict } from "../engine/service";
import type { Complaint } from "../engine/types";
import type { Notices } from "../state/notices";
import { fileNames, isEditable, textIn } from "../state/project";
import type { Workspace } from "../state/workspace";
import { unquoted } from "../text/words";

function markOf(
  { line, column, message }: Complaint,
  text: Text,
  severity: Diagnostic["severity"],
): Diagnostic {
  const { from, to } = text.line(Math.min(Math.max(line, 1), text.lines));
  return {
    from: Math.max(from, Math.min(from + column - 1, to - 1)),
    to,
    severity,
    message: unquoted(message),
  };
}

/** The one stretch that turns a text into another, so that the cursor and the rest stay put. */
function difference(old: string, text: string): ChangeSpec {
  let [from, kept] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (from < shorter && old[from] === text[from]) from++;
  while (kept < shorter - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

export class Sheets {
  readonly names = computed(() => {
    const { draft } = this.workspace.project.value;
    return fileNames(draft).filter((name) => isEditable(draft, name));
  });
  readonly chosen = signal("");
  /** The file on show. */
  readonly name = computed(
    () => this.names.value.find((name) => name === this.chosen.value) ?? this.names.value[0],
  );
  private readonly views = new Map<string, EditorView>();

  constructor(
    private readonly workspace: Workspace,
    private readonly notices: Notices,
  ) {
    workspace.project.subscribe(({ draft }) => this.viewOf(draft.scenario));
  }

  /** That of the file on show. */
  get view(): EditorView {
    return this.viewOf(this.name.peek());
  }

  /** In the scenario's own file. Gives false if there is nothing to undo or redo. */
  step(way: "undo" | "redo"): boolean {
    return { undo, redo }[way](this.viewOf(this.workspace.project.peek().draft.scenario));
  }

  /** A change from outside is an edit like any other, so it can be undone. */
  private viewOf(name: string): EditorView {
    const { id, draft } = this.workspace.project.peek();
    const text = textIn(draft, name) ?? "";
    const view = this.views.get(`${id}/${name}`) ?? this.make(name, text);
    this.views.set(`${id}/${name}`, view);
    const shown = view.state.doc.toString();
    if (shown !== text)
      view.dispatch({ changes: difference(shown, text), annotations: isolateHistory.of("full") });
    return view;
  }

  async run(): Promise<void> {
    await this.workspace.apply();
    if (!this.notices.shown.peek()) this.notices.say("This text is now running, from the start.");
  }

  mark({ error, warnings }: Verdict): void {
    const { view } = this;
    const marks = (complaints: Complaint[], severity: Diagnostic["severity"]) =>
      complaints
        .filter(({ file }) => file === this.name.peek())
        .map((complaint) => markOf(complaint, view.state.doc, severity));
    view.dispatch(
      setDiagnostics(view.state, [
        ...marks(error ? [error] : [], "error"),
        ...marks(warnings, "warning"),
      ]),
    );
  }

  goTo(complaint: Complaint): void {
    if (!this.names.peek().includes(complaint.file)) return;
    this.chosen.value = complaint.file;
    const { view } = this;
    view.dispatch({
      selection: { anchor: markOf(complaint, view.state.doc, "error").from },
      scrollIntoView: true,
    });
    view.focus();
  }

  private make(name: string, doc: string): EditorView {
    return new EditorView({
      doc,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: () => !!this.notices.act(() => this.run()) }]),
        basicSetup,
        yaml(),
        EditorView.lineWrapping,
        lintGutter(),
        EditorView.contentAttributes.of({ "aria-label": "The scenario's text", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          const text = state.doc.toString();
          if (docChanged && text !== textIn(this.workspace.project.peek().draft, name))
            this.notices.act(() => this.workspace.type(name, text));
        }),
      ],
    });
  }
}
