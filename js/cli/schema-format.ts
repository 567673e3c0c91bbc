// `infer --format`: the schema as JSON, or as source code.

import { basename, extname } from "node:path";
import { toJson } from "../call/json.ts";
import { runSchemaTask } from "../call/task.ts";
import type { Report } from "../index.ts";
import { createUsageError, type Flags } from "./flags.ts";
import { formatSafeJson } from "./terminal.ts";

export const SCHEMA_EXTENSIONS = { json: ".schema.json", sql: ".sql", typescript: ".ts", zod: ".mjs" };

export type SchemaFormat = keyof typeof SCHEMA_EXTENSIONS;

/** Only values tell whether a column's times have a zone, so this many rows are kept to find one. */
export const SAMPLE_ROW_COUNT = 1000;

const FORMATS_BY_EXTENSION: Record<string, SchemaFormat> = {
  ".sql": "sql",
  ".ts": "typescript",
  ".js": "zod",
  ".mjs": "zod",
};

/** The flag `--format` of `infer`, or else the format that the extension of `--output` implies. */
export function getSchemaFormat({ output = "", json, ...flags }: Flags): SchemaFormat {
  const format =
    flags.format ?? (json ? undefined : FORMATS_BY_EXTENSION[extname(output).toLowerCase()]) ?? "json";
  if (typeof format === "string" && Object.hasOwn(SCHEMA_EXTENSIONS, format)) return format as SchemaFormat;
  throw createUsageError("For infer, --format must be json, sql, typescript or zod.");
}

/** A file's name without its directory, its extension, and those of compression and encryption. */
export function getFileStem(path: string): string {
  return basename(path).replace(/(?<=.)(\.[a-z]\w{0,6})?(\.gz)?(\.age)?$/i, "");
}

export async function formatSchema(report: Report, format: SchemaFormat, tableName: string): Promise<string> {
  const { schema, head, settings } = report;
  if (format === "json") return formatSafeJson(schema);
  // The Zod object describes the input, and the others the output.
  const addedFields = settings.sourceColumn && format !== "zod" ? [{ name: settings.sourceColumn }] : [];
  const fields = [...schema.fields, ...addedFields];
  return runSchemaTask("generateCode", toJson({ format, schema: { ...schema, fields }, head, tableName }));
}
