// What has been collected from guides, in the notebook and in the page that is handed in.
import type { ComponentChildren, JSX } from "preact";
import type { Artefact } from "../state/notebook";

interface Props {
  all: Artefact[] | undefined;
  control?(artefact: Artefact): ComponentChildren;
}

export function Artefacts({ all, control }: Props): JSX.Element | null {
  if (!all?.length) return null;
  return (
    <section>
      <h2>Artefacts</h2>
      {all.map((artefact) => (
        <p key={`${artefact.scenario}/${artefact.name}`}>
          <b>{artefact.name}</b>, from {artefact.place} {control?.(artefact)}
          <br />
          <span class="quiet">{artefact.note}</span>
        </p>
      ))}
    </section>
  );
}
