// The public functions, except `read`.

import { platform } from "#platform";
import { toJson } from "./call/json.ts";
import { isPlainTableSchema, loadRules } from "./call/load-rules.ts";
import { claimSource, closeStream } from "./call/ownership.ts";
import { runCall } from "./call/run.ts";
import { yieldIfDue } from "./call/scheduler.ts";
import { submitTask } from "./call/task.ts";
import { PreflightError } from "./error.ts";
import type { Report, Schema } from "./generated/engine.js";
import type { AnySchema, Conversion, Options, ResolvedSchema, Row, Source } from "./types.ts";

/** Infers the settings and the schema from the whole source. */
export async function infer<const S extends AnySchema>(
  source: Source,
  options?: Options<S>,
): Promise<Report> {
  return (await runCall({ verb: "infer" }, source, options)).report;
}

/** Checks every row. Bad rows don't reject the promise: see `report.valid` and `report.issues`. */
export async function validate<const S extends AnySchema>(
  source: Source,
  options?: Options<S>,
): Promise<Report> {
  return (await runCall({ verb: "validate" }, source, options)).report;
}

/** Checks every row and writes a normalised file. A bad row rejects the promise, unless `onInvalid` is `"skip"`. */
export function convert<const S extends AnySchema>(
  source: Source,
  options: Options<S> & Required<Pick<Options, "to">>,
): Promise<Conversion<undefined>>;
export function convert<const S extends AnySchema>(source: Source, options?: Options<S>): Promise<Conversion>;
export async function convert(source: Source, options?: Options): Promise<Conversion<Blob | undefined>> {
  const { blob, rejected = null, report } = await runCall({ verb: "convert" }, source, options);
  return { blob, rejected, report };
}

/**
 * Checks rows that arrived as JSON. A row's `line` is its position, from 1.
 * The accepted rows, typed as `read` gives them, are in `rows`, which is left out of the report's JSON.
 */
export async function validateRows<const S extends AnySchema>(
  rows: Iterable<unknown> | AsyncIterable<unknown>,
  options: Options<S>,
): Promise<Report & { rows: Row<S>[] }> {
  if (
    !(Symbol.iterator in Object(rows) || Symbol.asyncIterator in Object(rows)) ||
    typeof rows === "string"
  ) {
    throw new PreflightError(
      "options",
      "validateRows takes a list of row objects. For a file, use validate.",
    );
  }
  const streams = Symbol.asyncIterator in Object(rows) ? claimSource(rows) : [];
  let accepted: unknown[] = [];
  const { report } = await runCall(
    { verb: "validateRows" },
    encodeJsonLines(rows),
    { ...options, onInvalid: "skip" },
    {
      async rows(slices) {
        for await (const decoded of slices) for (const row of decoded) accepted.push(row);
      },
    },
  )
    .catch((error) => {
      if (!(error instanceof PreflightError && error.report)) throw error;
      accepted = [];
      return { report: error.report };
    })
    .finally(() => streams.forEach(closeStream));
  return Object.defineProperty(report as Report & { rows: Row<S>[] }, "rows", { value: accepted });
}

async function* encodeJsonLines(rows: Iterable<unknown> | AsyncIterable<unknown>) {
  let text = "";
  for await (const row of rows) {
    text += `${toJson(row)}\n`;
    if (text.length < 1 << 16) continue;
    yield text;
    text = "";
    await yieldIfDue();
  }
  yield text;
}

/**
 * The schema that converted output follows: the same rules, without the input's formats.
 * In a browser, and for any but a Table Schema, it returns a promise, which the `schema` option accepts.
 */
export function outputSchema(schema: Schema): Schema | Promise<Schema>;
export function outputSchema<S extends AnySchema>(schema: S): Promise<ResolvedSchema<S>>;
export function outputSchema(schema: AnySchema): AnySchema | Promise<AnySchema> {
  if (isPlainTableSchema(schema)) return convertToOutputSchema(schema as Schema);
  return loadRules().then((rules) => rules.createOutputSchema(schema, convertToOutputSchema));
}

/**
 * Any accepted schema as a Table Schema, which the `schema` option takes in its place. The functions of a Standard
 * Schema stay with the result and its copies, in the property `~standard`.
 */
export async function resolveSchema<const S extends AnySchema>(schema: S): Promise<ResolvedSchema<S>> {
  const resolved = isPlainTableSchema(schema) ? schema : await (await loadRules()).resolveAnySchema(schema);
  return resolved as ResolvedSchema<S>;
}

function convertToOutputSchema(schema: Schema): Schema | Promise<Schema> {
  const json = toJson(schema);
  return (
    platform.outputSchema?.(json) ??
    submitTask({ schema: json }, new AbortController().signal).then(({ report }) => JSON.parse(report))
  );
}

/** Starts the worker and compiles the engine, so that the first call need not wait for that. */
export async function preload(): Promise<void> {
  await validate("name,count\nready,1\n");
}

/** `assetsUrl` is where a copy of the package's `dist/assets` directory is served, if the bundler makes none. */
export function configure({ assetsUrl }: { assetsUrl: string | URL }): void {
  if (!assetsUrl) throw new PreflightError("options", 'configure takes { assetsUrl: "/directory/" }.');
  platform.setAssetsUrl(assetsUrl);
}
