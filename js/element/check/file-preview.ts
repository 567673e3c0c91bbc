/** Reads the start of a file, at a cost that does not depend on its size. */

import {
  type Options,
  type Preview,
  type PreviewLine,
  preview,
  type Report,
  type Settings,
} from "../../index.ts";
import type { CheckResult } from "./result.ts";

/** Returns the options needed to open and decode a file. `name` selects one of several files. */
function getAccessOptions(
  { glob, decryptWith, limits, region, encoding, sheet }: Options,
  name?: string | null,
): Options {
  return {
    glob: name?.replace(/[^\p{L}\p{N}/. ]/gu, "\\$&") ?? glob,
    decryptWith,
    limits,
    region,
    encoding,
    sheet,
  };
}

/** Returns the names of the files that were read; empty unless the source can contain several. */
export function getFileNames(report: Report | undefined): string[] {
  return Object.keys(report?.settings.files ?? {}).sort();
}

/** Returns the settings of the file `name`, by default of the first. */
export function getFileSettings(report: Report, name?: string | null): Settings {
  const { files, ...shared } = report.settings;
  const own = files?.[name ?? getFileNames(report)[0] ?? ""];
  return { ...shared, ...own, answers: { ...shared.answers, ...own?.answers } };
}

/** Returns the options that split `file` into the same columns as in its check. */
export function getReadOptions({ options, report }: CheckResult, file?: string): Options {
  const { columns, headerCase, strict } = { ...options, ...options.files?.[file ?? ""] };
  const settings = getFileSettings(report, file);
  const { delimiter, quote, comment, lineEnd, processQuotes, header, encoding, answers } = settings;
  const dialect = {
    delimiter,
    quote,
    escape: settings.escape,
    comment,
    lineEnd,
    processQuotes,
    header,
    sheet: settings.sheet,
    encoding,
  };
  return { ...getAccessOptions(options, file), ...dialect, columns, headerCase, strict, answers };
}

/** Previews `file` as it was checked. A report has the column indexes of its first file only. */
export function previewFile(files: readonly File[], outcome: CheckResult, file?: string): Promise<Preview> {
  const { schema, fields } = outcome.options;
  return preview(files, { ...getReadOptions(outcome, file), schema, fields });
}

/** Returns the first non-empty lines, even of a file whose header or quotes made its check fail. */
export async function readLines(
  files: readonly File[],
  options: Options,
  name?: string | null,
): Promise<PreviewLine[]> {
  return (await preview(files, { ...getAccessOptions(options, name), header: false, processQuotes: false }))
    .lines;
}

export function getHeaderLines(header: Options["header"]): number[] {
  return typeof header === "boolean" ? (header ? [1] : []) : [header ?? []].flat();
}
