import { toJson } from "./call/json.ts";
import { runCall } from "./call/run.ts";
import { createOptionError, PreflightError } from "./error.ts";
import type { Report } from "./generated/engine.js";
import type { AnySchema, Options } from "./types.ts";

export type CellOptions<S extends AnySchema = AnySchema> = Options<S> & {
  /** The row's line in its file, for the issues. 1 by default. */
  line?: number;
  /** The name of the row's file. It selects the entry of `files` that applies. */
  file?: string | null;
};

/** Validates the text of one row's cells, by column name, as if each were set through `edits`. */
export async function validateCells<const S extends AnySchema>(
  cells: Readonly<Record<string, string>>,
  options?: CellOptions<S>,
): Promise<Report> {
  const entries = Object.entries(cells ?? {});
  const isObject = Object.prototype.toString.call(cells) === "[object Object]";
  if (!isObject || entries.length === 0 || entries.some(([, text]) => typeof text !== "string")) {
    throw new PreflightError(
      "options",
      'validateCells takes one or more strings by column name: { price: "1,50" }.',
    );
  }
  // The settings of a run may have `glob`, which would filter out the row.
  const { line = 1, file, glob, ...rest } = options ?? {};
  if (!Number.isSafeInteger(line) || line < 1)
    throw createOptionError("line", "must be a line number, from 1.");
  const json = toJson({ line, cells: entries });
  return (await runCall({ verb: "validateCells" }, file ? new File([json], file) : new Blob([json]), rest))
    .report;
}
