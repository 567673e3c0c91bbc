/**
 * Migrates edits to a new version of the same file. Lines may have moved, so a row is identified by its text
 * and, among identical rows, by its order. An edit whose row can't be identified that way is dropped.
 */

import type { Review } from "../../review/index.ts";
import { isBlobStored } from "../../shared/blob-storage.ts";
import type { UserEdit } from "./decisions.ts";
import { getFileSettings } from "./file-preview.ts";
import type { CheckResult } from "./result.ts";
import { transcode } from "./transcode.ts";

const SCAN_ROW_COUNT = 5000;

/** By `getRowKey`, the lines of all rows with that text, in ascending order. */
type LinesByText = Map<string, number[]>;

export interface PreviousVersion {
  fileNames: string[];
  edits: readonly UserEdit[];
  lines: Promise<LinesByText>;
  /** If so, the user had to choose the file again, and the edits are migrated without asking. */
  hasChangedOnDisk(): Promise<boolean>;
}

export interface MigrationResult {
  edits: UserEdit[];
  dropped: UserEdit[];
}

const getRowKey = (file: string | null | undefined, text: string | undefined) => `${file ?? ""}\0${text}`;

/** Returns `rowText` as it reads in the encoding of `outcome`. */
function convertRowText({ file, rowText = "", encoding }: UserEdit, { report }: CheckResult): string {
  return transcode(rowText, encoding, getFileSettings(report, file).encoding);
}

/** Keeps no reference to `outcome` once its rows have been scanned, since it holds the whole file in Blobs. */
export function capturePreviousVersion(
  files: readonly File[],
  edits: readonly UserEdit[],
  outcome: CheckResult,
): PreviousVersion {
  return {
    fileNames: files.map(({ name }) => name),
    edits,
    lines: findOriginalLines(edits, outcome).catch(() => new Map()),
    hasChangedOnDisk: isAnyUnreadable.bind(undefined, files),
  };
}

async function isAnyUnreadable(files: readonly File[]): Promise<boolean> {
  return (await Promise.all(files.map(isBlobStored))).includes(false);
}

async function findOriginalLines(edits: readonly UserEdit[], outcome: CheckResult): Promise<LinesByText> {
  const rowEdits = edits.filter(({ rowText }) => rowText !== undefined);
  const getKey = (edit: UserEdit) => getRowKey(edit.file, convertRowText(edit, outcome));
  const found = await findLines(outcome.review, rowEdits.map(getKey));
  const lines: LinesByText = new Map();
  for (const edit of rowEdits) {
    // The review lacks removed rows and shows retyped ones with their new text, so the edits supply those.
    const inFile = rowEdits.filter(({ file }) => file === edit.file);
    const unedited = found.get(getKey(edit))?.filter((line) => !inFile.some((other) => other.line === line));
    const edited = inFile.filter(({ rowText }) => rowText === edit.rowText).map(({ line = 0 }) => line);
    const sorted = [...new Set([...(unedited ?? []), ...edited])].sort((first, second) => first - second);
    lines.set(getRowKey(edit.file, edit.rowText), sorted);
  }
  return lines;
}

async function findLines(
  review: Review | undefined,
  keys: string[],
  signal?: AbortSignal,
): Promise<LinesByText> {
  const lines: LinesByText = new Map(keys.map((key) => [key, []]));
  const rows = review?.rows("all");
  for (let start = 0; rows && start < rows.length; start += SCAN_ROW_COUNT) {
    signal?.throwIfAborted();
    for (const { file, line, text } of await rows.slice(start, start + SCAN_ROW_COUNT)) {
      lines.get(getRowKey(file, text))?.push(line);
    }
  }
  return lines;
}

/** `outcome` and `review` are those of the new version. */
export async function migrateEdits(
  previous: PreviousVersion,
  outcome: CheckResult,
  review: Review,
  signal: AbortSignal,
): Promise<MigrationResult> {
  const getLiteralKey = (edit: UserEdit) => getRowKey(edit.file, edit.rowText);
  const getConvertedKey = (edit: UserEdit) => getRowKey(edit.file, convertRowText(edit, outcome));
  const keys = previous.edits.flatMap((edit) => [getLiteralKey(edit), getConvertedKey(edit)]);
  const [oldLines, newLines] = await Promise.all([previous.lines, findLines(review, keys, signal)]);
  const result: MigrationResult = { edits: [], dropped: [] };
  for (const edit of previous.edits) {
    // The file may have been saved in another encoding, or be read with another one.
    const literal = newLines.get(getLiteralKey(edit)) ?? [];
    const after = literal.length > 0 ? literal : (newLines.get(getConvertedKey(edit)) ?? []);
    const { encoding } = after === literal ? getFileSettings(outcome.report, edit.file) : edit;
    const before = oldLines.get(getLiteralKey(edit)) ?? [];
    const line = before.length === after.length ? after[before.indexOf(edit.line ?? 0)] : undefined;
    if (edit.rowText === undefined) result.edits.push(edit);
    else if (line === undefined) result.dropped.push(edit);
    else result.edits.push({ ...edit, line, encoding });
  }
  return result;
}
