/** The distinct headers of a source. Files with the same header share a matching, which is stored under it. */

import type { Matching } from "../schema/formula.ts";
import { type Decisions, SINGLE_FILE_KEY } from "./decisions.ts";
import { getFileNames, getFileSettings, previewFile } from "./file-preview.ts";
import type { CheckResult, Header } from "./result.ts";

/** Each file's header takes one call. Above this count, the engine's questions replace the matching panel. */
export const MAX_MATCHED_FILES = 200;

/** Reads the headers and caches them in `outcome`. On failure the list is empty, and the report has the issues. */
export async function findHeaders(source: readonly File[], outcome: CheckResult): Promise<Header[]> {
  outcome.headers ??= await readHeaders(source, outcome).catch(() => []);
  return outcome.headers;
}

async function readHeaders(source: readonly File[], outcome: CheckResult): Promise<Header[]> {
  const names = getFileNames(outcome.report);
  const headers = new Map<string, Header>();
  for (const name of names.length > 1 ? names : [undefined]) {
    const start = await previewFile(source, outcome, name);
    const columns = start.fileColumns;
    if (columns.length === 0) continue;
    const isNamed = Boolean(getFileSettings(outcome.report, name).header);
    const key = JSON.stringify(isNamed ? columns.map((column) => column.name) : name);
    const known = headers.get(key);
    if (known && name) {
      known.files.push(name);
      continue;
    }
    const pairing = name ? start : outcome.report;
    headers.set(key, { files: [name ?? SINGLE_FILE_KEY], columns, isNamed, pairing });
  }
  return [...headers.values()];
}

export function assignToFiles({ files }: Header, matching: Matching): Decisions["columns"] {
  return Object.fromEntries(files.map((file) => [file, matching]));
}
