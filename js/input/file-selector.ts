// Selects which files of a directory or archive belong to the table.

import type * as Glob from "../lazy/glob.ts";
import type { Assets } from "../shared/assets.ts";

/** Metadata and lock files of operating systems and office programs. */
const SYSTEM_FILE =
  /(^|\/)(__MACOSX\/|\.Trash[^/]*\/|\.git\/|(\._|~\$|\.~lock\.)[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini|\.localized|\.directory)$)/i;
const WRAPPER_EXTENSIONS = /(\.gz|\.age)+$/i;

const TEXT_EXTENSION = /\.(csv|tsv|tab|psv)$/i;
const WORKBOOK_EXTENSION = /\.(xls[xmb]?|ods)$/i;

/** Without a glob, the first pattern that matches any file is used. */
const DEFAULT_PATTERNS = [
  /\.(csv|tsv|tab|psv|xls[xmb]?|ods)$/i,
  /(?<!(^|\/)(readme|licen[cs]e)[^/]*)\.(txt|dat)$/i,
  /\.(zip|tar|tgz)$/i,
];

export const isSystemFile = (path: string) => SYSTEM_FILE.test(path);

export class FileSelector {
  private constructor(readonly matches?: (path: string) => boolean) {}

  static async create(glob: string | undefined, assets: Assets): Promise<FileSelector> {
    if (glob == null) return new FileSelector();
    const matches = (await assets.script<typeof Glob>("glob")).compile(glob);
    return new FileSelector((path) => matches(path) || matches(path.replace(WRAPPER_EXTENSIONS, "")));
  }

  /** Creates a predicate for `paths`, which are all the files of one directory or archive. */
  createFilter(paths: string[]): (path: string) => boolean {
    const { matches } = this;
    if (matches) {
      // A glob may be relative to any directory that contains all the files.
      const directories = [...(paths[0] ?? "").matchAll(/\//g)].map(({ input, index }) =>
        input.slice(0, index + 1),
      );
      const shared = directories.filter((directory) => paths.every((path) => path.startsWith(directory)));
      return (path) => ["", ...shared].some((directory) => matches(path.slice(directory.length)));
    }
    const unwrap = (path: string) => path.replace(WRAPPER_EXTENSIONS, "");
    // A workbook beside its own export would repeat the rows.
    const exports = new Set(paths.map((path) => unwrap(path).replace(TEXT_EXTENSION, "\0")));
    const isExported = (path: string) =>
      WORKBOOK_EXTENSION.test(path) && exports.has(path.replace(WORKBOOK_EXTENSION, "\0"));
    const tests = DEFAULT_PATTERNS.map(
      (pattern) => (path: string) => pattern.test(unwrap(path)) && !isExported(unwrap(path)),
    );
    return tests.find((test) => paths.some(test)) ?? (() => paths.length === 1);
  }
}
