// Why the chosen animal does what it does.
import { useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Agent, Explanation, Species } from "../engine/types";
import { amount, length } from "../text/units";
import { capital, figure, spaced } from "../text/words";
import { reasonsOf } from "../view/reasons";
import { Brain } from "./brain";
import { Button, Choice, Prose } from "./controls";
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
      .map(({ name, unit, value, least, most }) => {
        const faded = drives && Math.abs(value) < 1e-3 && most >= 1 && !unit; // as a half-life leaves it
        const share = Number.isFinite(most - least)
          ? (value - least) / (most - least)
          : drives
            ? value
            : undefined;
        return (
          <Row key={name} name={name} share={share} text={amount(faded ? 0 : value, unit, 2)} />
        );
      });
  const reasons = reasonsOf(why);
  const senses = reasons.senses.map(({ name, colour, count, range, x, y }) => (
    <Row
      key={name}
      name={name}
      colour={colour}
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
  const pulls = reasons.pulls.map(({ name, colour, share, x, y }) => (
    <Row key={name} name={name} colour={colour} share={share} text={figure(Math.hypot(x, y), 2)} />
  ));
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
    return (
      <p>
        Pick an animal in the picture, or choose a species above, to see why it does what it does.
      </p>
    );
  const species = lab.model.value.species[agent.species];
  const { ids, stage, speed, x, y } = populations[agent.species];
  const row = ids.indexOf(agent.id);
  if (row < 0) return <h2>{capital(lab.fateOf(agent))}</h2>;
  const facts = [
    stage && spaced(species.stages[stage[row]].name),
    species.moves && amount(speed[row], "m/s", 2),
  ];
  return (
    <>
      <h2>
        {lab.nameOf(agent)} <small>{facts.filter(Boolean).join(", ")}</small>
      </h2>

      {why && why.odds.length === species.states.length && (
        <Reasons species={species} why={why}>
          <Learnt key={agent} why={why} />
          <Remembered why={why} at={{ x: x[row], y: y[row] }} />
        </Reasons>
      )}
      {species.doc && (
        <p class="quiet">
          <Prose text={species.doc} />
        </p>
      )}
    </>
  );
}

export function Why(): JSX.Element {
  const { lab, stage, notices } = useDesk();
  const agent = lab.selected.value;
  const chosen = agent?.species;
  const lives = useComputed(() => !!lab.frame.value.why).value;
  const takeOut = async (agent: Agent) => {
    await lab.remove([agent]);
    notices.say(`${capital(lab.fateOf(agent))}.`);
  };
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
        <Button disabled={chosen === undefined} aria-label="Previous" act={() => browse(-1)}>
          ‹
        </Button>
        <Button disabled={chosen === undefined} aria-label="Next" act={() => browse(1)}>
          ›
        </Button>
        <Button disabled={!agent || !lives} act={() => agent && takeOut(agent)}>
          Take out
        </Button>
      </div>
      <Chosen />
    </>
  );
}
