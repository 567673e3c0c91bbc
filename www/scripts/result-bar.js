// The last check's result, in a bar that stays in view beside the column cards and the schema editor.

import { getById } from "./dom.js";
import { formatCount, formatNumber } from "./format.js";

/** Returns `{ summary, detail, isError }` for the detail of a `preflight` event. */
function describeCheck({ report, error }) {
  if (!report) return { summary: "The file could not be checked.", detail: error?.message, isError: true };
  const { records, accepted, rejected } = report.counts;
  const [question] = report.questions;
  const firstError = report.issues.find(({ severity }) => severity === "error");
  if (question) {
    const summary = `${formatCount(report.questions.length, "open question")}.`;
    return { summary, detail: question.message, isError: !report.valid };
  }
  if (!firstError) return { summary: `${formatCount(accepted, "row")} accepted, none rejected.` };
  const summary =
    rejected > 0
      ? `${formatNumber(rejected)} of ${formatCount(records, "row")} rejected.`
      : "The file does not fit the schema.";
  return { summary, detail: firstError.message, isError: true };
}

function describeResult({ hasFile, check, schemaState: { error } }) {
  if (error) return { summary: "This edit of the schema is not applied.", detail: error, isError: true };
  if (!hasFile)
    return { summary: "No file yet.", detail: "Choose a sample or a file to check against the schema." };
  return check ? describeCheck(check) : { summary: "Checking…" };
}

/** `check` is the detail of the last `preflight` event, or `undefined` while a check runs. */
export function renderResultBar({ hasFile, check, schemaState }) {
  const { summary, detail = "", isError = false } = describeResult({ hasFile, check, schemaState });
  const texts = {
    "result-summary": summary,
    "result-detail": detail,
    "result-notice": schemaState.notice ?? "",
  };
  for (const [id, text] of Object.entries(texts)) {
    // Replacing equal text would make a screen reader announce it again.
    if (getById(id).textContent !== text) getById(id).textContent = text;
  }
  getById("result-summary").classList.toggle("error", isError);
  getById("result-detail").title = detail;
}
