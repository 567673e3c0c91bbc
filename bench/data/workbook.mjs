// The mixed table as an xlsx file with typed cells and shared strings.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createXlsx } from "../../tests/support/xlsx-file.mjs";
import { createRandom } from "./cells.mjs";
import { dataDirectory } from "./files.mjs";
import { SHAPES } from "./shapes.mjs";

const INVALID_EVERY = 1000;
const TYPED_CELLS = {
  integer: Number,
  number: Number,
  boolean: (text) => text === "true",
  date: (text) => new Date(text),
};

/** Returns the file's `path`, its `schema`, and the `counts` that a validation must report. */
export function createWorkbookFile(rowCount) {
  const { columns } = SHAPES.mixed;
  const path = join(dataDirectory, `mixed-${rowCount}.xlsx`);
  const random = createRandom();
  const invalidColumn = columns.find(({ invalid }) => invalid !== undefined);
  const createRow = (_, row) =>
    columns.map((column) => {
      if (column === invalidColumn && row % INVALID_EVERY === 0) return column.invalid;
      const text = `${column.generateCell(random, row)}`.replace(/^"(.*)"$/s, "$1").replaceAll('""', '"');
      return text === "" ? null : (TYPED_CELLS[column.field.type] ?? String)(text);
    });
  if (!existsSync(path)) {
    mkdirSync(dataDirectory, { recursive: true });
    const header = columns.map(({ field }) => field.name);
    writeFileSync(path, createXlsx({ Products: [header, ...Array.from({ length: rowCount }, createRow)] }));
  }
  const counts = { records: rowCount, rejected: Math.ceil(rowCount / INVALID_EVERY) };
  return { path, schema: { fields: columns.map(({ field }) => field) }, counts };
}
