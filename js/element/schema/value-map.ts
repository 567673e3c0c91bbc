/** The texts of a file that are matched to a field's allowed values, as in the option `valueMap`. */

import type { Options, Schema } from "../../index.ts";
import { getAllowedValues, mayBeEmpty } from "./fields.ts";

/** By field name and text in the file, the allowed value, or `null` for an empty cell. */
export type ValueMap = Record<string, Record<string, string | null>>;

type GenericMap<Target> = Record<string, Record<string, Target>>;

/** Returns what the option `valueMap` makes of a cell's `text`, or `undefined` if it does not apply. */
export function getMappedValue({ valueMap, strict }: Options, field: string, text: string): unknown {
  // Names and texts come from the file, so one may be that of a property of `Object.prototype`.
  const own = valueMap && Object.hasOwn(valueMap, field) ? valueMap[field] : undefined;
  const key = own && [text, strict ? text : text.trim()].find((it) => Object.hasOwn(own, it));
  return key === undefined ? undefined : own?.[key];
}

/** `second` takes precedence, and its `undefined` targets delete. An empty result is `undefined`. */
export function mergeValueMaps<Target>(
  first: GenericMap<Target> | undefined,
  second: GenericMap<Target | undefined> | undefined,
): GenericMap<Target> | undefined {
  const merged = new Map<string, GenericMap<Target | undefined>[string]>(Object.entries(first ?? {}));
  for (const [field, own] of Object.entries(second ?? {}))
    merged.set(field, { ...merged.get(field), ...own });
  const entries = [...merged].flatMap(([field, own]) => {
    const defined = Object.entries(own).filter(([, target]) => target !== undefined);
    return defined.length > 0 ? [[field, Object.fromEntries(defined)]] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Drops the mappings whose target `schema` does not allow, or whose text it allows as it is. */
export function filterValidMappings(values: ValueMap | undefined, schema: Schema): ValueMap | undefined {
  const entries = schema.fields.flatMap((field) => {
    if (!values || !Object.hasOwn(values, field.name)) return [];
    const allowed = new Set(getAllowedValues(field));
    const isValid = ([text, target]: [string, string | null]) =>
      !allowed.has(text) && (target === null ? mayBeEmpty(schema, field) : allowed.has(target));
    return [[field.name, Object.fromEntries(Object.entries(values[field.name] ?? {}).filter(isValid))]];
  });
  return mergeValueMaps(undefined, Object.fromEntries(entries));
}
