import { resolveSchema, validate } from "csv-preflight";
import { readAllRows } from "../support/tables.mjs";

/** A table with the row number `n`, and `cells` in the column `x`. */
export const buildColumnCsv = (cells) =>
  `n,x\n${cells.map((cell, index) => `${index},"${cell.replaceAll('"', '""')}"\n`).join("")}`;

export const ABSENT = Symbol("absent");

/** For each cell: its value as `read` gives it, `ABSENT`, or `!` and the code of its issue. */
export async function readColumn(schema, cells, options) {
  const csv = buildColumnCsv(cells);
  const allOptions = { schema, header: 1, delimiter: ",", onInvalid: "skip", ...options };
  const [rows, { issues }] = await Promise.all([readAllRows(csv, allOptions), validate(csv, allOptions)]);
  return cells.map((_, index) => {
    const row = rows.find(({ n }) => n === index);
    if (row) return Object.hasOwn(row, "x") ? row.x : ABSENT;
    const issue = issues.find(({ line }) => line === index + 2);
    return `!${issue?.code}${issue?.column === "x" ? "" : ` in ${issue?.column}`}`;
  });
}

/** Whether rows go to the app's thread to be validated. */
export async function usesValidator(schema) {
  return "~standard" in (await resolveSchema(schema));
}
