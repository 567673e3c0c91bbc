/** A derived cell can't be edited. The editor offers the cells that it is calculated from instead. */

import { html } from "lit";
import type { CheckResult } from "../../check/result.ts";
import { findInputNames } from "../../schema/fields.ts";
import { type FileContext, getColumnTitle } from "../context.ts";
import { renderButton } from "../parts.ts";

/** Returns the grid columns that the cursor's cell is calculated from; none unless it is derived. */
export function findCursorInputs({ gridController, panels }: FileContext): number[] {
  const report = gridController.view?.outcome.report;
  if (!report || !gridController.selected?.cells || panels.draft || panels.editsLine) return [];
  const names = findInputNames(report.schema, report.columns[gridController.cursor.column]?.name);
  return names
    .map((input) => report.columns.findIndex(({ name, index }) => name === input && index !== null))
    .filter((column) => column >= 0);
}

export function editInput({ gridController, focus }: FileContext, column: number): void {
  gridController.moveTo(gridController.cursor.row, column);
  focus("#value", "end");
}

export function renderInputButtons(context: FileContext, outcome: CheckResult, inputs: number[]) {
  const { translator, gridController } = context;
  const getTitle = (column: number) => getColumnTitle(outcome, outcome.report.columns[column]?.name ?? "");
  const quote = (column: number) => translator.translate("quoted", { text: getTitle(column) });
  const values = {
    column: quote(gridController.cursor.column),
    names: translator.formatList(inputs.map(quote)),
  };
  return html`
    <p id="derivation">${translator.translate("derivedCell", values)}</p>
    <div class="actions">
      ${inputs.map((column) =>
        renderButton(translator.translate("editInput", { column: quote(column) }), () =>
          editInput(context, column),
        ),
      )}
    </div>
  `;
}
