// What forms are made from: the engine's key tables, and a scenario as a tree of texts.
import type { Core } from "./core";

export type Value = string | null | Value[] | Mapping;
export type Mapping = Map<string, Value>;
export type Path = (string | number)[];

/** The forms that a value may take, as schema/keys.h has them. */
export const FORMS = {
  text: 1,
  flag: 2,
  number: 4,
  expression: 8,
  pair: 16,
  record: 32,
  numbers: 64,
  settings: 128,
  texts: 256,
};

export interface Key {
  name: string;
  doc: string;
  forms: number;
  required: boolean;
  prose: boolean;
  /** Each of its values is one, and so may hold commas. */
  sentences: boolean;
  holds: "one" | "many" | "named";
  /** The default, as a user would write it. */
  usual: string;
  unit: string;
  /** In words. */
  range: string;
  /** The table of a record's keys, or 0. */
  table: number;
  choices: string[];
}

export interface Table {
  name: string;
  doc: string;
  /** The key that a bare value stands for. */
  shorthand: string;
  keys: Key[];
  /** A record is one of these kinds, which is told by that kind's first key. */
  parts: number[];
  part_optional: boolean;
}

/** The scenario's own is number 0. */
export type Tables = Map<number, Table>;

export function tablesOf(core: Core): Tables {
  const tables: Tables = new Map();
  const waiting = new Set([0]);
  for (const address of waiting) {
    core.c.lab_describe_table(address);
    const table = core.json<Table>();
    tables.set(address, table);
    for (const other of [...table.parts, ...table.keys.map((key) => key.table)]) waiting.add(other);
  }
  return tables;
}

type Described = string | null | Described[] | { entries: [string, Described][] };

export function treeOf(node: Described): Value {
  if (node === null || typeof node === "string") return node;
  if (Array.isArray(node)) return node.map(treeOf);
  return new Map(node.entries.map(([key, value]) => [key, treeOf(value)]));
}
