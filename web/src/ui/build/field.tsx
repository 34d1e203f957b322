// One value of a scenario, as a box or a list to choose from, with its help.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { nameOf, type Spot } from "../../edit/spots";
import { isMapping, mapping, valueAt } from "../../edit/tree";
import { listIn, sentencesIn, typedOf } from "../../edit/writing";
import { FORMS, type Key, type Value } from "../../engine/forms";
import { readFiles } from "../../state/opening";
import { figure, spaced } from "../../text/words";
import { Button, Choice, Entry, FileButton, Prose } from "../controls";
import { type Desk, useDesk } from "../desk";

const takesList = ({ forms, holds }: Key): boolean =>
  holds === "many" || !!(forms & (FORMS.pair | FORMS.numbers | FORMS.texts));
/** A number, alone or as the mean of a draw: what comes before, the number and its unit, and what comes after. */
const NUMBER = /^((?:log)?normal\(|)((-?[\d.]+(?:e-?\d+)?)\s*([a-z/°%][a-z\d/°%]*)?)(,.*\)|)$/i;
const MOST_SUGGESTIONS = 30;

const speciesOf = ({ path }: Spot): string => (path[0] === "species" ? String(path[1]) : "");

/** The names that the scenario itself gives to things. */
function thingsFor({ builder }: Desk, spot: Spot): string[] {
  const own = ["species", speciesOf(spot)];
  const places = [
    ["species"],
    ["zones"],
    ["signals"],
    ["fields"],
    ["story", "places"],
    ["building", "rooms"],
    [...own, "senses"],
    ...["graph", "hierarchy", "habits"].map((kind) => [...own, "brain", kind]),
  ];
  return places
    .map((place) => valueAt(builder.root.value?.value, place))
    .flatMap((all) => (isMapping(all) ? [...all.keys()] : []));
}

/** The forms show a name with spaces for its underscores, so it may be typed that way. */
function respelt(value: Value, names: string[]): Value {
  if (Array.isArray(value)) return value.map((item) => respelt(item, names));
  return (
    names.find((name) => name === value) ?? names.find((name) => spaced(name) === value) ?? value
  );
}

/** Those, and then the names that the engine offers there. */
async function namesFor(desk: Desk, spot: Spot): Promise<string[]> {
  const things = thingsFor(desk, spot);
  if (!(spot.key.forms & (FORMS.expression | FORMS.pair)) && spot.key.name)
    return [...things, "kin"];
  return [...things, ...(await desk.lab.engine.ask((service) => service.names(speciesOf(spot))))];
}

/** Each suggestion is the whole text, with its last word completed. */
function Box({
  spot,
  label,
  set,
}: {
  spot: Spot;
  label: string;
  set(text: string): unknown;
}): JSX.Element {
  const desk = useDesk();
  const list = useId();
  const suggestions = useSignal<string[]>([]);
  const suggest = async (text: string) => {
    const [, start, word] = text.match(/^(.*?)([a-z_][\w.]*)?$/is) ?? [];
    const names = spot.key.prose || (!word && text) ? [] : await namesFor(desk, spot);
    const fitting = [...new Set(names)].filter(
      (name) => name.startsWith(word ?? "") && name !== word,
    );
    suggestions.value = fitting.slice(0, MOST_SUGGESTIONS).map((name) => start + name);
  };
  return (
    <>
      <Entry
        label={label}
        value={
          takesList(spot.key) || typeof spot.value !== "string" ? typedOf(spot.value) : spot.value
        }
        enter={set}
        list={list}
        placeholder={spot.key.usual}
        typing={(text) => desk.notices.attempt(() => suggest(text))}
      />
      <datalist id={list}>
        {suggestions.value.map((text) => (
          <option key={text} value={text} />
        ))}
      </datalist>
    </>
  );
}

/** The number goes into `params`, and its name takes its place. */
function makeSlider(
  { builder }: Desk,
  spot: Spot,
  outer: Spot,
  [, before, whole, number, unit = "", after]: RegExpMatchArray,
): Promise<void> {
  const words = outer.trail.filter((step) => typeof step === "string" && step !== "value");
  const stem = [...new Set([words.length > 2 ? words[1] : words[0], words.at(-1)])].join("_");
  const taken = (name: string) =>
    valueAt(builder.root.value?.value, ["params", name]) !== undefined;
  const name =
    [stem, ...Array.from({ length: 99 }, (_, i) => `${stem}_${i + 2}`)].find(
      (one) => !taken(one),
    ) ?? stem;
  const parameter = mapping({ value: whole });
  if (Number(number) > 0 && (spot.step === "count" || !/^(from|above)/.test(spot.key.range)))
    parameter.set(
      "range",
      ["0", figure(4 * Number(number), 6)].map((end) => `${end} ${unit}`.trim()),
    );
  if (spot.step === "count") parameter.set("whole", "true");
  return builder.change([["params", name], parameter], spot.setTo(before + name + after));
}

