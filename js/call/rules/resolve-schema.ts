// Turns any accepted schema into a Table Schema, with the validator that must still run on the app's thread.

import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { getErrorMessage, PreflightError } from "../../error.ts";
import type { Schema } from "../../generated/engine.js";
import { toJson } from "../json.ts";
import { runSchemaTask } from "../task.ts";
import { inspectArkType } from "./libraries/arktype.ts";
import { getInputJsonSchema, type Inspection, type JsonNode } from "./libraries/inspection.ts";
import { inspectValibot } from "./libraries/valibot.ts";
import { inspectZod } from "./libraries/zod.ts";

/** The property `~standard` of a resolved schema. */
export interface Validator extends Pick<Inspection, "hasTransforms" | "getPropertySchema"> {
  version: 1;
  vendor: "csv-preflight";
  validate: StandardSchemaV1["~standard"]["validate"];
  /** The properties that the validator knows. Options may add columns to these. */
  names: string[];
  /** A field that no output has is no column. In a union of rows, it may belong to another member. */
  mayDropFields: boolean;
  /** Leaves the validator out of JSON. */
  toJSON(): undefined;
}

export type SchemaWithValidator = Schema & { "~standard"?: Validator; jsonRules?: JsonNode };

const INSPECTORS = new Map([
  ["zod", inspectZod],
  ["valibot", inspectValibot],
  ["arktype", inspectArkType],
]);

const ADAPTER_HINTS = new Map([
  ["zod", "Use Zod 4.2 or newer. With zod/mini, give z.toJSONSchema(schema)."],
  ["valibot", 'Give toStandardJsonSchema(schema), from "@valibot/to-json-schema".'],
]);

export async function resolveAnySchema(schema: unknown): Promise<SchemaWithValidator> {
  const standard = Object(schema)["~standard"];
  if (standard?.vendor === "csv-preflight" || (!standard && Object(schema).fields)) return schema as Schema;
  if (!standard) return translateJsonSchema(schema);

  let inspection = inspectStandardSchema(schema as StandardJSONSchemaV1, {});
  let table = await translateJsonSchema(inspection.jsonSchema);
  if (inspection.needsValidator && table.fields.some(({ derive }) => derive)) {
    inspection = inspectStandardSchema(schema as StandardJSONSchemaV1, { hasDerivedFields: true });
    table = await translateJsonSchema(inspection.jsonSchema);
  }
  const { jsonSchema, needsValidator, hasTransforms, getPropertySchema } = inspection;
  if (!standard.validate) return table;
  // The library's validator replaces the JSON Schema validator, which is a large download.
  const rules = [table, ...table.fields].map((descriptor) => Object(descriptor).jsonRules ?? {});
  if (!needsValidator && !rules.some(({ schema }) => schema)) return table;
  for (const rule of rules) delete rule.schema;
  const validator: Validator = {
    hasTransforms,
    getPropertySchema,
    version: 1,
    vendor: "csv-preflight",
    validate: (value) => standard.validate(value),
    names: table.fields.map(({ name }) => name),
    mayDropFields: !!hasTransforms && !jsonSchema?.anyOf && !jsonSchema?.oneOf,
    toJSON: () => undefined,
  };
  return { ...table, jsonRules: { ...table.jsonRules, validator: true }, "~standard": validator };
}

function inspectStandardSchema(schema: StandardJSONSchemaV1, inspection: Inspection): Inspection {
  const { vendor, jsonSchema } = schema["~standard"];
  if (!jsonSchema) {
    const hint = ADAPTER_HINTS.get(vendor) ?? 'Give it as "rowSchema", beside a Table Schema.';
    throw new PreflightError(
      "schema",
      `This ${vendor} schema gives no JSON Schema to take fields from. ${hint}`,
    );
  }
  try {
    // Nothing tells what another library has left out of its JSON Schema.
    return (
      INSPECTORS.get(vendor)?.(schema, inspection) ?? {
        jsonSchema: getInputJsonSchema(schema),
        needsValidator: true,
        hasTransforms: true,
      }
    );
  } catch (cause) {
    const message = `This ${vendor} schema could not be converted to JSON Schema: ${getErrorMessage(cause)}`;
    throw new PreflightError("schema", message, { cause });
  }
}

async function translateJsonSchema(jsonSchema: unknown): Promise<SchemaWithValidator> {
  let json: string;
  try {
    json = toJson(jsonSchema);
  } catch (cause) {
    const [problem] = getErrorMessage(cause).split("\n");
    throw new PreflightError("schema", `The schema must be plain data: ${problem}.`, { cause });
  }
  return JSON.parse(await runSchemaTask("translateJsonSchema", json));
}

/** Throws if the validator of `schema` needs a property that rows of its output lack. */
export function requireWrittenInput(schema: SchemaWithValidator): void {
  for (const field of schema["~standard"] ? schema.fields : []) {
    const { nullable, empty } = Object(field).jsonRules ?? {};
    if (field.output !== false || !(field.constraints?.required || nullable || empty)) continue;
    throw new PreflightError(
      "schema",
      `This schema's validator requires ${toJson(field.name)}, which has "output: false", so no row of its output would pass. Check the output with a schema that lacks that property.`,
    );
  }
}

/** Throws if the output of `schema` cannot be checked by its own validator. */
export function requireStableOutput(schema: SchemaWithValidator): void {
  requireWrittenInput(schema);
  if (!schema["~standard"]?.hasTransforms) return;
  throw new PreflightError(
    "schema",
    "This schema has transforms, which would run twice on its own output. Check the output with a schema that describes it.",
  );
}
