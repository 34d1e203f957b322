// The page's layout.
import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { storageFails } from "../state/storage";
import { Charts } from "./charts";
import { useDesk } from "./desk";
import { Editor } from "./editor";
import { Header } from "./header";
import { NotebookPanel } from "./notebook";
import { Picture } from "./picture";
import { RunPanel } from "./run";
import { Sliders } from "./sliders";
import { Transport } from "./transport";
import { Why } from "./why";

const PANELS = { Sliders, Why, Notebook: NotebookPanel, Editor, Log: RunPanel };
type Tab = keyof typeof PANELS;
const TABS = Object.keys(PANELS) as Tab[];

function Side(): JSX.Element {
  const { lab, drafts } = useDesk();
  const tab = useSignal<Tab>("Sliders");
  const Panel = PANELS[tab.value];
  useSignalEffect(() => {
    if (lab.selected.value) tab.value = "Why";
  });
  useSignalEffect(() => {
    if (drafts.all.value[0]?.applied === "") tab.value = "Editor";
  });
  const move = ({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>) => {
    const by = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[key];
    if (!by) return;
    const index = (TABS.indexOf(tab.value) + by) % TABS.length;
    tab.value = TABS[index];
    (currentTarget.children[index] as HTMLElement).focus();
  };
  return (
    <aside class={tab.value.toLowerCase()}>
      <div role="tablist" onKeyDown={move}>
        {TABS.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={tab.value === name}
            onClick={() => {
              tab.value = name;
            }}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={tab.value}>
        {storageFails.value && (
          <p class="warning">
            This browser is not keeping your work. Save or download it before you leave.
          </p>
        )}
        <Panel />
      </div>
    </aside>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <main>
        <Picture />
        <Transport />
        <Charts />
      </main>
      <Side />
    </>
  );
}
