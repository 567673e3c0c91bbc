/** One row's issue, its repair candidates, or its repair. */

import { html, nothing } from "lit";
import type { RowIssue } from "../../../review/index.ts";
import { truncate } from "../../../shared/truncate.ts";
import { isSameRow } from "../../check/decisions.ts";
import { type DisplayedRow, getValueQuestions } from "../../check/result.ts";
import { getMappedValue } from "../../schema/value-map.ts";
import type { Translator } from "../../texts/translator.ts";
import type { FileContext } from "../context.ts";

const MAX_REPAIR_LENGTH = 1000;
const MAX_WARNINGS = 3;

/** Prefers the issue in `column` to the row's other issues. */
export function renderRowFindings(context: FileContext, drafted: DisplayedRow, column: string | undefined) {
  const { translator, gridController } = context;
  const row =
    gridController.selected && isSameRow(gridController.selected, drafted)
      ? gridController.selected
      : drafted;
  const line = String(row.line);
  if (row.isRemoved) return html`<p class="muted">${translator.translate("removedLine", { line })}</p>`;
  const issue = row.issues?.find((issue) => issue.column === column) ?? row.issues?.[0];
  if (!issue && row.isPending) return html`<p class="muted">${translator.translate("rechecking")}</p>`;
  const renderVerdict = () =>
    context.session.hasUncheckedRows
      ? html`<p class="muted">${translator.translate("rowUnchecked", { line })}</p>`
      : html`<p class="fine">${translator.translate("rowFine", { line })}</p>`;
  const { outcome } = context.session;
  const awaitsAnswer =
    issue && outcome && getValueQuestions(outcome).some((it) => it.column === issue.column);
  return [
    awaitsAnswer ? html`<p>${translator.translate("awaitsAnswer")}</p>` : nothing,
    issue && renderIssue(context, row, issue),
    renderWarnings(translator, row, column),
    row.repair && repair(translator, row, row.repair),
    issue || row.repair || row.warnings?.length ? nothing : renderVerdict(),
    renderMappedValue(context, row, column),
  ];
}

/** Those of `column` come first. */
function renderWarnings(
  translator: Translator,
  { warnings = [], line }: DisplayedRow,
  column: string | undefined,
) {
  return warnings
    .toSorted((one, other) => Number(other.column === column) - Number(one.column === column))
    .slice(0, MAX_WARNINGS)
    .map(
      (warning) => html`<p class="caution" part="warning">
        <b>${translator.translate("warningLabel")}</b> ${translator.translateFinding("issues", { ...warning, line })}
      </p>`,
    );
}

function renderMappedValue({ translator, gridController }: FileContext, row: DisplayedRow, column = "") {
  const outcome = gridController.view?.outcome;
  const text = row.cells?.[outcome?.report.columns.findIndex(({ name }) => name === column) ?? -1] ?? "";
  const target = outcome && getMappedValue(outcome.options, column, text);
  if (target === undefined) return nothing;
  const values = { value: truncate(text), target: truncate(String(target)) };
  return html`<p class="muted">${translator.translate(target === null ? "mappedToEmpty" : "mappedValue", values)}</p>`;
}

function renderIssue(
  { translator, rowEditor, panels, focus }: FileContext,
  row: DisplayedRow,
  issue: RowIssue,
) {
  const others = (row.issues?.length ?? 1) - 1;
  const { first, second } = issue.code === "ambiguous-row" ? issue.details : ({} as RowIssue["details"]);
  // The engine truncates a very long candidate, which then can't replace the line.
  const candidates = [first, second]
    .filter((text) => text !== undefined)
    .filter((text) => !text.endsWith("…"));
  const renderCandidate = (text: string) => {
    const applyCandidate = () => {
      panels.draft = undefined;
      rowEditor.setText(row, text);
      focus("#grid");
    };
    return html`<button type="button" class="plain reading" part="button plain" @click=${applyCandidate}>
      ${translator.translate("readAs")} <span class="code">${highlightQuotes(text)}</span>
    </button>`;
  };
  return html`<p class="problem">
      ${translator.translateFinding("issues", { ...issue, line: row.line })}
      <span class="muted">${others > 0 ? translator.translate("moreInRow", { count: others }) : ""}</span>
    </p>
    ${candidates.map(renderCandidate)}`;
}

function repair(
  translator: Translator,
  { line, text }: DisplayedRow,
  { code, after }: { code: string; after: string },
) {
  return html`<p>
      ${translator.translate("repairedLine", { line: String(line), repair: translator.getLabel("repairs", code) })}
    </p>
    <dl class="repair" part="repair">
      <dt>${translator.translate("before")}</dt>
      <dd class="code">${highlightQuotes(text)}</dd>
      <dt>${translator.translate("after")}</dt>
      <dd class="code">${highlightQuotes(after)}</dd>
    </dl>`;
}

/** Quotes are what most repairs change, and they are easy to overlook. */
function highlightQuotes(text: string) {
  return truncate(text, MAX_REPAIR_LENGTH)
    .split(/("+)/)
    .map((piece, index) => (index % 2 ? html`<mark>${piece}</mark>` : piece));
}
