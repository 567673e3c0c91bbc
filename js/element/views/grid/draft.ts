/** The text in the editor, from the start of an edit until it is saved. */

import { isSameRow } from "../../check/decisions.ts";
import type { Draft, FileContext } from "../context.ts";
import { editInput, findCursorInputs } from "./derived.ts";

export function isModified(draft: Draft | undefined): boolean {
  return draft?.savedText !== undefined && draft.text !== draft.savedText;
}

/** Returns the draft or, without one, an unmodified draft for the cursor's cell. */
export function getActiveDraft({ gridController, rowEditor, panels }: FileContext): Draft | undefined {
  const row = gridController.selected;
  if (panels.draft || !row) return panels.draft;
  // A field that the file lacks has no cell to edit.
  const hasCell =
    row.cells && gridController.view?.outcome.report.columns[gridController.cursor.column]?.index !== null;
  const column = hasCell && !panels.editsLine ? gridController.cursor.column : undefined;
  const text = column === undefined ? rowEditor.getLineText(row) : (row.cells?.[column] ?? "");
  // A text field normalises line breaks in the same way.
  const savedText = text?.replace(/\r\n?/g, "\n");
  return { row, column, text: savedText ?? "", savedText };
}

/** `initialText` replaces the cell's text, as typing does in a spreadsheet. */
export function beginEdit(context: FileContext, initialText?: string): void {
  const subject = getActiveDraft(context);
  if (!subject || subject.row.isRemoved) return;
  const [input] = findCursorInputs(context);
  if (input !== undefined) return void editInput(context, input);
  if (initialText !== undefined && subject.column !== undefined)
    context.panels.draft = { ...subject, text: initialText };
  context.focus("#value", initialText !== undefined || subject.column === undefined ? "end" : "all");
}

export function removeRow(context: FileContext): void {
  const { rowEditor, panels, translator, announce, focus } = context;
  const row = getActiveDraft(context)?.row;
  if (!row || row.isRemoved) return;
  panels.draft = undefined;
  rowEditor.removeRow(row);
  announce(translator.translate("removedLine", { line: String(row.line) }));
  focus("#grid");
}

/** With `advance`, the cursor moves to the row's next error, and back if the saved value is invalid. */
export function saveDraft(context: FileContext, { everywhere = false, advance = false } = {}): void {
  const { gridController, rowEditor, panels, update } = context;
  const { draft } = panels;
  panels.draft = undefined;
  update();
  if (!draft || !isModified(draft)) return;
  const { row, column, text } = draft;
  if (column === undefined) return void rowEditor.setText(row, text);
  let advancedCursor: typeof gridController.cursor | undefined;
  rowEditor.setCell(row, column, text, everywhere, () => {
    if (gridController.cursor === advancedCursor && !panels.draft)
      gridController.moveTo(advancedCursor.row, column);
  });
  if (advance && gridController.selected && isSameRow(gridController.selected, row)) {
    gridController.advanceInRow();
    advancedCursor = gridController.cursor;
  }
}
