// Starts the lab: the engine in a worker, then the page.
import { render } from "preact";
import { prepareEngine } from "./engine/connect";
import { complaintOf } from "./engine/problem";
import type { Complaint } from "./engine/types";
import { Drafts } from "./state/drafts";
import { Lab } from "./state/lab";
import { Notebook } from "./state/notebook";
import { Page } from "./state/page";
import { Player } from "./state/player";
import { readLink } from "./state/setup";
import { Tour } from "./state/tour";
import { Trials } from "./state/trials";
import { sentence } from "./text/words";
import { App } from "./ui/app";
import { type Desk, DeskContext } from "./ui/desk";
import { Stage } from "./view/stage";

async function start(): Promise<Desk> {
  const page = new Page();
  const connect = await prepareEngine(page.shipped);
  const { service } = await connect();
  const open = async (setup = page.setup) =>
    new Lab(service, setup, await service.open(setup.project, setup.seed, setup.settings));
  let lab: Lab;
  let badLink: Complaint | null = null;
  try {
    lab = await open(readLink(location.hash) ?? page.setup);
  } catch (thrown) {
    badLink = complaintOf(thrown);
    lab = await open();
  }
  if (badLink) lab.complain(badLink);
  addEventListener("hashchange", () =>
    lab.attempt(() => lab.open(readLink(location.hash) ?? page.setup)),
  );

  const player = new Player(lab);
  return {
    page,
    lab,
    player,
    stage: new Stage(lab, player),
    drafts: new Drafts(lab, page.shipped),
    notebook: new Notebook(),
    trials: new Trials(lab, connect),
    tour: new Tour(lab, player),
  };
}

const root = document.getElementById("lab") as HTMLElement;
start().then(
  (desk) => {
    Object.assign(window, { desk }); // for the browser's console, and for tests
    render(
      <DeskContext.Provider value={desk}>
        <App />
      </DeskContext.Provider>,
      root,
    );
  },
  (thrown) =>
    render(<p role="alert">The lab cannot start. {sentence(complaintOf(thrown))}</p>, root),
);
