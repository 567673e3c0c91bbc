/** The errors that neither the grid nor a question shows, and the warnings. */

import { html, nothing } from "lit";
import type { Issue, Report } from "../../index.ts";
import { type CheckResult, isRowWarning } from "../check/result.ts";
import { hasOpenLayout, hasUnmatchedColumns, MATCHING_CODES } from "../check/unmatched.ts";
import { type FileContext, getFilePrefix } from "./context.ts";

const MAX_LISTED_ISSUES = 50;
/** A longer list of warnings is collapsed. */
const MAX_EXPANDED_WARNINGS = 3;

export function renderFindings(context: FileContext, outcome: CheckResult, isMatching: boolean) {
  const { report, blob, review } = outcome;
  // Most issues are a consequence of the open question, and disappear with its answer.
  if (hasOpenLayout(outcome)) return nothing;
  const isAsked = (issue: Issue) =>
    (isMatching && MATCHING_CODES.includes(issue.code)) || hasQuestion(report, issue);
  const errors = report.issues.filter((issue) => issue.severity === "error" && (blob || !isAsked(issue)));
  const hasGrid = review && context.session.showsRows;
  // A footer is in the list of skipped lines.
  const isShownElsewhere = (issue: Issue) =>
    issue.code === "footer" || isAsked(issue) || (hasGrid && isRowWarning(issue));
  const warnings = report.issues.filter((issue) => issue.severity === "warning" && !isShownElsewhere(issue));
  // Row errors are hidden until the columns are matched.
  const awaitsMatching = isMatching && hasUnmatchedColumns(outcome);
  return [
    errors.length > 0 && !hasGrid && !awaitsMatching ? renderErrorList(context, report, errors) : nothing,
    warnings.length > 0 ? renderWarningList(context, report, warnings) : nothing,
  ];
}

function hasQuestion({ questions }: Report, { code, column }: Issue): boolean {
  return questions.some((it) => it.column === column && (column !== null || it.code === code));
}

/** A long list may be truncated by `maxIssues`, but `issueCounts` is exact. */
function countIssues({ issueCounts }: Report, issues: Issue[]): number {
  if (issues.length <= MAX_LISTED_ISSUES) return issues.length;
  return [...new Set(issues.map(({ code }) => code))].reduce(
    (sum, code) => sum + (issueCounts[code] ?? 0),
    0,
  );
}

function renderErrorList(context: FileContext, report: Report, errors: Issue[]) {
  return html`
    <section class="panel">
      <div class="note error" part="error">${renderIssueList(context, report, errors, context.translator.translate("errors"))}</div>
    </section>
  `;
}

function renderWarningList(context: FileContext, report: Report, warnings: Issue[]) {
  const label = context.translator.translate("warnings", { count: countIssues(report, warnings) });
  return html`
    <details class="panel warnings" part="panel warnings" ?open=${warnings.length <= MAX_EXPANDED_WARNINGS}>
      <summary>${label}</summary>
      ${renderIssueList(context, report, warnings, label)}
    </details>
  `;
}

function renderIssueList(
  { session, translator }: FileContext,
  report: Report,
  issues: Issue[],
  label: string,
) {
  const renderItem = (issue: Issue) =>
    html`<li>${getFilePrefix(session.files, issue)}${translator.translateFinding("issues", issue)}</li>`;
  const more = countIssues(report, issues) - MAX_LISTED_ISSUES;
  return html`
    <ul class="findings" tabindex="0" aria-label=${label}>
      ${issues.slice(0, MAX_LISTED_ISSUES).map(renderItem)}
      ${more > 0 ? html`<li>${translator.translate("more", { count: more })}</li>` : nothing}
    </ul>
  `;
}
