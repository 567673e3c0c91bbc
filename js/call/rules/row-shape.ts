// Gives rows the shape of a JSON Schema or a Standard Schema, in which a missing cell is an absent property.

import type { PlainRow } from "../batch.ts";
import type { SchemaWithValidator } from "./resolve-schema.ts";

/** Unlike an assignment, this treats `__proto__` as any other name. */
export function setProperty(row: PlainRow, name: string, value: unknown): void {
  if (name !== "__proto__") row[name] = value;
  else Object.defineProperty(row, name, { value, writable: true, enumerable: true, configurable: true });
}

/**
 * Returns a function that replaces each `null` by what its field's schema takes for a blank cell, or `undefined` for
 * a Table Schema. With `selectedNames`, the function returns a copy with only those properties.
 */
export function createRowShaper(schema: SchemaWithValidator | undefined, selectedNames?: string[]) {
  if (!schema?.jsonRules) return undefined;
  const blankValues = new Map<string, null | "">();
  const optionalNames: string[] = [];
  for (const field of schema.fields) {
    const { nullable, empty } = Object(field).jsonRules ?? {};
    if (nullable || empty) blankValues.set(field.name, nullable ? null : "");
    if (!nullable) optionalNames.push(field.name);
  }
  const fieldNames = new Set(schema.fields.map(({ name }) => name));
  return (row: PlainRow): PlainRow => {
    if (!selectedNames && !optionalNames.some((name) => row[name] === null)) return row;
    const shaped: PlainRow = {};
    for (const name of selectedNames ?? Object.keys(row)) {
      const value = row[name] ?? (fieldNames.has(name) || selectedNames ? blankValues.get(name) : null);
      if (value !== undefined) setProperty(shaped, name, value);
    }
    return shaped;
  };
}
