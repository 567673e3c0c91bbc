// Changes a field's type without losing its other properties. The engine decides which of them apply to a type.

import { findSchemaError } from "./schema-validation.js";

/** A field as a list of `{ key, value, isConstraint }`. Constraints come last: their values depend on `format`. */
function listProperties({ name, type, constraints, ...properties }) {
  const toList = (object, isConstraint) =>
    Object.entries(object ?? {}).map(([key, value]) => ({ key, value, isConstraint }));
  return [...toList(properties, false), ...toList(constraints, true)];
}

function addProperty(field, { key, value, isConstraint }) {
  return isConstraint
    ? { ...field, constraints: { ...field.constraints, [key]: value } }
    : { ...field, [key]: value };
}

/**
 * Returns the new `schema`, and in `suspended` the properties that do not apply to `type`. Passing those back
 * as `previouslySuspended` restores the ones that apply again. Throws if the field cannot have `type`.
 */
export async function changeFieldType(schema, name, type, previouslySuspended = []) {
  const index = schema.fields.findIndex((field) => field.name === name);
  if (index < 0) throw new Error(`The schema has no field "${name}".`);
  const withField = (field) => ({ ...schema, fields: schema.fields.with(index, field) });
  let field = { name, type };
  const error = await findSchemaError(withField(field));
  if (error) throw new Error(error);

  const current = listProperties(schema.fields[index]);
  const restorable = previouslySuspended.filter(({ key }) =>
    current.every((property) => property.key !== key),
  );
  const suspended = [];
  for (const property of [...current, ...restorable].toSorted((a, b) => a.isConstraint - b.isConstraint)) {
    const candidate = addProperty(field, property);
    if (await findSchemaError(withField(candidate))) suspended.push(property);
    else field = candidate;
  }
  // Spreading over the original keys keeps their order in the editor.
  const originalKeys = Object.keys(schema.fields[index]).filter((key) => Object.hasOwn(field, key));
  return {
    schema: withField({ ...Object.fromEntries(originalKeys.map((key) => [key])), ...field }),
    suspended,
  };
}
