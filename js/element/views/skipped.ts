/** The lines that were skipped, so that a person can see that no row is among them. */

import { html, nothing } from "lit";
import type { Report } from "../../index.ts";
import { truncate } from "../../shared/truncate.ts";
import { type FileContext, getFilePrefix } from "./context.ts";

const MAX_LISTED_LINES = 100;
const MAX_LINE_LENGTH = 200;

export function renderSkippedLines({ session, translator }: FileContext, report: Report) {
  // Rows that an edit removed have their own list, from which they can be restored.
  const edits = session.decisions.edits.filter(({ remove }) => remove);
  const editedLines = new Set(edits.map(({ line }) => line));
  const lines = report.skipped.filter(({ line, reason }) => reason !== "removed" || !editedLines.has(line));
  if (lines.length === 0) return nothing;
  const label = translator.translate("skippedLines", { count: lines.length });
  const renderLine = (skipped: Report["skipped"][number]) => html`
    <li>
      <b>${getFilePrefix(session.files, skipped)}${translator.translate("lineNumber", { line: String(skipped.line) })}</b>
      <span class="muted">(${translator.getLabel("skipReasons", skipped.reason)})</span>
      <span class="code">${truncate(skipped.text, MAX_LINE_LENGTH)}</span>
    </li>
  `;
  const unlistedCount = lines.length - MAX_LISTED_LINES;
  return html`
    <details class="panel skipped-lines" part="panel skipped">
      <summary>${label}</summary>
      <ul class="findings" tabindex="0" aria-label=${label}>
        ${lines.slice(0, MAX_LISTED_LINES).map(renderLine)}
        ${unlistedCount > 0 ? html`<li>${translator.translate("more", { count: unlistedCount })}</li>` : nothing}
      </ul>
    </details>
  `;
}
