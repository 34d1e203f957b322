// Tables as CSV.

export type Cell = string | number | null;

/** A spreadsheet would run text that begins like a formula, so that gets an apostrophe first. */
function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = /^\s*[=+\-@]/.test(cell) && !/^-\d+$/.test(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The byte order mark tells spreadsheets that it is UTF-8. */
export const csv = (rows: Cell[][]): string =>
  `\ufeff${rows.map((row) => `${row.map(field).join(",")}\r\n`).join("")}`;

export function cellsOf(line: string): string[] {
  if (!line.includes('"')) return line.split(",");
  return [...line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g)].map(
    ([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain,
  );
}
