/**
 * The grid. Only the rows and columns in view exist, so the focus stays on the grid itself and
 * `aria-activedescendant` names the cursor's cell.
 */

import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import { truncate } from "../../../shared/truncate.ts";
import type { CheckResult, DisplayedRow } from "../../check/result.ts";
import { getVisibleColumns, type VisibleColumn } from "../../grid/columns.ts";
import { RENDER_OVERSCAN_ROWS } from "../../grid/controller.ts";
import { createRange, ROW_HEIGHT } from "../../grid/scroller.ts";
import { getMappedValue } from "../../schema/value-map.ts";
import { type FileContext, getColumnTitle } from "../context.ts";
import { type Icon, renderIcon } from "../parts.ts";
import { beginEdit } from "./draft.ts";
import { onGridKeyDown } from "./keys.ts";

/** No cell is wide enough to show more. */
const MAX_CELL_LENGTH = 250;

/** Rendered like any row, so that a scrollbar jump updates text and creates no nodes. */
const PLACEHOLDER_ROW: DisplayedRow = { line: 0, text: "", cells: [] };

export function renderGrid(context: FileContext, outcome: CheckResult) {
  const { gridController, translator } = context;
  const { scroller, edges, cursor } = gridController;
  const columns = getVisibleColumns(outcome.report, edges, scroller);
  const positions = createRange(...scroller.getRowRange(RENDER_OVERSCAN_ROWS));
  const active = positions.includes(cursor.row) ? gridController.getRow(cursor.row) : undefined;
  const hasCursor = active && (!active.cells || columns.some(({ index }) => index === cursor.column));
  const sizes = `--gutter:${edges[0]}px;--row:${ROW_HEIGHT}px;--width:${edges.at(-1)}px;--view:${scroller.width}px`;
  return html`
    <div
      id="grid"
      class="grid"
      part="grid"
      role="grid"
      tabindex="0"
      aria-label=${translator.translate("grid")}
      aria-describedby="keys"
      aria-rowcount=${scroller.rowCount + 1}
      aria-colcount=${edges.length}
      aria-activedescendant=${hasCursor ? getCellId(cursor.row, active.cells ? cursor.column : 0) : nothing}
      .style=${sizes}
      ${ref(scroller.attach)}
      @scroll=${scroller.onScroll}
      @keydown=${(event: KeyboardEvent) => onGridKeyDown(context, event)}
      @dblclick=${() => beginEdit(context)}
    >
      <div class="row head" role="row" aria-rowindex="1">
        <div class="gutter" role="columnheader" aria-colindex="1">${translator.translate("line")}</div>
        ${columns.map(
          ({ index, name, isNumeric, style }) => html`
            <div
              class=${isNumeric ? "cell numeric" : "cell"}
              part="column-header"
              role="columnheader"
              aria-colindex=${index + 2}
              .style=${style}
              .textContent=${getColumnTitle(outcome, name)}
            ></div>
          `,
        )}
      </div>
      <div class="body" role="rowgroup" .style=${`height:${scroller.contentHeight}px`}>
        ${repeat(
          positions,
          (position) => position % positions.length,
          (position) => renderRow(context, position, columns),
        )}
      </div>
    </div>
    <p id="keys" hidden>${translator.translate("keys")}</p>
  `;
}

const getCellId = (row: number, column: number) => `cell-${row}-${column}`;

const STATE_ICONS: Record<string, Icon | undefined> = {
  rejected: "attention",
  warned: "warning",
  repaired: "repaired",
};

function getRowState(row: DisplayedRow) {
  if (row.isRemoved) return "removed";
  if (row.issues?.length) return "rejected";
  if (row.isPending) return "pending";
  if (row.warnings?.length) return "warned";
  return row.repair ? "repaired" : "accepted";
}

function renderRow(context: FileContext, position: number, columns: VisibleColumn[]) {
  const { gridController, rowEditor, translator } = context;
  const row = gridController.getRow(position) ?? PLACEHOLDER_ROW;
  const top = `top:${gridController.scroller.getRowTop(position)}px`;
  const state = getRowState(row);
  const edits = rowEditor.getRowEdits(row);
  const isCurrent = position === gridController.cursor.row;

  const renderCell = ({ index, name, isNumeric, isDerived, style }: VisibleColumn) => {
    const issue = row.issues?.find((issue) => !row.cells || issue.column === name);
    const selected = isCurrent && (!row.cells || index === gridController.cursor.column);
    const warned = !issue && !!row.warnings?.some(({ column }) => column === name);
    const outcome = gridController.view?.outcome;
    const raw = row.cells ? (row.cells[index] ?? "") : row.text;
    const mapped = outcome && getMappedValue(outcome.options, name, raw);
    const edited =
      mapped !== undefined ||
      edits.some((edit) => edit.columnIndex === outcome?.report.columns[index]?.index);
    const flags = { whole: !row.cells, numeric: isNumeric, derived: isDerived, invalid: !!issue };
    const classes = { cell: true, ...flags, warned, edited, selected };
    const text = truncate(mapped === undefined ? raw : String(mapped ?? ""), MAX_CELL_LENGTH);
    return html`
      <div
        id=${getCellId(position, index)}
        class=${classMap(classes)}
        part=${issue ? "cell invalid" : warned ? "cell warned" : "cell"}
        role="gridcell"
        aria-colindex=${index + 2}
        aria-selected=${selected}
        aria-invalid=${issue ? "true" : nothing}
        aria-readonly=${isDerived ? "true" : nothing}
        aria-describedby=${selected ? "findings" : nothing}
        .style=${style}
        @click=${() => gridController.moveTo(position, row.cells ? index : gridController.cursor.column)}
        .textContent=${text.replace(/\r\n?|\n/g, " ↵ ")}
      ></div>
    `;
  };
  const symbol = STATE_ICONS[state];
  const isMarked = state !== "accepted" && state !== "pending";
  return html`
    <div
      class="row ${state} ${isCurrent ? "current" : ""}"
      part="row"
      role="row"
      aria-rowindex=${position + 2}
      aria-hidden=${row === PLACEHOLDER_ROW ? "true" : nothing}
      .style=${top}
    >
      <div
        class="gutter"
        role="rowheader"
        aria-colindex="1"
        title=${row.file ?? nothing}
        @click=${() => gridController.moveTo(position, gridController.cursor.column)}
      >
        ${symbol && renderIcon(symbol)}${row.line || ""}${
          isMarked ? html`<span class="unseen">, ${translator.translate(`${state}Row`)}</span>` : nothing
        }
      </div>
      ${row.cells ? columns.map(renderCell) : renderCell({ index: 0, name: "", isNumeric: false, isDerived: false, style: "" })}
    </div>
  `;
}
