// Starts the lab: the engine, then the project that the address names, and then the page.
import { render } from "preact";
import { prepareEngine } from "./engine/connect";
import { complaintOf } from "./engine/problem";
import { Builder } from "./state/builder";
import { Notebook } from "./state/notebook";
import { Notices } from "./state/notices";
import { Opener } from "./state/opening";
import { Page } from "./state/page";
import { Player } from "./state/player";
import { Shelf } from "./state/shelf";
import { Tour } from "./state/tour";
import { Trials } from "./state/trials";
import { Workspace } from "./state/workspace";
import { sentence, unquoted } from "./text/words";
import { App } from "./ui/app";
import { type Desk, DeskContext } from "./ui/desk";
import { Starting } from "./ui/messages";
import { Panels } from "./ui/panels";
import { Sheets } from "./ui/sheets";
import { Stage } from "./view/stage";

const root = document.getElementById("lab") as HTMLElement;

async function start(): Promise<Desk> {
  const page = new Page();
  const connect = await prepareEngine(page.shipped);
  const notices = new Notices();
  const shelf = new Shelf(page.shipped, page.setup);
  const workspace = await Workspace.empty(shelf, notices, connect);
  const opener = new Opener(workspace, shelf, notices, page.setup);
  render(
    <div class="messages">
      <Starting workspace={workspace} />
    </div>,
    root,
  );
  await opener.begin();

  const { lab } = workspace;
  const player = new Player(lab, notices);
  const notebook = new Notebook();
  return {
    page,
    notices,
    shelf,
    workspace,
    opener,
    builder: new Builder(workspace),
    lab,
    player,
    notebook,
    stage: new Stage(lab, player, notices),
    trials: new Trials(workspace, notebook, connect),
    tour: new Tour(lab, player),
    panels: new Panels(workspace),
    sheets: new Sheets(workspace, notices),
  };
}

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
    render(
      <p role="alert">The lab cannot start. {unquoted(sentence(complaintOf(thrown)))}</p>,
      root,
    ),
);
