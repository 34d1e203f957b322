// The page's layout.
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { storageFails } from "../state/storage";
import { Charts } from "./charts";
import { useDesk } from "./desk";
import { Editor } from "./editor";
import { GuidePanel } from "./guide";
import { Header } from "./header";
import { NotebookPanel } from "./notebook";
import { Picture } from "./picture";
import { RunPanel } from "./run";
import { Sliders } from "./sliders";
import { Transport } from "./transport";
import { Why } from "./why";

const PANELS = { Guide: GuidePanel, Sliders, Why, Notebook: NotebookPanel, Editor, Log: RunPanel };
type Tab = keyof typeof PANELS;

function Side(): JSX.Element {
  const { lab, drafts } = useDesk();
  const tab = useSignal<Tab>("Sliders");
  const guided = useComputed(() => lab.model.value.profiles.length > 0);
  const tabs = (Object.keys(PANELS) as Tab[]).filter((name) => guided.value || name !== "Guide");
  const present = useComputed(() => (lab.opening.value.frame.tour?.profile ?? -1) >= 0);
  useSignalEffect(() => {
    if (present.value) tab.value = "Guide";
    else if (!guided.value && tab.peek() === "Guide") tab.value = "Sliders";
  });
  useSignalEffect(() => {
    if (lab.selected.value) tab.value = "Why";
  });
  const Panel = PANELS[tab.value];
  const edit = () => {
    drafts.sought.value = "story:";
    tab.value = "Editor";
  };
  useSignalEffect(() => {
    if (drafts.all.value[0]?.applied === "") tab.value = "Editor";
  });
  const move = ({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>) => {
    const by = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
    if (!by) return;
    const index = (tabs.indexOf(tab.value) + by) % tabs.length;
    tab.value = tabs[index];
    (currentTarget.children[index] as HTMLElement).focus();
  };
  return (
    <aside class={tab.value.toLowerCase()}>
      <div role="tablist" onKeyDown={move}>
        {tabs.map((name) => (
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
        <Panel edit={edit} />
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
