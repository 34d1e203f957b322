// Tables as CSV.

export type Cell = string | number | null;

/**
 * A spreadsheet would run text that begins like a formula, so that gets an apostrophe first. Text
 * that only looks guarded gets one more, so that reading can always take one off.
 */
const needsGuard = (text: string): boolean =>
  /^'*(\s*[=+\-@]|[\t\r])/.test(text) && !/^'*-(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text);

const unguarded = (text: string): string =>
  text.startsWith("'") && needsGuard(text) ? text.slice(1) : text;

function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = needsGuard(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The byte order mark tells spreadsheets that it is UTF-8. */
export const csv = (rows: Cell[][]): string =>
  `\ufeff${rows.map((row) => `${row.map(field).join(",")}\r\n`).join("")}`;

export function cellsOf(line: string): string[] {
  if (!line.includes('"')) return line.split(",").map(unguarded);
  return [...line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g)].map(([, quoted, plain]) =>
    unguarded(quoted?.replaceAll('""', '"') ?? plain),
  );
}
