// Inspects a Zod 4 schema through `_zod.def`, which Zod documents for libraries.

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
const EXACT_TYPES = "string number boolean enum null any unknown optional nullable union array object".split(
  " ",
);
/** Zod's `trim`, `toLowerCase` and `toUpperCase` differ from an app's `overwrite` only in their source. */
const NORMALIZER_SOURCE =
  /^(?:function ?[\w$]*)?\(?([\w$]+)\)?\s*(?:=>|\{\s*return)\s*\1\.(trim|toLowerCase|toUpperCase)\(\);?\s*\}?$/;
const TRANSFORMS: Record<string, string> = { trim: "trim", toLowerCase: "lower", toUpperCase: "upper" };

export function inspectZod(schema: StandardJSONSchemaV1, inspection: Inspection): Inspection {
  let hasVisitedNode = false;
  inspection.jsonSchema = getInputJsonSchema(schema, {
    unrepresentable: "any",
    override({ zodSchema, jsonSchema, path }: Internals) {
      hasVisitedNode = true;
      const { shape } = zodSchema._zod.def;
      if (shape && path.length === 0) inspection.getPropertySchema = (name) => shape[name];
      inspectType(inspection, jsonSchema, zodSchema._zod.def);
      inspectChecks(inspection, jsonSchema, zodSchema._zod.def);
    },
  });
  if (!hasVisitedNode) inspection.needsValidator = inspection.hasTransforms = true;
  return inspection;
}

function inspectType(inspection: Inspection, node: JsonNode, definition: Internals): void {
  const { type, innerType } = definition;
  if (type === "date" || type === "bigint") {
    Object.assign(node, type === "date" ? DATE_KEYWORDS : BIGINT_KEYWORDS);
  } else if (type === "default") {
    // The getter calls the app's function, if the default is one.
    checkDefault(inspection, node, innerType, node.default === definition.defaultValue);
  } else if (type === "prefault") {
    delete node.default;
    delete node._prefault;
    delegate(inspection, node);
  } else if (type === "catch") {
    delegate(inspection, node, "lenient", "optional");
  } else if (type === "pipe" && definition.in._zod.def.type === "transform") {
    inspection.hasTransforms = true;
    delegate(inspection, node, "text", "optional");
  } else if (type === "pipe") {
    inspection.hasTransforms = true;
    delegate(inspection, node);
    copyLaterMetadata(node, getInputJsonSchema(definition.out, { unrepresentable: "any" }));
  } else if (type === "literal" ? !definition.values.every(isJsonLiteral) : !EXACT_TYPES.includes(type)) {
    inspection.hasTransforms ||= !["custom", "readonly", "intersection", "record", "lazy"].includes(type);
    delegate(inspection, node);
  }
  if (type === "object") return;
  const keys = ["type", "required", ...(["enum", "literal", "union"].includes(type) ? ["enum"] : [])];
  setMessages(inspection, node, keys, getMessage(definition));
}

function inspectChecks(inspection: Inspection, node: JsonNode, definition: Internals): void {
  // A format, such as `z.email()`, is its own first check.
  const own = definition.check ? [definition] : [];
  const checks = [...own, ...(definition.checks ?? []).map((check: Internals) => check._zod.def)];
  const hasOneFormat = checks.filter(({ check }) => check === "string_format").length === 1;
  const toStep = (check: Internals): Step => {
    if (check.check === "custom") return { kind: "refinement" };
    if (check.check === "overwrite") {
      const transform = TRANSFORMS[NORMALIZER_SOURCE.exec(check.tx)?.[2] ?? ""];
      return transform && definition.type === "string"
        ? { kind: "normalize", transform }
        : { kind: "transform" };
    }
    const message = getMessage(check) ?? getMessage(definition);
    const messageKeys =
      check.check === "string_format"
        ? hasOneFormat && !check.fn && inspectFormat(inspection, node, check)
        : (definition.type === "date" ? inspectDateBound(inspection, node, check) : !node.as) &&
          getMessageKeys(check);
    return messageKeys ? { kind: "constraint", messageKeys, message } : { kind: "builtIn" };
  };
  applySteps(inspection, node, checks.map(toStep));
}

/** `undefined` for a check that is no constraint of the engine. */
function getMessageKeys({ check, inclusive, minimum }: Internals): string[] | undefined {
  const keysByCheck: Record<string, string[]> = {
    // `min(1, "Give a name")` is about a blank cell.
    min_length: minimum === 1 ? ["minLength", "required"] : ["minLength"],
    max_length: ["maxLength"],
    length_equals: ["minLength", "maxLength"],
    greater_than: [inclusive ? "minimum" : "exclusiveMinimum"],
    less_than: [inclusive ? "maximum" : "exclusiveMaximum"],
    number_format: ["type"],
  };
  return keysByCheck[check];
}

/** Zod's own message gives the bound in milliseconds. Returns whether `check` is a bound. */
function inspectDateBound(inspection: Inspection, node: JsonNode, { check, inclusive, value }: Internals) {
  if ((check !== "greater_than" && check !== "less_than") || Number.isNaN(Number(value))) return false;
  const keyword = `format${inclusive ? "" : "Exclusive"}${check === "less_than" ? "Maximum" : "Minimum"}`;
  const bound = new Date(value).toISOString().replace(".000Z", "Z");
  // The engine reads only years of four digits.
  if (!/^\d/.test(bound)) return false;
  node[keyword] = bound;
  // The keyword holds only one of several bounds, and a wrapper's keyword replaces it.
  delegate(inspection, node);
  return true;
}

/** Rewrites the keywords of a string format, and returns its message keys if the engine can enforce it. */
function inspectFormat(inspection: Inspection, node: JsonNode, check: Internals): string[] | undefined {
  const { format, pattern, local, precision } = check;
  if (format === "date" || format === "datetime" || format === "time") {
    // These patterns describe ISO 8601, which is what the engine makes of a cell in any format.
    delete node.pattern;
    node.format = format === "datetime" ? "date-time" : format;
    if (local) node.jsonRules = { ...node.jsonRules, local };
    // The engine always writes seconds.
    if (precision === -1) delegate(inspection, node, "text");
    else if (format === "time" || precision != null) delegate(inspection, node);
    return ["type"];
  }
  if (format === "url") {
    delegate(inspection, node, "lenient");
    return [];
  }
  const source = pattern && getPatternSource(pattern);
  if (!source || !["regex", "email", "uuid", "guid"].includes(format)) return undefined;
  node.pattern = source;
  if (format === "regex") return ["pattern"];
  describeFormat(node, format === "email" ? format : "uuid");
  return ["type", "pattern"];
}

/** Zod wraps every message in a function of the issue. The message is constant if that function reads nothing of it. */
function getMessage({ error }: Internals): unknown {
  const { proxy: unreadableIssue, revoke } = Proxy.revocable({}, {});
  revoke();
  try {
    const message = error?.(unreadableIssue);
    return message?.message ?? message ?? undefined;
  } catch {
    return error;
  }
}

function isJsonLiteral(value: unknown): boolean {
  return value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}
