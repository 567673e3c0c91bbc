// Inspects a Valibot schema through the hooks of `@valibot/to-json-schema`.

import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import {
  applySteps,
  BIGINT_KEYWORDS,
  checkDefault,
  copyLaterMetadata,
  DATE_KEYWORDS,
  delegate,
  describeFormat,
  getInputJsonSchema,
  getPatternSource,
  type Inspection,
  type Internals,
  type JsonNode,
  type Step,
  setMessages,
} from "./inspection.ts";

/** Their JSON Schema has their whole meaning. */
const EXACT_TYPES =
  "string number boolean null literal enum picklist any unknown optional exact_optional nullable nullish union array object loose_object strict_object".split(
    " ",
  );
const TRANSFORMS: Record<string, string> = { trim: "trim", to_lower_case: "lower", to_upper_case: "upper" };
/** The actions that are constraints of the engine, with their keys in `messages`. */
const MESSAGE_KEYS: Record<string, string[]> = {
  non_empty: ["minLength", "required"],
  min_length: ["minLength"],
  max_length: ["maxLength"],
  length: ["minLength", "maxLength"],
  min_value: ["minimum"],
  max_value: ["maximum"],
  gt_value: ["exclusiveMinimum"],
  lt_value: ["exclusiveMaximum"],
  integer: ["type"],
  safe_integer: ["type"],
  iso_date: ["type"],
  iso_timestamp: ["type"],
  regex: ["pattern"],
  email: ["type", "pattern"],
  uuid: ["type", "pattern"],
};
/** The steps of a node's pipe so far. A symbol survives the adapter's copies, and is left out of JSON. */
const STEPS = Symbol();

export function inspectValibot(schema: StandardJSONSchemaV1, inspection: Inspection): Inspection {
  const convert = (typeMode: string) =>
    getInputJsonSchema(schema, {
      typeMode,
      errorMode: "ignore",
      overrideSchema: ({ valibotSchema, jsonSchema, errors }: Internals) =>
        inspectSchema(inspection, jsonSchema, valibotSchema, !!errors),
      overrideAction: ({ valibotAction, jsonSchema, errors }: Internals) =>
        inspectAction(inspection, jsonSchema, valibotAction, !!errors),
    });
  // The mode "input" stops at a pipe's first transform or second schema, and "ignore" visits all of it.
  const [whole, input] = [convert("ignore"), convert("input")];
  if (JSON.stringify(whole) !== JSON.stringify(input) || !inspection.getPropertySchema)
    inspection.needsValidator = inspection.hasTransforms = true;
  inspection.jsonSchema = copyLaterMetadata(input, whole);
  return inspection;
}

function inspectSchema(
  inspection: Inspection,
  node: JsonNode,
  schema: Internals,
  hasErrors: boolean,
): JsonNode {
  const { type, entries, wrapped, item, options } = schema;
  if (type === "date" || type === "bigint")
    Object.assign(node, type === "date" ? DATE_KEYWORDS : BIGINT_KEYWORDS);
  else if (hasErrors || !EXACT_TYPES.includes(type)) delegate(inspection, node);
  // The hooks get only the first item of a pipe, so a fallback on the pipe is found from its parent.
  const hasFallback = (child: unknown) => "fallback" in Object(child);
  if ([wrapped, item, ...(options ?? [])].some(hasFallback))
    delegate(inspection, node, "lenient", "optional");
  if (schema.default !== undefined)
    checkDefault(inspection, node, wrapped, typeof schema.default !== "function");
  if (entries) {
    // The root is visited last.
    inspection.getPropertySchema = (name) => entries[name];
    for (const name of Object.keys(entries).filter((name) => hasFallback(entries[name])))
      delegate(inspection, node.properties[name], "lenient", "optional");
  } else {
    setMessages(inspection, node, ["type", "required", "enum"], schema.message);
  }
  return node;
}

function inspectAction(
  inspection: Inspection,
  node: JsonNode,
  action: Internals,
  hasErrors: boolean,
): JsonNode {
  if (action.kind === "metadata") return node;
  node[STEPS] = [...(node[STEPS] ?? []), toStep(inspection, node, action, hasErrors)];
  applySteps(inspection, node, node[STEPS]);
  return node;
}

function toStep(inspection: Inspection, node: JsonNode, action: Internals, hasErrors: boolean): Step {
  const { kind, type, requirement, message } = action;
  if (kind === "transformation")
    return TRANSFORMS[type] ? { kind: "normalize", transform: TRANSFORMS[type] } : { kind: "transform" };
  if (type.includes("check")) return { kind: "refinement" };
  // The engine writes seconds, which these formats reject.
  if (type === "iso_date_time" || type === "iso_time") delegate(inspection, node, "text");
  if (type === "url") {
    delegate(inspection, node, "lenient");
    return { kind: "refinement" };
  }
  const messageKeys =
    type === "min_length" && requirement === 1 ? MESSAGE_KEYS.non_empty : MESSAGE_KEYS[type];
  if (!messageKeys || hasErrors) return { kind: "builtIn" };
  if (type === "regex" || type === "email" || type === "uuid") {
    const source = getPatternSource(requirement);
    if (!source || (type !== "regex" && node.pattern)) return { kind: "builtIn" };
    node.pattern = source;
    if (type !== "regex") describeFormat(node, type);
  }
  return { kind: "constraint", messageKeys, message };
}
