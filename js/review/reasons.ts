// Rows that were turned down after the check, as a file for people. The engine writes it, so that it is as safe
// to open in a spreadsheet as any other; all that happens here is to hand it the cells.

import { runWriter } from "../call/writer.ts";
import type { Field } from "../generated/engine.js";
import { convert } from "../index.ts";

export function quotedRecord(cells: readonly string[]): string {
  return `${cells.map((text) => `"${text.replaceAll('"', '""')}"`).join(",")}\r\n`;
}

/** Each of the `records` has a cell for each of the `notes`, such as its line and reason, and then for each field. */
export async function writeWithReasons(notes: string[], own: Field[], records: Blob[]): Promise<Blob> {
  const findUnusedName = (name: string): string =>
    own.some((it) => it.name === name) ? findUnusedName(`_${name}`) : name;
  const fields: Field[] = [...notes.map((name) => ({ name: findUnusedName(name) })), ...own];
  const { blob } = await convert(new Blob([quotedRecord(fields.map(({ name }) => name)), ...records]), {
    schema: { fields },
    encoding: "utf-8",
    delimiter: ",",
    header: true,
    strict: true,
    format: "spreadsheet",
    limits: { recordBytes: Infinity, columns: Infinity },
  });
  return blob;
}

/** Each of the `pages` is the JSON of `{ rows }`, with rejected rows as a review lists them. */
export function writeRejectedWorkbook(description: object, pages: Blob[]): Promise<Blob> {
  return runWriter("rejected", "xlsx", description, pages);
}
