/** The whole control. After a check it shows only what needs attention. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { findHeaders } from "../check/headers.ts";
import type { Header } from "../check/result.ts";
import { type CheckResult, hasRows } from "../check/result.ts";
import { findUnmatchedHeader, hasUnmatchedColumns } from "../check/unmatched.ts";
import { describeError } from "../texts/errors.ts";
import type { Context, ControlProps, FileContext } from "./context.ts";
import { renderDetectedFormat } from "./detected.ts";
import { renderEditNotices, renderRemovedRows } from "./edits.ts";
import { renderExpectedColumns } from "./expected.ts";
import { renderFindings } from "./findings.ts";
import { renderFormatPanel } from "./format.ts";
import { renderRowsPanel } from "./grid/panel.ts";
import { renderHeader, renderPasteBox, undoLastChange } from "./header.ts";
import { renderMatching } from "./matching/panel.ts";
import { renderButton, renderErrorNote, renderErrorPanel } from "./parts.ts";
import { renderQuestions } from "./questions.ts";
import { renderRejectedRows } from "./rejected.ts";
import { renderSkippedLines } from "./skipped.ts";
import { renderStoredUploads } from "./stored-uploads.ts";
import { renderUpload } from "./upload.ts";
import { renderValueMatching } from "./values.ts";

export function renderControl(context: Context, controlProps: ControlProps, file: FileContext | undefined) {
  const { translator, fileInput, uploader } = context;
  const onKey = (event: KeyboardEvent) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    // While the editor has a draft, the shortcut belongs to the text field.
    if (!isUndo || !file?.session.canUndo || file.panels.draft || uploader?.hasBegun) return;
    event.preventDefault();
    undoLastChange(file);
  };
  const renderEmptyState = () => [
    fileInput.isPasting ? renderPasteBox(context) : nothing,
    uploader ? renderStoredUploads(context, uploader) : nothing,
    renderExpectedColumns(context),
  ];
  return html`
    <fieldset
      class="control ${fileInput.isDraggedOver ? "dragged" : ""}"
      part="control"
      lang=${translator.locale}
      aria-label=${controlProps.label || translator.translate("control")}
      ?disabled=${controlProps.isDisabled}
      @keydown=${onKey}
    >
      ${renderHeader(context, controlProps, file)}
      <div ?inert=${controlProps.isDisabled}>
        ${controlProps.errorMessage ? renderErrorPanel(controlProps.errorMessage) : nothing}
        ${uploader?.hasBegun ? nothing : file ? keyed(file.session, renderResults(file)) : renderEmptyState()}
        ${uploader ? renderUpload(context, uploader, file) : nothing}
      </div>
    </fieldset>
    <p class="unseen" role="status" lang=${translator.locale}>${controlProps.announcement}</p>
  `;
}

function renderResults(file: FileContext) {
  const { outcome, error, canUndo, hasUncheckedRows } = file.session;
  const failure = error ? renderFailure(file) : nothing;
  if (outcome) {
    const details = error && !hasUncheckedRows ? nothing : renderDetails(file, outcome);
    return html`${renderDetectedFormat(file, outcome)}${failure}${details}`;
  }
  const mayHelp = Object(error).code === "encoding" || canUndo;
  return html`${failure}${mayHelp ? renderFormatPanel(file) : nothing}`;
}

function renderFailure({ session, translator, focus }: FileContext) {
  const { name, code } = Object(session.error);
  const isTransient =
    session.hasUncheckedRows || name !== "PreflightError" || code === "internal" || code === "schema";
  const keepsEdits = code === "unreadable" && session.decisions.edits.length > 0;
  const retry = () => {
    void session.check();
    focus("#verdict");
  };
  const label = translator.translate(session.hasUncheckedRows ? "retry" : "checkAgain");
  return html`
    <div class="panel stack">
      ${renderErrorNote(describeError(translator, session.error))}
      ${keepsEdits ? html`<p>${translator.translate("editsKept")}</p>` : nothing}
      ${isTransient ? html`<div>${renderButton(label, retry, { id: "retry" })}</div>` : nothing}
    </div>
  `;
}

function renderDetails(file: FileContext, outcome: CheckResult) {
  const header = getHeaderToMatch(file, outcome);
  const isMatching = header !== undefined;
  const showsRows = file.session.showsRows && hasRows(outcome);
  return html`
    ${header ? renderMatching(file, outcome, header) : nothing} ${renderQuestions(file, outcome, isMatching)}
    ${renderValueMatching(file, outcome)} ${renderEditNotices(file, outcome)} ${renderFindings(file, outcome, isMatching)} ${showsRows ? renderRowsPanel(file, outcome) : nothing}
    ${renderRemovedRows(file)} ${renderSkippedLines(file, outcome.report)} ${renderRejectedRows(file, outcome)}
  `;
}

/** Returns the first unmatched header, or else the one that the user chose to match again. */
function getHeaderToMatch(
  { session, panels, update }: FileContext,
  outcome: CheckResult,
): Header | undefined {
  if (!outcome.matchableFields || !(panels.isMatchingOpen || hasUnmatchedColumns(outcome))) return undefined;
  if (!outcome.headers) void findHeaders(session.files, outcome).then(update);
  const chosen = panels.isMatchingOpen ? outcome.headers?.[panels.matchingHeader ?? 0] : undefined;
  return findUnmatchedHeader(outcome) ?? chosen;
}
