/** Edits that the grid does not show: removed rows, suspended edits, and those of an earlier file version. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { truncate } from "../../shared/truncate.ts";
import type { UserEdit } from "../check/decisions.ts";
import type { MigrationResult } from "../check/migration.ts";
import { type CheckResult, hasRows } from "../check/result.ts";
import type { Translator } from "../texts/translator.ts";
import { type FileContext, getFilePrefix } from "./context.ts";
import { renderButton, renderLink } from "./parts.ts";

const MAX_LISTED_LINES = 20;
const MAX_ROW_LENGTH = 200;

export function renderRemovedRows({ session, rowEditor, translator, focus }: FileContext) {
  const removals = session.decisions.edits.filter(({ remove }) => remove);
  if (removals.length === 0) return nothing;
  const renderRow = (removal: UserEdit) => {
    const restore = () => {
      rowEditor.restoreRow(removal);
      focus(".removed-rows summary, #verdict");
    };
    const label =
      getFilePrefix(session.files, removal) +
      translator.translate("lineNumber", { line: String(removal.line) });
    return html`
      <li class="bar">
        <span><b>${label}</b> <span class="code">${truncate(removal.rowText ?? "", MAX_ROW_LENGTH)}</span></span>
        ${renderLink(translator.translate("restoreRow"), restore)}
      </li>
    `;
  };
  return html`
    <details class="panel removed-rows" part="panel removed">
      <summary>${translator.translate("removedRows", { count: removals.length })}</summary>
      <ul class="findings">${repeat(removals, (removal) => removal, renderRow)}</ul>
    </details>
  `;
}

export function renderEditNotices({ session, translator, focus }: FileContext, outcome: CheckResult) {
  if (!hasRows(outcome)) return nothing;
  const { previousVersion, migration } = session;
  const count = outcome.suspendedEditCount;
  const notices = [
    ...(count > 0 ? [translator.translate("suspendedEdits", { count })] : []),
    ...(migration ? describeMigration(translator, migration) : []),
    ...(previousVersion
      ? [translator.translate("previousEdits", { count: previousVersion.edits.length })]
      : []),
  ];
  if (notices.length === 0) return nothing;
  const migrate = () => {
    session.requestMigration();
    focus("#verdict");
  };
  return html`
    <section class="panel bar" part="panel edits">
      <p role="status">${notices.join(" ")}</p>
      ${previousVersion ? renderButton(translator.translate("applyEdits"), migrate) : nothing}
    </section>
  `;
}

function describeMigration(translator: Translator, { edits, dropped }: MigrationResult): string[] {
  const allLines = [...new Set(dropped.map(({ line }) => String(line)))];
  const lines =
    allLines.slice(0, MAX_LISTED_LINES).join(", ") + (allLines.length > MAX_LISTED_LINES ? ", …" : "");
  return [
    ...(edits.length > 0 ? [translator.translate("migratedEdits", { count: edits.length })] : []),
    ...(dropped.length > 0 ? [translator.translate("droppedEdits", { count: dropped.length, lines })] : []),
  ];
}
