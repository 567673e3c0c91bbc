/** Display helpers for a schema's fields. */

import type { Field, Schema } from "../../index.ts";

/** Default examples for fields without `example` or constraints. */
const EXAMPLES: Record<string, string> = {
  integer: "42",
  number: "19.95",
  boolean: "true",
  date: "2026-03-31",
  time: "14:30:00",
  datetime: "2026-03-31T14:30:00Z",
  year: "2026",
  yearmonth: "2026-03",
  duration: "PT1H30M",
  geopoint: "13.40, 52.52",
  email: "ada@example.com",
  uri: "https://example.com",
  phone: "+44 20 7946 0958",
};

/** The values that a field allows, if it lists them. */
export function getAllowedValues(field: Field | undefined): string[] {
  const values = field?.constraints?.enum ?? field?.categories ?? [];
  return values.map((value) => String(Object(value).value ?? value));
}

/** By allowed value, the label of its category. */
export function getValueLabels({ categories = [] }: Field): Map<string, string> {
  return new Map(
    categories.flatMap((it) => (Object(it).label ? [[String(Object(it).value), Object(it).label]] : [])),
  );
}

/** Returns the names of the fields that `field` is derived from, which may be derived themselves. */
export function getOperandNames(field: Field | undefined): string[] {
  const { add, subtract, coalesce, join, split } = Object(field?.derive);
  return [add ?? subtract ?? coalesce ?? join ?? split ?? []].flat();
}

/** Returns the names of the fields without `derive` that the field `name` is calculated from. */
export function findInputNames({ fields }: Schema, name: string | undefined): string[] {
  const getOperands = (name: string | undefined) =>
    getOperandNames(fields.find((field) => field.name === name));
  // A set's iterator also visits what is added meanwhile.
  const names = new Set(getOperands(name));
  for (const operand of names) for (const next of getOperands(operand)) names.add(next);
  return [...names].filter((operand) => getOperands(operand).length === 0);
}

export function formatDefault({ default: value }: Field): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function isUnique(schema: Schema, { name, constraints }: Field): boolean {
  const keys = [schema.primaryKey, ...(schema.uniqueKeys ?? [])].map((key) => [key].flat());
  return constraints?.unique === true || keys.some((key) => key.length === 1 && key[0] === name);
}

export function getFieldKind({ type = "string", format }: Field): string {
  return type === "string" && format && format !== "default" ? format : type;
}

/** Returns `""` unless a value is certain to pass the field's constraints. */
export function getExampleValue(field: Field): string {
  const { minimum, maximum, required, unique, ...others } = field.constraints ?? {};
  const defaultExample = EXAMPLES[getFieldKind(field)] ?? "";
  const hasOwnForm = getFieldKind(field) !== field.format && (field.format ?? "default") !== "default";
  // ISO dates sort as their text does.
  const order = !hasOwnForm && (field.type === "date" || field.type === "yearmonth") ? String : Number;
  const isWithin =
    order(defaultExample) >= order(minimum ?? defaultExample) &&
    order(defaultExample) <= order(maximum ?? defaultExample);
  const bound = isWithin ? undefined : (minimum ?? maximum);
  const explicitExample = field.example ?? getAllowedValues(field)[0] ?? field.trueValues?.[0] ?? bound;
  if (explicitExample !== undefined)
    return typeof explicitExample === "object" ? JSON.stringify(explicitExample) : String(explicitExample);
  if (hasOwnForm || Object.keys(others).length > 0) return "";
  return field.type === "number" ? defaultExample.replace(".", field.decimalChar ?? ".") : defaultExample;
}

export function isRequired(schema: Schema, field: Field): boolean {
  return field.constraints?.required === true || [schema.primaryKey].flat().includes(field.name);
}

export function mayBeEmpty(schema: Schema, field: Field): boolean {
  return !isRequired(schema, field) || field.default !== undefined;
}

/** Returns `undefined` for a malformed schema, whose error the engine reports during the check. */
export function asRenderableSchema(schema: Schema | undefined): Schema | undefined {
  const hasNames = Array.isArray(schema?.fields) && schema.fields.every((it) => typeof it?.name === "string");
  return hasNames ? schema : undefined;
}
