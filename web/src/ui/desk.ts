// What every part of the page can reach.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Builder } from "../state/builder";
import type { Lab } from "../state/lab";
import type { Notebook } from "../state/notebook";
import type { Notices } from "../state/notices";
import type { Opener } from "../state/opening";
import type { Page } from "../state/page";
import type { Player } from "../state/player";
import type { Shelf } from "../state/shelf";
import type { Tour } from "../state/tour";
import type { Trials } from "../state/trials";
import type { Workspace } from "../state/workspace";
import type { Stage } from "../view/stage";
import type { Panels } from "./panels";
import type { Sheets } from "./sheets";

export interface Desk {
  page: Page;
  notices: Notices;
  shelf: Shelf;
  workspace: Workspace;
  opener: Opener;
  builder: Builder;
  lab: Lab;
  player: Player;
  stage: Stage;
  notebook: Notebook;
  trials: Trials;
  tour: Tour;
  panels: Panels;
  sheets: Sheets;
}

export const DeskContext = createContext<Desk>(null as never);
export const useDesk = (): Desk => useContext(DeskContext);
