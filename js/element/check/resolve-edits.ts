/**
 * Translates the user's edits into the engine's `edits` for the current format, matching and schema.
 * An edit that does not apply is suspended, not deleted: it applies again once the format is changed back.
 */

import type { Edit, Report } from "../../index.ts";
import type { UserEdit } from "./decisions.ts";
import { getFileNames, getFileSettings } from "./file-preview.ts";
import { transcode } from "./transcode.ts";

export interface ResolvedEdits {
  edits: Edit[];
  suspendedCount: number;
}

/** `fieldNames` are the names in the app's schema. Any other column is named by the file's header. */
export function resolveEdits(
  userEdits: readonly UserEdit[],
  report: Report,
  fieldNames: readonly string[],
): ResolvedEdits {
  const getRowKey = ({ file, line }: Edit) => `${line} ${file}`;
  const removedRows = new Set(userEdits.filter(({ remove }) => remove).map(getRowKey));
  const relevant = userEdits.filter((edit) => edit.remove || !removedRows.has(getRowKey(edit)));
  const edits = relevant.flatMap((edit) => resolveEdit(edit, report, fieldNames) ?? []);
  return { edits, suspendedCount: relevant.length - edits.length };
}

function resolveEdit(userEdit: UserEdit, report: Report, fieldNames: readonly string[]): Edit | undefined {
  const { columnIndex, rowText = "", encoding, delimiter, ...edit } = userEdit;
  if (edit.text === undefined && edit.column === undefined) return edit;
  const settings = getFileSettings(report, edit.file);
  if (settings.delimiter !== delimiter) return undefined;
  const convert = (text: string) => transcode(text, encoding, settings.encoding);
  if (edit.text !== undefined) {
    // Cells that the user left as they were follow the encoding. Those that the user typed are already right.
    const separator = delimiter || "\n";
    const originalCells = new Set(rowText.split(separator));
    const cells = edit.text.split(separator).map((cell) => (originalCells.has(cell) ? convert(cell) : cell));
    return { ...edit, text: cells.join(separator) };
  }
  const column = findColumnName(userEdit, report, fieldNames);
  if (column === undefined) return undefined;
  return { ...edit, column, ...(edit.from !== undefined && { from: convert(edit.from) }) };
}

function findColumnName({ column, columnIndex }: UserEdit, report: Report, fieldNames: readonly string[]) {
  const sameName = report.columns.find(({ name }) => name === column);
  // A field that is now matched to another column must not receive the edits of its previous one.
  // With several files the report lacks their indexes, so `CheckSession.applyMatching` drops those edits instead.
  if (sameName) return sameName.index === columnIndex || getFileNames(report).length > 1 ? column : undefined;
  // Another encoding or header line renames a column that has no field.
  return report.columns.find(({ name, index }) => index === columnIndex && !fieldNames.includes(name))?.name;
}
