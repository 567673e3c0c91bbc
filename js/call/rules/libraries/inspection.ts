// What the adapters of schema libraries share. A library's JSON Schema omits refinements and transforms, so an adapter
// inspects the schema itself. It lists the constructs that the engine enforces exactly; any other needs the validator.

import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";

// biome-ignore lint/suspicious/noExplicitAny: the libraries' internals have no shared type, and are no dependency
export type Internals = any;

export type JsonNode = Record<string | symbol, Internals>;

export interface Inspection {
  jsonSchema?: JsonNode;
  /** The schema has a rule that the engine does not enforce. */
  needsValidator?: boolean;
  /** The schema may not accept its own output, or may change it again. */
  hasTransforms?: boolean;
  /** Derived fields need their operands' defaults in the engine, even if the app's functions must run to check them. */
  hasDerivedFields?: boolean;
  getPropertySchema?(name: string): StandardSchemaV1 | undefined;
}

/** `crates/schemas` describes the flags. It ignores `delegated`, which only records that the validator is needed. */
type Flag = "delegated" | "text" | "unchecked" | "lenient" | "optional";

/** One action on a value, in the order in which the library runs them. */
export type Step =
  /** The field property `transforms` has an equivalent. */
  | { kind: "normalize"; transform: string }
  /** A constraint that the engine enforces. `messageKeys` are its keys in the field property `messages`. */
  | { kind: "constraint"; messageKeys: string[]; message: unknown }
  /** `builtIn` is a check of the library that the engine would enforce differently, or with a worse message. */
  | { kind: "transform" | "refinement" | "builtIn" };

export const DATE_KEYWORDS = { type: "string", format: "date-time", as: "date" };
export const BIGINT_KEYWORDS = { type: "integer", as: "bigint" };

/** Metadata about a column or the table, which holds wherever in a pipe it is given. */
const COLUMN_KEYWORDS =
  "title description aliases unique missingValues region derive output primaryKey uniqueKeys foreignKeys fieldsMatch".split(
    " ",
  );

const FORMAT_EXAMPLES = {
  email: ["an email address", "ada@example.com"],
  uuid: ["a UUID", "123e4567-e89b-42d3-a456-426614174000"],
};

/** For a format that a library checks by a pattern: a message in place of the pattern's source, and an example. */
export function describeFormat(node: JsonNode, format: keyof typeof FORMAT_EXAMPLES): void {
  const [noun, example] = FORMAT_EXAMPLES[format];
  node.messages = { pattern: `Use ${noun} such as ${example}.`, ...node.messages };
  node.example ??= example;
}

export function getInputJsonSchema(schema: StandardJSONSchemaV1, libraryOptions?: JsonNode): JsonNode {
  return schema["~standard"].jsonSchema.input({ target: "draft-2020-12", libraryOptions });
}

/**
 * The JSON Schema of a pipe's input lacks the metadata of its later steps. This adds that of `later`, the JSON Schema
 * of those steps, to `node`, and to its properties of the same name. Nodes may share a property, so it is copied.
 */
export function copyLaterMetadata(node: JsonNode, later: JsonNode): JsonNode {
  const alternatives = (later.anyOf ?? []).filter(({ type }: JsonNode) => type !== "null");
  for (const source of alternatives.length === 1 ? [later, ...alternatives] : [later]) {
    for (const keyword of COLUMN_KEYWORDS) if (keyword in source) node[keyword] ??= source[keyword];
    if (source.format === "phone" || source.format === "country") node.format ??= source.format;
  }
  if (node.properties && later.properties) {
    const entries = Object.entries<JsonNode>(node.properties).map(([name, property]) => [
      name,
      Object.hasOwn(later.properties, name)
        ? copyLaterMetadata({ ...property }, later.properties[name])
        : property,
    ]);
    node.properties = Object.fromEntries(entries);
  }
  return node;
}

/** Leaves the value of `node` to the validator. Nodes may share their `jsonRules`, so it is copied. */
export function delegate(inspection: Inspection, node: JsonNode, ...flags: Flag[]): void {
  inspection.needsValidator = true;
  node.jsonRules = { ...node.jsonRules, delegated: true };
  for (const flag of flags) node.jsonRules[flag] = true;
}

export function applySteps(inspection: Inspection, node: JsonNode, steps: Step[]): void {
  let isLeading = true;
  let isTransformed = false;
  for (const step of steps) {
    if (step.kind === "normalize" && isLeading) {
      node.transforms = [...new Set([...(node.transforms ?? []), step.transform])];
      continue;
    }
    isLeading = false;
    if (step.kind === "normalize" || step.kind === "transform") {
      isTransformed = true;
      inspection.hasTransforms ||= step.kind === "transform";
      delegate(inspection, node);
    } else if (step.kind === "refinement") {
      delegate(inspection, node);
    } else if (isTransformed) {
      // The engine would check the value from before the transform.
      delegate(inspection, node, node.type === "string" && !node.as ? "text" : "unchecked");
    } else if (step.kind === "constraint" && !hasRival(step, steps)) {
      setMessages(inspection, node, step.messageKeys, step.message);
    } else {
      delegate(inspection, node, "unchecked");
    }
  }
}

/** Whether another step is the same constraint with another message. A field can hold only one of the two. */
function hasRival({ messageKeys, message }: Extract<Step, { kind: "constraint" }>, steps: Step[]): boolean {
  const keys = messageKeys.filter((key) => key !== "type");
  return steps.some(
    (other) =>
      other.kind === "constraint" &&
      other.message !== message &&
      other.messageKeys.some((key) => keys.includes(key)),
  );
}

/** A `message` that is a function depends on the value, so only the validator can give it. */
export function setMessages(inspection: Inspection, node: JsonNode, keys: string[], message: unknown): void {
  if (typeof message === "string")
    node.messages = { ...node.messages, ...Object.fromEntries(keys.map((key) => [key, message])) };
  else if (message !== undefined) delegate(inspection, node, "unchecked");
}

/** The source of `regex` for the keyword `pattern`, unless it has a flag that the engine lacks. */
export function getPatternSource({ source, flags }: RegExp): string | undefined {
  if (/[^iu]/.test(flags) || (!flags.includes("u") && /\\[pP]|\\u\{/.test(source))) return undefined;
  return (flags.includes("i") ? "(?i)" : "") + source;
}

/** Keeps the `default` of `node` only if the engine, which checks a default as it does a cell, gives the same value. */
export function checkDefault(
  inspection: Inspection,
  node: JsonNode,
  inner: StandardSchemaV1,
  isConstant: boolean,
) {
  const value = node.default;
  // Otherwise, the app's functions do not run for a value that is in no row.
  const mayRunInner = inspection.hasDerivedFields || !JSON.stringify(node).includes('"delegated"');
  const isPrimitive = value !== undefined && Object(value) !== value;
  if (isConstant && value !== "" && isPrimitive && mayRunInner && acceptsUnchanged(inner, value)) return;
  delete node.default;
  delegate(inspection, node);
}

/** False for a schema that throws or is async. */
function acceptsUnchanged(schema: StandardSchemaV1, value: unknown): boolean {
  try {
    const result = schema["~standard"].validate(value);
    Promise.resolve(result).catch(() => {});
    return !Object(result).issues && Object(result).value === value;
  } catch {
    return false;
  }
}
