// The Build panel: the scenario as forms, one record at a time.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { nameOf, type Spot } from "../../edit/spots";
import { typedFile } from "../../state/project";
import { capital } from "../../text/words";
import { Button, Prose } from "../controls";
import { useDesk } from "../desk";
import { DrawingTools } from "./board";
import { Form } from "./form";
import { Graph } from "./graph";

const NEW_WORLD = "title: My world\nworld: {size: 100 m, step: 0.2 s, duration: 5 min}\n";

/** The records that lead to it, itself last. */
const recordsTo = (spot: Spot): Spot[] => [
  ...(spot.parent ? recordsTo(spot.parent) : []),
  ...(spot.kind === "record" ? [spot] : []),
];

function Trail({ records }: { records: Spot[] }): JSX.Element {
  const { builder } = useDesk();
  return (
    <nav class="row trail" aria-label="Where this form is">
      {records.slice(0, -1).map((record) => (
        <Button
          key={String(record.trail)}
          act={() => {
            builder.trail.value = record.trail;
          }}
        >
          ‹ {record.parent ? nameOf(record) : "scenario"}
        </Button>
      ))}
      {records.length > 1 && <h2>{nameOf(records[records.length - 1])}</h2>}
    </nav>
  );
}

export function BuildPanel(): JSX.Element {
  const { builder, sheets, opener, panels } = useDesk();
  useEffect(() => {
    builder.wanted.value = true;
    return () => {
      builder.wanted.value = false;
    };
  }, []);
  const [here, complaint] = [builder.here.value, builder.complaint.value];
  const records = here ? recordsTo(here) : [];
  const record = records.at(-1);
  const empty = builder.root.value?.along(["species"]).members.length === 0;
  const brain = records.find((one) => one.part(builder.isBegun)?.name === "graph");
  const step = (way: "undo" | "redo") => sheets.step(way) && builder.run();
  // It has no species yet, so it does not run; the panel says that.
  const begin = () =>
    opener.openFiles(new Map([["my-world.yaml", typedFile(NEW_WORLD)]])).catch(() => {});
  const showText = () => {
    panels.show("Editor");
    if (complaint) requestAnimationFrame(() => sheets.goTo(complaint));
  };
  return (
    <>
      <div class="row actions">
        <Button act={begin}>New world</Button>
        <Button act={() => step("undo")}>Undo</Button>
        <Button act={() => step("redo")}>Redo</Button>
        <DrawingTools />
      </div>
      <div class="unfinished" aria-live="polite">
        {empty && (
          <p class="warning">
            Begin with a species: type a name and press Add, or take one from the library.
          </p>
        )}
        {complaint && !empty && (
          <Button class="verdict" act={showText}>
            Not running yet. <Prose text={capital(complaint.message)} />
          </Button>
        )}
      </div>
      {!here && !complaint && <p class="quiet">Reading the scenario…</p>}
      <Trail records={records} />
      {brain && <Graph brain={brain} />}
      {record && <Form key={String(record.trail)} spot={record} />}
    </>
  );
}
