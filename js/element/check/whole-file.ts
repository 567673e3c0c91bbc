/** Runs the engine on all of the chosen files. */

import { convert, type Options, PreflightError, type Report, validate } from "../../index.ts";
import { type Review, review } from "../../review/index.ts";
import type { CheckResult } from "./result.ts";

/** Which rows are kept for the grid. */
export type RowRetention = "none" | "findings" | "all";

type Result = Pick<CheckResult, "report" | "blob" | "rejected" | "review" | "hasOnlyFindings">;

/** A file-level error is returned as a result with a report and no output. */
export async function checkAllFiles(
  files: readonly File[],
  options: Options,
  keep: RowRetention,
): Promise<Result> {
  try {
    if (keep === "none") return await convert(files, options);
    const { blob, ...listed } = await review(files, { ...options, keep });
    const { report, rejected } = listed;
    return {
      report,
      blob,
      rejected,
      review: { ...listed, blob: undefined },
      hasOnlyFindings: keep === "findings",
    };
  } catch (error) {
    if (error instanceof PreflightError && error.report)
      return { report: error.report, blob: null, rejected: null };
    throw error;
  }
}

/** Returns the report's settings and columns. The app's `checkRows`, which may call a server, is not run. */
export function probeLayout(files: readonly File[], options: Options): Promise<Report> {
  return validate(files, { ...options, checkRows: undefined, log: undefined, maxIssues: 1 });
}

/** Repeats a check only to list its rows, and discards the output. */
export function listRows(
  files: readonly File[],
  options: Options,
  keep: "findings" | "all",
): Promise<Review> {
  // Only the JSON formats affect which rows are accepted. A writer would cost time, and may fail on a stream.
  const format = options.format?.endsWith("json") ? options.format : undefined;
  return review(files, { ...options, format, log: undefined, to: new WritableStream(), keep });
}

export function isStorageFullError(error: unknown): boolean {
  return error instanceof PreflightError && error.details.limit === "storage";
}
