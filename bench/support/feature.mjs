// Turns an entry of `FEATURES` into a file and a job.

import { packFile } from "../data/archives.mjs";
import { createTableFile } from "../data/files.mjs";
import { SHAPES } from "../data/shapes.mjs";
import { createJob, getExpectedCounts } from "./timing.mjs";

/** Returns `path`, `job`, the `expected` counts, and the table's size in `bytes`, unpacked. */
export function prepareJob({ table = SHAPES.mixed, verb = "validate", base, options, hook, packing }, size) {
  const file = createTableFile(table, size);
  const featureOptions = typeof options === "function" ? options() : options;
  const job = { ...createJob(verb, file, { ...base, ...featureOptions }), hook };
  const path = packing ? packFile(file, packing) : file.path;
  return { path, job, expected: getExpectedCounts(job, file), bytes: file.bytes };
}

/** The same job without the feature, or `undefined` if there is nothing to remove. */
export function withoutFeature({ table, verb, base, options, hook, packing, plainTable }) {
  if (options || hook || packing || plainTable) return { table: plainTable ?? table, verb, base };
}
