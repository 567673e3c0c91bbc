// Calls the API for each command, and writes the results to the targets that the flags name.

import { resolve } from "node:path";
import {
  convert,
  infer,
  type Options,
  PreflightError,
  type Report,
  type Source,
  validate,
} from "../index.ts";
import { createUsageError, type Flags } from "./flags.ts";
import { openOutput } from "./output.ts";

import { applyOutputExtension, checkBinaryTarget, getSpreadsheetFormat } from "./output-name.ts";
import { formatSchema, getSchemaFormat, SAMPLE_ROW_COUNT } from "./schema-format.ts";

import { formatSafeJson } from "./terminal.ts";

export type CommandName = "infer" | "validate" | "convert";

interface Task {
  source: Source;
  options: Options;
  flags: Flags;
  /** For `infer --format sql`. */
  tableName: string;
  /** Called once the source has been read, and before anything is printed. */
  onRead: (() => void) | undefined;
}

interface Result {
  report: Report;
  /** There was output to write, and the report's errors prevented that. */
  isRefused: boolean;
}

export async function runCheck(
  command: "infer" | "validate",
  { source, options, flags, tableName, onRead }: Task,
): Promise<Result> {
  // A file that `validate` is told to write can only be its report.
  const printsReport = flags.json || (command === "validate" && flags.output !== undefined);
  const format = command === "infer" ? getSchemaFormat(flags) : "json";
  if (format !== "json" && flags.json)
    throw createUsageError("--json prints the report. Leave out --format.");
  // The flag `--format` of `infer` is not the option of that name.
  const ownOptions = {
    ...(!!flags.format && { format: undefined }),
    ...(format !== "json" && { head: SAMPLE_ROW_COUNT }),
  };
  const output = printsReport || command === "infer" ? await openOutput(flags.output) : undefined;
  const report = await { infer, validate }[command](source, { ...options, ...ownOptions }).finally(onRead);
  await output?.write(printsReport ? formatSafeJson(report) : await formatSchema(report, format, tableName));
  await output?.commit();
  return { report, isRefused: false };
}

export async function runConvert({ source, options: given, flags, onRead }: Task): Promise<Result> {
  const { output: path = "-", rejected: rejectedPath } = flags;
  const options = applyOutputExtension(path, given);
  checkBinaryTarget(path, options);
  if (rejectedPath !== undefined) {
    if (options.onInvalid !== "skip") throw createUsageError("--rejected needs --on-invalid skip.");
    if (resolve(rejectedPath) === resolve(path))
      throw createUsageError("--rejected needs a file of its own.");
    options.rejectedFormat ??= getSpreadsheetFormat(rejectedPath);
    checkBinaryTarget(rejectedPath, { format: options.rejectedFormat });
  }
  const output = await openOutput(path);
  const rejectedOutput = rejectedPath === undefined ? undefined : await openOutput(rejectedPath);
  try {
    const to = new WritableStream({ write: output.write });
    const { report, rejected } = await convert(source, { ...options, to }).finally(onRead);
    // With none rejected the file is emptied, so that an earlier run's is not taken for this one's.
    for await (const chunk of rejected?.stream() ?? []) await rejectedOutput?.write(chunk);
    await rejectedOutput?.commit();
    await output.commit();
    return { report, isRefused: false };
  } catch (error) {
    const report = error instanceof PreflightError ? error.report : undefined;
    if (!report) throw error;
    return { report, isRefused: true };
  }
}
