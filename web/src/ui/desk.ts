// What every part of the page can reach.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Drafts } from "../state/drafts";
import type { Lab } from "../state/lab";
import type { Notebook } from "../state/notebook";
import type { Page } from "../state/page";
import type { Player } from "../state/player";
import type { Tour } from "../state/tour";
import type { Trials } from "../state/trials";
import type { Stage } from "../view/stage";

export interface Desk {
  page: Page;
  lab: Lab;
  player: Player;
  stage: Stage;
  drafts: Drafts;
  notebook: Notebook;
  trials: Trials;
  tour: Tour;
}

export const DeskContext = createContext<Desk>(null as never);
export const useDesk = (): Desk => useContext(DeskContext);
