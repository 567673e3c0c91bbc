/**
 * Expresses a matching in the engine's own terms, so that `report.settings` replays it. A formula becomes `derive`
 * or `default`. A column that only formulas read, or that is left out, becomes a field with `output: false`.
 */

import type { Field, Schema } from "../../index.ts";
import {
  type ColumnFormula,
  getSourceColumns,
  isArithmetic,
  isFormula,
  type Matching,
  NO_COLUMN,
  rewritesSchema,
} from "./formula.ts";

export interface RewrittenSchema {
  schema: Schema;
  /** By field name, the answer to the engine's question `column`. */
  columnsByField: Map<string, string>;
}

export function rewriteSchema(schema: Schema, matching: Matching): RewrittenSchema {
  const sources = new Map(Object.entries(matching.sources));
  // A matching may have been stored before the app gave the field a `derive` of its own.
  for (const { name, derive } of schema.fields) if (derive) sources.delete(name);
  const columnsByField = new Map<string, string>();
  for (const [name, source] of sources) {
    if (!isFormula(source)) columnsByField.set(name, source);
    else if (source.kind === "constant") columnsByField.set(name, NO_COLUMN);
  }
  if (!rewritesSchema(matching)) return { schema, columnsByField };

  const fieldsByColumn = new Map([...columnsByField].map(([name, column]) => [column, name]));
  const formulas = [...sources.values()].filter(isFormula);
  const numericColumns = new Set(formulas.filter(isArithmetic).flatMap(getSourceColumns));
  const usedNames = new Set(schema.fields.map(({ name }) => name));
  const fields: Field[] = [];

  /** Returns the name of the field that reads `column`, and adds one if there is none. */
  const resolveOperand = (column: string, target?: Field): string => {
    let name = fieldsByColumn.get(column);
    if (name !== undefined) return name;
    name = column;
    for (let number = 2; usedNames.has(name); number++) name = `${column}_${number}`;
    usedNames.add(name);
    fieldsByColumn.set(column, name);
    columnsByField.set(name, column);
    const { decimalChar, groupChar, bareNumber, missingValues } = target ?? {};
    const format = { type: "number", decimalChar, groupChar, bareNumber, missingValues } as const;
    fields.push({ name, ...(numericColumns.has(column) && format), output: false });
    return name;
  };

  // An added field precedes the first one that is derived from it, which is also its position in the grid.
  for (const field of schema.fields) {
    const source = sources.get(field.name);
    if (!isFormula(source)) fields.push(field);
    else if (source.kind === "constant") fields.push({ ...field, default: source.literal ?? source.value });
    else {
      const operands = source.columns.map((column) => resolveOperand(column, field));
      fields.push({ ...field, derive: createDerivation(source, operands) });
    }
  }
  for (const column of matching.omittedColumns) resolveOperand(column);
  // The order of the added fields is not that of their columns.
  const isOrdered = [schema.fieldsMatch].flat()[0] === "exact";
  return { schema: { ...schema, fields, ...(isOrdered && { fieldsMatch: "equal" }) }, columnsByField };
}

function createDerivation(formula: ColumnFormula, operands: string[]): Field["derive"] {
  const { separator = "" } = formula;
  switch (formula.kind) {
    case "split":
      return { split: operands[0] as string, separator, part: formula.part };
    case "join":
      return { join: operands, separator };
    case "add":
      return { add: operands };
    case "subtract":
      return { subtract: operands };
    case "coalesce":
      return { coalesce: operands };
  }
}
