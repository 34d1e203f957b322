// Why the chosen animal does what it does.
import type { ComponentChildren, JSX } from "preact";
import type { Explanation, Species } from "../engine/types";
import { figure, length, spaced } from "../text/words";
import { markColour } from "../view/marks";
import { Brain } from "./brain";
import { Button, Choice } from "./controls";
import { useDesk } from "./desk";
import { Flow } from "./flow";
import { Learnt, Remembered } from "./learnt";

function Row({
  name,
  colour,
  share,
  text,
}: {
  name: string;
  colour?: string;
  share?: number;
  text: string;
}): JSX.Element {
  return (
    <tr>
      <th scope="row">
        {colour && <i style={{ background: colour }} />}
        {spaced(name)}
      </th>
      {share !== undefined && (
        <td class="gauge">
          <span
            style={{ width: `${100 * Math.min(Math.max(share, 0), 1)}%`, background: colour }}
          />
        </td>
      )}
      <td colSpan={share === undefined ? 2 : 1}>{text}</td>
    </tr>
  );
}

function Table({ title, rows }: { title: string; rows: JSX.Element[] }): JSX.Element | null {
  return rows.length ? (
    <table class="reasons">
      <caption>{title}</caption>
      <tbody>{rows}</tbody>
    </table>
  ) : null;
}

function Reasons({
  species,
  why,
  children,
}: {
  species: Species;
  why: Explanation;
  children: ComponentChildren;
}): JSX.Element {
  const values = (drives: boolean) =>
    why.values
      .filter(({ drive, learnt }) => drive === drives && !learnt)
      .map(({ name, value, least, most }) => {
        const share = Number.isFinite(most - least)
          ? (value - least) / (most - least)
          : drives
            ? value
            : undefined;
        return <Row key={name} name={name} share={share} text={figure(value, 2)} />;
      });
  const strengths = why.pulls.map(({ x, y }) => Math.hypot(x, y));
  const senses = why.percepts.map(({ name, count, range, x, y }, i) => (
    <Row
      key={name}
      name={name}
      colour={markColour(i)}
      text={
        !count
          ? "nothing"
          : range
            ? `${figure(count)}; it heeds one ${length(Math.hypot(x, y))} off`
            : count > 1
              ? figure(count)
              : "yes"
      }
    />
  ));
  const pulls = why.pulls.flatMap(({ rule }, i) =>
    strengths[i]
      ? [
          <Row
            key={rule + markColour(i)}
            name={rule}
            colour={markColour(i)}
            share={strengths[i] / Math.max(...strengths)}
            text={figure(strengths[i], 2)}
          />,
        ]
      : [],
  );
  return (
    <>
      {why.state >= 0 &&
        (species.nodes.length ? (
          <Flow species={species} why={why} />
        ) : (
          <Brain species={species} why={why} />
        ))}
      <Table title="Its drives" rows={values(true)} />
      {children}
      <Table title="What it senses" rows={senses} />
      <Table title="What pulls it, in m/s²" rows={pulls} />
      <Table title="Its traits" rows={values(false)} />
    </>
  );
}

function Chosen(): JSX.Element {
  const { lab } = useDesk();
  const agent = lab.selected.value;
  const { why, populations } = lab.frame.value;
  if (!agent)
    return <p>Click an animal, or choose a species above, to see why it does what it does.</p>;
  const species = lab.model.value.species[agent.species];
  const { ids, stage, speed, x, y } = populations[agent.species];
  const row = ids.indexOf(agent.id);
  if (row < 0) return <h2>{lab.nameOf(agent)} has died</h2>;
  const facts = [
    stage && spaced(species.stages[stage[row]].name),
    species.moves && `${figure(speed[row], 2)} m/s`,
  ];
  return (
    <>
      <h2>
        {lab.nameOf(agent)} <small>{facts.filter(Boolean).join(", ")}</small>
      </h2>
      {species.doc && <p class="quiet">{species.doc}</p>}
      {why && why.odds.length === species.states.length && (
        <Reasons species={species} why={why}>
          <Learnt key={agent} why={why} />
          <Remembered why={why} at={{ x: x[row], y: y[row] }} />
        </Reasons>
      )}
    </>
  );
}

export function Why(): JSX.Element {
  const { lab, stage } = useDesk();
  const chosen = lab.selected.value?.species;
  const options = lab.model.value.species.map(({ name }, i): [number, string] => [i, spaced(name)]);
  const browse = (by: 1 | -1) => chosen !== undefined && stage.browse(chosen, by);
  return (
    <>
      <div class="row">
        <Choice
          label="Species"
          value={chosen ?? ""}
          options={[["", "Choose…"], ...options]}
          choose={(i) => (i ? stage.browse(Number(i), 1) : lab.select(null))}
        />
        <Button disabled={chosen === undefined} act={() => browse(-1)}>
          Previous
        </Button>
        <Button disabled={chosen === undefined} act={() => browse(1)}>
          Next
        </Button>
      </div>
      <Chosen />
    </>
  );
}
