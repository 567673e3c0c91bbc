import { LIST_PARTS } from "../call/ownership.ts";
import { createStreamPart } from "../call/source.ts";
import type { Source } from "../index.ts";
import { paths } from "../node/paths.ts";
import { createUsageError } from "./flags.ts";

/** The named files, with standard input in the place of `-`, or alone if none is named. */
export function createSource(files: string[]): Source {
  const stdinIndex = files.length === 0 ? 0 : files.indexOf("-");
  if (stdinIndex < 0) return paths(files);
  if (files.includes("-", stdinIndex + 1))
    throw createUsageError("Standard input can be read only once. Give - once.");
  const standardInput = { patterns: [], [LIST_PARTS]: () => [createStreamPart(process.stdin, "<stdin>")] };
  const toPaths = (names: string[]) => (names.length > 0 ? [paths(names)] : []);
  return [...toPaths(files.slice(0, stdinIndex)), standardInput, ...toPaths(files.slice(stdinIndex + 1))];
}
