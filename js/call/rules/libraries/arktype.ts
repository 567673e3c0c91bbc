// Inspects an ArkType schema through `json`, its serialized form.

import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import {
  BIGINT_KEYWORDS,
  DATE_KEYWORDS,
  delegate,
  describeFormat,
  getInputJsonSchema,
  type Inspection,
  type Internals,
  type JsonNode,
} from "./inspection.ts";

/** Their JSON Schema has their whole meaning. */
const EXACT_KEYS =
  "domain unit min max minLength maxLength exactLength divisor pattern rule exclusive sequence proto branches required optional key value default undeclared meta".split(
    " ",
  );
const MESSAGE_KEYS = ["message", "problem", "expected", "actual"];

export function inspectArkType(schema: StandardJSONSchemaV1, inspection: Inspection): Inspection {
  const returnBase = ({ base }: Internals) => {
    inspection.needsValidator = true;
    return base;
  };
  const root = getInputJsonSchema(schema, {
    fallback: {
      date: ({ base }: Internals) => ({ ...base, ...DATE_KEYWORDS }),
      domain: (context: Internals) =>
        context.domain === "bigint" ? { ...context.base, ...BIGINT_KEYWORDS } : returnBase(context),
      default: returnBase,
    },
  });
  const { json } = schema as Internals;
  inspection.needsValidator ||= !isExact(json);
  inspection.hasTransforms = !json || JSON.stringify(json).includes('"morphs":');
  // With a morph or a predicate on the whole object, the object is the first of the `morphs`.
  const object = (schema as Internals).inner?.morphs?.[0] ?? schema;
  if (root.properties && object.structure) {
    inspection.getPropertySchema = (name) =>
      Object.hasOwn(root.properties, name) ? object.get(name) : undefined;
    for (const entry of [object.json.required ?? [], object.json.optional ?? []].flat())
      if (root.properties[entry.key]) inspectProperty(inspection, root.properties[entry.key], entry);
    // The JSON Schema lists properties in alphabetical order.
    const names: string[] = (object.structure.order ?? []).filter((name: string) =>
      Object.hasOwn(root.properties, name),
    );
    root.properties = { ...Object.fromEntries(names.map((name) => [name, true])), ...root.properties };
  }
  copyConfiguredMetadata(root, json);
  inspection.jsonSchema = root;
  return inspection;
}

/** ArkType's JSON Schema omits the keys of `configure` that JSON Schema lacks. A `meta` that is a string is a description. */
function copyConfiguredMetadata(node: JsonNode, json: Internals): void {
  const { description: _, ...metadata } = typeof json?.meta === "object" ? json.meta : ({} as JsonNode);
  for (const [keyword, value] of Object.entries(metadata)) node[keyword] ??= value;
}

function inspectProperty(inspection: Inspection, node: JsonNode, entry: Internals): void {
  copyConfiguredMetadata(node, entry.value);
  // A function or an object is serialized as the name of a reference.
  if (/^\$ark\./.test(entry.default) || entry.default === "" || Object(node.default) === node.default) {
    delete node.default;
    delegate(inspection, node);
  }
  const source = JSON.stringify(entry.value);
  if (MESSAGE_KEYS.some((key) => source.includes(`"${key}":`))) delegate(inspection, node, "unchecked");
  for (const alternative of [node, ...(node.anyOf ?? [])]) {
    if (alternative.format === "email" || alternative.format === "uuid")
      describeFormat(alternative, alternative.format);
    else if (alternative.format === "uri") delegate(inspection, alternative, "lenient");
    // Other keywords, such as "string.date.parse" and "string.numeric", are about the text of the cell.
    else if (!alternative.as && (alternative.format || alternative.pattern) && source.includes('"keyword":'))
      delegate(inspection, alternative, "text");
  }
}

function isExact(json: unknown): boolean {
  if (Array.isArray(json)) return json.every(isExact);
  if (typeof json !== "object" || !json) return json !== undefined && !/^\$ark\./.test(String(json));
  return Object.entries(json).every(
    ([key, value]) => EXACT_KEYS.includes(key) && (key === "meta" || isExact(value)),
  );
}
