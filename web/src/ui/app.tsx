// The page's layout.
import type { JSX, TargetedKeyboardEvent } from "preact";
import { storageFails } from "../state/storage";
import { BuildPanel } from "./build/panel";
import { Charts } from "./charts";
import { Button } from "./controls";
import { useDesk } from "./desk";
import { Editor } from "./editor";
import { GuidePanel } from "./guide";
import { Header } from "./header";
import { Messages } from "./messages";
import { NotebookPanel } from "./notebook";
import type { Tab } from "./panels";
import { Picture } from "./picture";
import { RunPanel } from "./run";
import { Sliders } from "./sliders";
import { Transport } from "./transport";
import { Why } from "./why";

const PANELS: Record<Tab, () => JSX.Element | null> = {
  Guide: GuidePanel,
  Sliders,
  Why,
  Charts,
  Notebook: NotebookPanel,
  Build: BuildPanel,
  Editor,
  Log: RunPanel,
};

function Tabs(): JSX.Element {
  const { panels } = useDesk();
  const [tabs, open] = [panels.tabs.value, panels.open.value];
  const move = ({ key, currentTarget, target }: TargetedKeyboardEvent<HTMLElement>) => {
    const by = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
    if (!by) return;
    const buttons = [...currentTarget.children] as HTMLElement[];
    const index = (buttons.indexOf(target as HTMLElement) + by) % tabs.length;
    panels.show(tabs[index]);
    buttons[index].focus();
  };
  return (
    <div class="tabs">
      <div role="tablist" onKeyDown={move}>
        {tabs.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={open === name}
            onClick={() => panels.show(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {panels.phone.value && open && (
        <Button aria-label="Close the panel" act={() => panels.fold()}>
          ×
        </Button>
      )}
    </div>
  );
}

function Side(): JSX.Element {
  const { panels } = useDesk();
  const tab = panels.open.value;
  const Panel = tab && PANELS[tab];
  return (
    <aside class={tab ? `${tab.toLowerCase()}-panel` : "folded"}>
      <Tabs />
      {Panel && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
        <div key={tab} role="tabpanel" aria-label={tab} tabIndex={0}>
          {storageFails.value && (
            <p class="warning">
              This browser is not keeping your work. Save or download it before you leave.
            </p>
          )}
          <Panel />
        </div>
      )}
      {panels.covering.value && <Messages />}
    </aside>
  );
}

export function App(): JSX.Element {
  const { panels, notices } = useDesk();
  const layout = panels.covering.value ? "covered" : panels.open.value ? "" : "folded";
  return (
    <div class={`desk ${layout}`} onInput={() => notices.forgive()}>
      <Header />
      <main>
        <Picture />
        <Transport />
        {!panels.small.value && <Charts />}
      </main>
      <Side />
    </div>
  );
}