interface Props {
  spot: Spot;
  /** The record that it stands for, if it is shown in place of that. */
  outer?: Spot;
  borrowed: boolean;
}

export function Field({ spot, outer = spot, borrowed }: Props): JSX.Element {
  const desk = useDesk();
  const { builder } = desk;
  const { key, value } = spot;
  const label = nameOf(outer);
  const remove = () => {
    builder.abandon(outer.trail);
    return spot.given ? builder.change(spot.removal()) : undefined;
  };
  const set = (text: string) => {
    const read: Value = key.sentences
      ? sentencesIn(text)
      : takesList(key)
        ? listIn(text)
        : text.trim();
    return text.trim()
      ? builder.change(
          spot.setTo(key.prose || key.sentences ? read : respelt(read, thingsFor(desk, spot))),
        )
      : remove();
  };
  const addFiles = async (chosen: File[]) => {
    await desk.workspace.addFiles(await readFiles(chosen));
    await set(chosen[0].name);
  };
  const spellOut = async () => {
    builder.trail.value = outer.trail;
    if (outer === spot) await builder.change(spot.setTo(new Map()));
  };
  const lines = typeof value === "string" && value.trimEnd().includes("\n");
  const choices =
    key.forms === FORMS.flag ? ["true", "false"] : key.holds === "many" ? [] : key.choices;
  const number =
    !!(key.forms & FORMS.expression) &&
    spot.path[0] !== "params" &&
    typeof value === "string" &&
    value.match(NUMBER);
  const limits = [
    key.unit && `in ${key.unit.replace("rad", "deg or rad")}`,
    !/000000/.test(key.range) && key.range,
    key.sentences && "one to a line",
    key.forms & FORMS.pair && "a pair is written x, y",
  ];
  return (
    <div class="field">
      <b>
        {label} {borrowed && <small>borrowed</small>}
      </b>
      <div class="row">
        {choices.length ? (
          <Choice
            label={label}
            value={typedOf(value)}
            options={[
              ["", key.usual ? `(${key.usual})` : "Choose…"],
              ...choices.map((choice): [string, string] => [choice, choice]),
            ]}
            choose={set}
          />
        ) : key.sentences ? (
          <textarea
            aria-label={label}
            rows={3}
            value={[value ?? []].flat().join("\n")}
            onChange={({ currentTarget }) => desk.notices.act(() => set(currentTarget.value))}
          />
        ) : lines ? (
          <textarea
            aria-label={label}
            rows={6}
            wrap="off"
            value={value}
            onChange={({ currentTarget }) =>
              desk.notices.act(() => builder.change(spot.setTo(currentTarget.value)))
            }
          />
        ) : key.name === "colour" ? (
          <input
            type="color"
            aria-label={label}
            value={typedOf(value) || "#808080"}
            onChange={({ currentTarget }) => desk.notices.act(() => set(currentTarget.value))}
          />
        ) : (
          <Box spot={spot} label={label} set={set} />
        )}
        {number && (
          <Button
            aria-label={`Make a slider of ${label}`}
            act={() => makeSlider(desk, spot, outer, number)}
            done="It now has a slider, and the Notebook can compare two of its values."
          >
            Slider
          </Button>
        )}
        {key.name === "file" && (
          <FileButton aria-label={`Choose the file for ${label}`} take={addFiles}>
            Choose…
          </FileButton>
        )}
        {outer.key.table > 0 && (
          <Button aria-label={`A form for ${label}`} act={spellOut}>
            …
          </Button>
        )}
        <Button aria-label={`Remove ${label}`} act={remove}>
          ×
        </Button>
      </div>
      <small>
        <Prose text={outer.key.doc} />{" "}
        {limits.some(Boolean) && <i>({limits.filter(Boolean).join("; ")})</i>}
      </small>
    </div>
  );
}
