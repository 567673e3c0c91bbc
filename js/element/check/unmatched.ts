/** Whether a check was stopped by columns that have no field, or fields that have no column. */

import type { Issue } from "../../index.ts";
import { SINGLE_FILE_KEY } from "./decisions.ts";
import type { CheckResult, Header } from "./result.ts";

/** The codes of the issues and questions that a matching resolves. */
export const MATCHING_CODES = [
  "missing-column",
  "extra-column",
  "ambiguous-column",
  "no-known-column",
  "column",
];

const LAYOUT_QUESTIONS = [
  "sheet",
  "encoding",
  "delimiter",
  "backslashes",
  "table-start",
  "header",
  "header-continues",
];

/** A file's columns are unknown until the questions about its layout are answered. */
export function hasOpenLayout({ report }: CheckResult): boolean {
  return report.questions.some(({ code }) => LAYOUT_QUESTIONS.includes(code));
}

function isUnmatched({ code, severity }: Issue): boolean {
  return severity === "error" && MATCHING_CODES.includes(code);
}

export function hasUnmatchedColumns(outcome: CheckResult): boolean {
  const { decisions, report } = outcome;
  return !hasOpenLayout(outcome) && (!!decisions.hasRefusedMatching || report.issues.some(isUnmatched));
}

/** Returns the first header that has a matching error. */
export function findUnmatchedHeader({ headers, report, decisions }: CheckResult): Header | undefined {
  if (decisions.hasRefusedMatching) return headers?.[0];
  const unmatchedFiles = new Set(
    report.issues.filter(isUnmatched).flatMap(({ file }) => [SINGLE_FILE_KEY, file]),
  );
  return headers?.find(({ files }) => files.some((file) => unmatchedFiles.has(file)));
}
