// A place in a scenario, with what the key tables say may be there.
import { FORMS, type Key, type Path, type Table, type Tables, type Value } from "../engine/forms";
import { spaced } from "../text/words";
import type { Change } from "./gestures";
import { isMapping, mapping, valueAt } from "./tree";

const PLAIN: Key = {
  name: "",
  doc: "",
  forms: FORMS.text,
  required: false,
  prose: false,
  sentences: false,
  holds: "one",
  usual: "",
  unit: "",
  range: "",
  table: 0,
  choices: [],
};

export class Spot {
  private constructor(
    private readonly tables: Tables,
    readonly key: Key,
    readonly parent: Spot | null,
    /** Its key, or its number in a list. */
    readonly step: string | number,
    readonly value: Value | undefined,
    /** It is its parent's whole value: a bare value for a record, or a lone one for a list. */
    private readonly bare = false,
  ) {}

  static root(tables: Tables, tree: Value): Spot {
    return new Spot(tables, { ...PLAIN, forms: FORMS.record }, null, "", tree);
  }

  /** The steps that lead to it in the forms. */
  get trail(): Path {
    return this.parent ? [...this.parent.trail, this.step] : [];
  }

  /** Those that lead to it in the file. */
  get path(): Path {
    return this.parent ? [...this.parent.path, ...(this.bare ? [] : [this.step])] : [];
  }

  get kind(): "record" | "list" | "named" | "leaf" {
    const { holds, forms } = this.key;
    if (holds === "named") return "named";
    if (holds === "many" && forms & (FORMS.record | FORMS.settings)) return "list";
    if (forms === FORMS.record || (forms & FORMS.record && isMapping(this.value))) return "record";
    return forms & FORMS.settings && typeof this.value !== "string" ? "named" : "leaf";
  }

  get given(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get table(): Table {
    return this.tables.get(this.key.table) as Table;
  }

  /** The kinds of record that it can be. */
  get parts(): Table[] {
    return this.table.parts.map((part) => this.tables.get(part) as Table);
  }

  /** `begun` says whether a key has been chosen in the forms, though it has no value yet. */
  part(begun: (trail: Path) => boolean = () => false): Table | undefined {
    const first = ({ keys }: Table) => keys[0].name;
    return (
      this.parts.find((part) => isMapping(this.value) && this.value.has(first(part))) ??
      this.parts.find((part) => begun([...this.trail, first(part)]))
    );
  }

  /** One for each key that a record of this kind can have. */
  fields(part = this.part()): Spot[] {
    return [...(part?.keys ?? []), ...this.table.keys].map((key) => {
      const bare = this.given && !isMapping(this.value) && key.name === this.table.shorthand;
      return new Spot(
        this.tables,
        key,
        this,
        key.name,
        bare ? this.value : valueAt(this.value, [key.name]),
        bare,
      );
    });
  }

  /** The one value that stands for a record, for as long as that has no other. */
  get shorthand(): Spot | undefined {
    const others =
      isMapping(this.value) && [...this.value.keys()].some((key) => key !== this.table.shorthand);
    if (this.kind !== "record" || others) return undefined;
    return this.fields().find(({ step, kind }) => step === this.table.shorthand && kind === "leaf");
  }

  /** Of a list, or of values by name. */
  get members(): Spot[] {
    const { value } = this;
    if (!this.given) return [];
    if (this.kind === "named")
      return isMapping(value) ? [...value.keys()].map((name) => this.member(name)) : [];
    return (Array.isArray(value) ? [...value.keys()] : [0]).map((index) => this.member(index));
  }

  /** It need not exist yet. */
  member(step: string | number): Spot {
    const lone = step === 0 && this.given && !Array.isArray(this.value);
    const key = this.key.holds === "one" ? PLAIN : { ...this.key, holds: "one" as const };
    return new Spot(
      this.tables,
      key,
      this,
      step,
      lone ? this.value : valueAt(this.value, [step]),
      lone,
    );
  }

  /** The deepest spot that there is along a trail. */
  along([step, ...rest]: Path, begun?: (trail: Path) => boolean): Spot {
    if (step === undefined || this.kind === "leaf") return this;
    const next =
      this.kind === "record"
        ? this.fields(this.part(begun)).find((field) => field.step === step)
        : this.member(step);
    return next?.along(rest, begun) ?? this;
  }

  /** A bare value is spelled out when something is put beside it. */
  setTo(value: Value): Change {
    const { parent, step } = this;
    if (!parent || this.bare) return [this.path, value];
    const shorthand = parent.kind === "record" ? parent.table.shorthand : "";
    if (!parent.given && step === shorthand && parent.parent) return parent.setTo(value);
    if (!parent.given && parent.parent)
      return parent.setTo(typeof step === "number" ? [value] : mapping({ [step]: value }));
    const held = parent.value ?? null;
    if (typeof step === "number")
      return Array.isArray(held) ? [this.path, value] : parent.setTo([held, value]);
    return isMapping(held)
      ? [this.path, value]
      : parent.setTo(mapping({ [shorthand]: held, [step]: value }));
  }

  /** The last of a list takes the list with it. */
  removal(): Change {
    const { parent } = this;
    const last =
      parent && parent.kind !== "record" && parent.members.length === 1 && !parent.key.required;
    return parent && (this.bare || last) ? parent.removal() : [this.path];
  }
}

export const nameOf = ({ step, key }: Spot): string =>
  typeof step === "number" ? `${spaced(key.name)} ${step + 1}` : spaced(step);
