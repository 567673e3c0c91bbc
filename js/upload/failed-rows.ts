// Writes a job's failed rows as a CSV file for spreadsheets.

import type { Field } from "../index.ts";
import { quotedRecord, writeWithReasons } from "../review/reasons.ts";
import type { Block } from "./store/block.ts";
import type { StoredJob } from "./store/format.ts";

export async function writeFailedRows({ columns }: StoredJob, blocks: AsyncIterable<Block>): Promise<Blob> {
  const parts: Blob[] = [];
  /** The other columns hold only numbers, whose minus sign needs no guard against formulas. */
  const texts = new Set<string>();
  let hasFiles = false;
  for await (const block of blocks) {
    const records = block.describeRows(block.rows("failed")).map(({ row, file, line, history, values }) => {
      hasFiles ||= file !== undefined;
      const exact = JSON.parse(block.getRowJson(row), keepDigits);
      const cells = columns.map(({ name, delimiter }) => {
        if (typeof values?.[name] === "number") return formatCell(exact[name]).toUpperCase();
        if (values?.[name] !== null) texts.add(name);
        return formatCell(exact[name], delimiter);
      });
      return quotedRecord([...(file ? [file] : []), `${line}`, history.at(-1)?.reason ?? "", ...cells]);
    });
    parts.push(new Blob(records));
  }

  const fields = columns.map(({ name }): Field => ({ name, type: texts.has(name) ? "string" : "number" }));
  return writeWithReasons([...(hasFiles ? ["file"] : []), "line", "reason"], fields, parts);
}

function formatCell(value: unknown, delimiter?: string): string {
  if (Array.isArray(value) && delimiter) return value.map((item) => formatCell(item)).join(delimiter);
  if (value === null || value === undefined) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** With `JSON.rawJSON`, a number keeps all its digits, even beyond the precision of a double. */
function keepDigits(_name: string, value: unknown, context?: { source?: string }): unknown {
  const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
  return typeof value === "number" && context?.source && rawJSON ? rawJSON(context.source) : value;
}
