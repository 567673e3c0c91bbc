/** The user's choice of a workbook's sheet. */

import type { Report } from "../../index.ts";
import { type Decisions, withAnswer, withFormat, withoutEdits } from "./decisions.ts";

/** The tabs of `file`, or of the only file. Empty unless it is a workbook. */
export function getSheets(report: Report | undefined, file: string | undefined): Report["sheets"] {
  return report?.sheets.filter((sheet) => sheet.file === file) ?? [];
}

/** Another sheet is another table, so it resets the header's line, the matching, the answers and the edits of `file`. */
export function withSheet(decisions: Decisions, sheet: string, file: string | undefined): Decisions {
  const { format, ...rest } = withFormat(decisions, { sheet }, file);
  const { header, ...own } = (file === undefined ? format : format.files?.[file]) ?? {};
  const changed = {
    ...rest,
    format: file === undefined ? own : { ...format, files: { ...format.files, [file]: own } },
  };
  const unedited = withoutEdits(changed, (edit) => file === undefined || edit.file === file);
  // The answer keeps the question on display, with this choice checked.
  return withAnswer(unedited, file === undefined ? "sheet" : `${file}:sheet`, sheet);
}
