import { toJson } from "./call/json.ts";
import { runWriter } from "./call/writer.ts";
import type { SpreadsheetFormat } from "./generated/engine.js";
import { checkAllOptions, oneOf } from "./shared/option-rules.ts";
import type { AnySchema } from "./types.ts";
import { outputSchema, resolveSchema } from "./verbs.ts";

/** A file with the header of `schema` and an example row. As xlsx, it has typed columns and drop-down lists. */
export async function createTemplate(
  schema: AnySchema | Promise<AnySchema>,
  options: { format?: SpreadsheetFormat } = {},
): Promise<Blob> {
  checkAllOptions(options, { format: oneOf("csv", "xlsx") });
  // The copy has no functions, and no values that JSON lacks.
  const plainSchema = JSON.parse(toJson((await resolveSchema(await schema)) ?? null));
  const description = { schema: plainSchema, outputSchema: await outputSchema(plainSchema) };
  return runWriter("template", options.format ?? "csv", description);
}
