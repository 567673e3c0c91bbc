// Reads the rows that the column cards plot.

import { read } from "csv-preflight";

const MAX_ROW_COUNT = 20_000;

/**
 * Returns `{ rows, textColumns }`. If the schema accepts no row, the columns that cause that are read as text
 * and listed in `textColumns`, so that one wrong type does not empty every card.
 */
export async function readProfileRows(source, report, signal) {
  const readRows = (schema) =>
    readFirstRows(source, { ...report.settings, schema, signal }).catch((error) => {
      if (error.code === "invalid") return [];
      throw error;
    });
  const { fields, primaryKey, uniqueKeys, foreignKeys, ...properties } = report.schema;
  const rows = await readRows({ ...report.schema, fields: fields.map(toExactField) });
  if (rows.length > 0) return { rows, textColumns: new Set() };

  const errors = report.issues.filter(({ severity }) => severity === "error");
  const textColumns = new Set([...errors, ...report.questions].map(({ column }) => column));
  const relaxedFields = fields.map((field) =>
    (textColumns.has(field.name) ? toTextField : toExactField)(field),
  );
  return { rows: await readRows({ ...properties, fields: relaxedFields }), textColumns };
}

/** Makes `read` return numbers and dates as text, with every digit. */
function toExactField({ as, ...field }) {
  return field.type === "integer" || field.type === "number" ? { ...field, as: "string" } : field;
}

function toTextField({ name, title, aliases, derive, default: defaultValue }) {
  return { name, title, aliases, derive, default: defaultValue };
}

async function readFirstRows(source, { format, ...options }) {
  const rows = [];
  for await (const batch of read(source, { ...options, onInvalid: "skip" })) {
    for (const row of batch.slice(0, MAX_ROW_COUNT - rows.length)) rows.push(row);
    if (rows.length === MAX_ROW_COUNT) break;
  }
  return rows;
}
