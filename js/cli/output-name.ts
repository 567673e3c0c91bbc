// Derives the format and compression from the extensions of `--output`, and rejects extensions that contradict them.

import type { Options, SpreadsheetFormat } from "../index.ts";
import { createUsageError } from "./flags.ts";

const FORMATS = new Map<string | undefined, Options["format"]>([
  ["json", "json"],
  ["ndjson", "ndjson"],
  ["jsonl", "ndjson"],
  ["xlsx", "xlsx"],
]);
const UNSUPPORTED_EXTENSIONS = [
  "tsv",
  "tab",
  "xls",
  "ods",
  "parquet",
  "xml",
  "zip",
  "tar",
  "tgz",
  "bz2",
  "xz",
  "zst",
];

/** The options, with the format and compression that the name implies where none is given. */
export function applyOutputExtension(name: string, options: Options): Options {
  const [, extension = "", gzip, age] =
    name.toLowerCase().match(/(?:\.(?!gz\b|age$)(\w+))?(\.gz)?(\.age)?$/) ?? [];
  if (age && !options.encryptTo)
    throw createUsageError(`${name} would not be encrypted. Give --encrypt-to, or another name.`);
  if (UNSUPPORTED_EXTENSIONS.includes(extension) && !options.format) {
    throw createUsageError(
      `convert does not write .${extension} files. End the name in .csv, .json, .ndjson or .xlsx.`,
    );
  }
  return { format: FORMATS.get(extension), compress: gzip ? "gzip" : undefined, ...options };
}

/** The format that the name of a template or of a file of rejected rows implies. */
export function getSpreadsheetFormat(name: string): SpreadsheetFormat {
  const extension = name.toLowerCase().match(/\.(xlsx?|xls[bm]|ods)$/)?.[1];
  if (extension && extension !== "xlsx")
    throw createUsageError(`.${extension} files cannot be written. End the name in .csv or .xlsx.`);
  return extension ? "xlsx" : "csv";
}

/** Throws if the output at `path` would be binary data on a terminal. */
export function checkBinaryTarget(path: string, { format, compress, encryptTo }: Options): void {
  if (path === "-" && process.stdout.isTTY && (format === "xlsx" || compress || encryptTo))
    throw createUsageError("The output is binary. Use -o, or pipe it on.");
}
