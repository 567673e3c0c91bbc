// The parts of a call that run on the app's thread and that few calls need. This directory is loaded on demand.

import type { Call, Report, Request, RowBatch } from "../../generated/engine.js";
import type { Options } from "../../types.ts";
import { convertCells } from "./converters.ts";
import { type RunCall, readReference } from "./references.ts";
import {
  requireStableOutput,
  requireWrittenInput,
  resolveAnySchema,
  type SchemaWithValidator,
} from "./resolve-schema.ts";
import { RowChecker } from "./row-checks.ts";

export { resolveAnySchema };

/** `options.schema` is no promise. */
export async function createAppRules(call: Call, options: Options, signal: AbortSignal, runCall: RunCall) {
  const schema = options.schema == null ? undefined : await resolveAnySchema(options.schema);
  if (schema && call.verb === "validateRows") requireWrittenInput(schema);
  const checker = new RowChecker(
    options,
    schema,
    call.verb === "read" || call.verb === "validateRows",
    signal,
  );
  return {
    schema,
    rowChecks: checker.checks,
    takeRows: (batch: RowBatch) => checker.takeRows(batch),
    handlers: {
      convert: (request: Extract<Request, { kind: "convert" }>) => convertCells(request, options, signal),
      check: (request: Extract<Request, { kind: "check" }>) => checker.check(request),
      reference: (request: Extract<Request, { kind: "reference" }>) =>
        readReference(request, options, signal, runCall),
    },
    /** Lets `report.settings` repeat the run. The property is not enumerable, so the report stays plain data. */
    attachValidator(report: Report) {
      const value = schema?.["~standard"];
      for (const target of value ? [report.schema, report.settings.schema] : [])
        Object.defineProperty(target, "~standard", { value });
    },
  };
}

/** `outputSchema` for any accepted schema. `convertTableSchema` does that for a Table Schema. */
export async function createOutputSchema(
  schema: unknown,
  convertTableSchema: (schema: SchemaWithValidator) => SchemaWithValidator | Promise<SchemaWithValidator>,
): Promise<SchemaWithValidator> {
  const resolved = await resolveAnySchema(schema);
  requireStableOutput(resolved);
  const validator = resolved["~standard"];
  return { ...(await convertTableSchema(resolved)), ...(validator && { "~standard": validator }) };
}
