import { type AnySchema, type Options, PreflightError, resolveSchema, type Schema } from "../../index.ts";

/** A schema, its JSON, or the URL of its JSON. */
export type SchemaSource = AnySchema | string;

/** Returns a Table Schema, which carries the validator of a Standard Schema with it. */
export async function loadSchema(source: SchemaSource | Options["schema"]): Promise<Schema | undefined> {
  const schema = await (typeof source === "string" ? readJson(source) : source);
  return schema == null ? undefined : resolveSchema(schema);
}

async function readJson(source: string): Promise<AnySchema> {
  const isInline = source.trimStart().startsWith("{");
  try {
    if (isInline) return JSON.parse(source);
    const response = await fetch(source);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return await response.json();
  } catch (cause) {
    const subject = isInline ? "The schema" : `The schema at ${source}`;
    throw new PreflightError("schema", `${subject} could not be loaded. ${(cause as Error).message}`, {
      cause,
    });
  }
}
