/** The result of one check. */

import type { Issue, Options, PreviewColumn, Question, Report, Schema } from "../../index.ts";
import type { Review, ReviewedRow } from "../../review/index.ts";
import type { Decisions } from "./decisions.ts";

export interface DisplayedRow extends ReviewedRow {
  isRemoved?: boolean;
  /** The row was edited, and has not been validated since. */
  isPending?: boolean;
}

/** Applies an edit optimistically to a row that was read before the edit. */
export type Patch = (row: DisplayedRow) => DisplayedRow;

export interface CheckResult {
  report: Report;
  /** `null` while a file-level error remains. */
  blob: Blob | null;
  rejected: Blob | null;
  review?: Review | undefined;
  /** The options that the check ran with. */
  options: Options;
  decisions: Decisions;
  /** The app's schema, before the matching rewrote it. */
  appSchema: Schema | undefined;
  /** What the app's `checkRows` threw. The rows are then displayed, but can't be submitted. */
  rowCheckError?: unknown;
  /** The names of the fields that the user may match columns to. */
  matchableFields: string[] | undefined;
  headers?: Header[];
  /** The review has only the rows with an error, a warning or a repair. */
  hasOnlyFindings?: boolean;
  /** The number of the user's edits that don't apply to this format or matching. */
  suspendedEditCount: number;
  patches: Patch[];
  milliseconds: number;
}

const ROW_WARNING_CODES =
  `check-rows-warning required duplicate duplicate-across-files enum min-length max-length
  minimum maximum exclusive-minimum exclusive-maximum pattern json-schema`.split(/\s+/);

/** Above this size, rows are listed only on request, and only those with errors or repairs. */
const LARGE_FILE_BYTES = 200_000_000;

/** Uses the output's size, since the source may be compressed. */
export const isLarge = ({ blob, rejected }: CheckResult) =>
  (blob?.size ?? 0) + (rejected?.size ?? 0) > LARGE_FILE_BYTES;
export const hasFindings = (outcome: CheckResult) =>
  outcome.report.counts.rejected + outcome.report.counts.repaired > 0 || hasRowWarnings(outcome);
export const hasRows = ({ blob, report }: CheckResult) => blob !== null && report.counts.records > 0;

/** Whether `issue` is from a field's `warnings` or from `checkRows`. The grid shows those at their cells. */
export function isRowWarning({ code, severity }: Issue): boolean {
  return severity === "warning" && ROW_WARNING_CODES.includes(code);
}

/** Returns the open questions whose answer can correct the rejected cells of a column. */
export function getValueQuestions({ report }: CheckResult): Question[] {
  return report.questions.filter(({ code }) => ["percentage", "date-serial", "placeholder"].includes(code));
}

/** Without a review only the listed issues are known, which `maxIssues` limits. */
function hasRowWarnings({ review, report }: CheckResult): boolean {
  return review ? review.rows("warnings").length > 0 : report.issues.some(isRowWarning);
}

export interface Header {
  /** Keys of `Decisions.columns`. */
  files: [string, ...string[]];
  columns: PreviewColumn[];
  /** If `false`, the columns are only numbered, so the header can't identify another file. */
  isNamed: boolean;
  /** How the engine pairs these columns with the fields. */
  pairing: Pick<Report, "columns" | "questions">;
}
