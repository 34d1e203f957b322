// The form of one record, made from its key table. A record inside it is a link to another form.
import type { JSX } from "preact";
import { ownDepthIn } from "../../edit/splice";
import { nameOf, type Spot } from "../../edit/spots";
import { oneLine } from "../../edit/writing";
import { textIn } from "../../state/project";
import { spaced, unquoted } from "../../text/words";
import { Button, Choice, Prose } from "../controls";
import { type Desk, useDesk } from "../desk";
import { Adder, Behaviours } from "./adders";
import { Field } from "./field";

/** These come first, and are on show from the start, since nearly every scenario needs them. */
const USUAL: Record<string, string[]> = {
  scenario: ["species", "world", "title"],
  "story element": ["text", "at", "topics", "importance"],
  species: ["count", "body", "motion", "traits", "senses", "steer", "acts"],
  world: ["size", "step", "duration"],
  body: ["shape"],
};

const inShort = (name: string, doc: string): string =>
  `${spaced(name)}: ${unquoted(doc)
    .split(/(?<=\.) /)[0]
    .slice(0, 70)}`;

function isBorrowed({ workspace }: Desk, spot: Spot): boolean {
  const { draft } = workspace.project.value;
  return (
    spot.given && ownDepthIn(textIn(draft, draft.scenario) ?? "")(spot.path) < spot.path.length
  );
}

function Link({ spot }: { spot: Spot }): JSX.Element {
  const desk = useDesk();
  const { builder } = desk;
  const remove = () => {
    builder.abandon(spot.trail);
    return spot.given && builder.change(spot.removal());
  };
  return (
    <div class="row link">
      <Button
        aria-label={nameOf(spot)}
        act={() => {
          builder.trail.value = spot.trail;
        }}
      >
        <b>{nameOf(spot)}</b>
        <small>
          {isBorrowed(desk, spot) && "borrowed: "}
          {spot.given
            ? oneLine(spot.value ?? null).replace(/^\{|\}$/g, "")
            : unquoted(spot.key.doc)}
        </small>
        ›
      </Button>
      {(spot.given || builder.isBegun(spot.trail)) && (
        <Button aria-label={`Remove ${nameOf(spot)}`} act={remove}>
          ×
        </Button>
      )}
    </div>
  );
}

function Collection({ spot }: { spot: Spot }): JSX.Element {
  const { builder } = useDesk();
  const { members } = spot;
  const begun = builder
    .begunIn(spot.trail)
    .filter((step) => !members.some((member) => member.step === step));
  const addItem = () => {
    const item = spot.member(members.length);
    builder.begin(item.trail);
    if (item.kind === "record" && !item.shorthand) builder.trail.value = item.trail;
  };
  return (
    <section class="collection">
      <h3>{nameOf(spot)}</h3>
      {typeof spot.step === "string" && (
        <small>
          <Prose text={spot.key.doc} />
        </small>
      )}
      {spot.kind === "named" && <Adder spot={spot} />}
      {[...members, ...begun.map((step) => spot.member(step))].map((member) => (
        <Part key={member.step} spot={member} />
      ))}
      {spot.kind !== "named" && (
        <div class="row">
          <Button act={addItem}>
            Add {spot.key.table ? spot.table.name : `to ${nameOf(spot)}`}
          </Button>
        </div>
      )}
    </section>
  );
}

function Part({ spot }: { spot: Spot }): JSX.Element {
  const desk = useDesk();
  if (spot.kind === "leaf") return <Field spot={spot} borrowed={isBorrowed(desk, spot)} />;
  if (spot.shorthand)
    return <Field spot={spot.shorthand} outer={spot} borrowed={isBorrowed(desk, spot)} />;
  return spot.kind === "record" ? <Link spot={spot} /> : <Collection spot={spot} />;
}

function Kinds({ spot }: { spot: Spot }): JSX.Element {
  const { builder } = useDesk();
  const part = spot.part(builder.isBegun);
  const choose = async (first: string) => {
    const kept = spot.fields(part).filter(({ key, given }) => given && !part?.keys.includes(key));
    builder.abandon(spot.trail);
    builder.begin(spot.trail);
    if (first) builder.begin([...spot.trail, first]);
    if (spot.part())
      await builder.change(
        spot.setTo(new Map(kept.map(({ key, value }) => [key.name, value ?? null]))),
      );
  };
  const options = spot.parts.map(({ keys, doc }): [string, string] => [
    keys[0].name,
    inShort(keys[0].name, doc),
  ]);
  return (
    <Choice
      label="Kind"
      value={part?.keys[0].name ?? ""}
      options={[
        ["", spot.table.part_optional ? "No special kind" : "Choose its kind…"],
        ...options,
      ]}
      choose={choose}
    />
  );
}

export function Form({ spot }: { spot: Spot }): JSX.Element {
  const { builder } = useDesk();
  const { table, parts } = spot;
  const part = spot.part(builder.isBegun);
  const undecided = parts.length > 0 && !part && !table.part_optional;
  const fields = undecided
    ? []
    : spot.fields(part).filter(({ key }) => !["like", "format"].includes(key.name));
  const usual = USUAL[table.name] ?? [];
  const rank = ({ key }: Spot) =>
    usual.includes(key.name) ? usual.indexOf(key.name) : usual.length;
  const isShown = ({ given, key, trail }: Spot) =>
    given ||
    key.required ||
    key.name === table.shorthand ||
    usual.includes(key.name) ||
    builder.isBegun(trail);
  const rest = fields.filter((field) => !isShown(field));
  const add = (name: string) => {
    const field = rest.find(({ step }) => step === name) as Spot;
    builder.begin(field.trail);
    if (field.kind === "record" && !field.shorthand) builder.trail.value = field.trail;
  };
  return (
    <>
      {parts.length > 0 && <Kinds spot={spot} />}
      {table.name === "species" && <Behaviours species={spot} />}
      {spot.parent && (
        <p class="quiet">
          <Prose text={(part ?? table).doc} />
        </p>
      )}
      {fields
        .filter(isShown)
        .sort((a, b) => rank(a) - rank(b))
        .map((field) => (
          <Part key={field.step} spot={field} />
        ))}
      {rest.length > 0 && (
        <div class="row">
          <Choice
            label="Add a key"
            prompt="More…"
            options={rest.map(({ key }) => [key.name, inShort(key.name, key.doc)])}
            choose={add}
          />
        </div>
      )}
    </>
  );
}
