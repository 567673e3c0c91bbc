// csv-preflight/upload: keeps a file's rows in the browser, and delivers each to a server exactly once.

import type { Source } from "../index.ts";
import { BOOLEAN, checkAllOptions } from "../shared/option-rules.ts";
import { ImportJob } from "./job.ts";
import { SCOPE_RULE, type Scope } from "./scope.ts";
import { stageJob } from "./stage/stage.ts";
import { requireSupport } from "./store/database.ts";
import { collectGarbage, queryLocks } from "./store/jobs.ts";
import type { ListOptions, StageOptions } from "./types.ts";

export { UploadError, type UploadErrorCode } from "./error.ts";
export { watchImports } from "./store/changes.ts";
export type * from "./types.ts";
export type { ImportJob, Scope };

/** Checks a file as `convert` does, and stores its rows. The same rows in the same scope give the same job. */
export async function stage(source: Source, options: StageOptions = {}): Promise<ImportJob> {
  const { job, ...staged } = await stageJob(source, options);
  return new ImportJob(job, (await queryLocks())(job.id), staged);
}

/** The unfinished jobs of one scope, the most recently used first. */
export async function listImports(scopeOrOptions: Scope | ListOptions = {}): Promise<ImportJob[]> {
  requireSupport();
  const options = typeof scopeOrOptions === "object" ? scopeOrOptions : { scope: scopeOrOptions };
  checkAllOptions(options, { scope: SCOPE_RULE, includeDone: BOOLEAN });
  const { scope = "", includeDone = false } = options;
  // Locks are queried first: a job that finishes in between is then seen as finished, not as stopped.
  const isLocked = await queryLocks();
  return (await collectGarbage())
    .filter((job) => job.scope === String(scope) && (includeDone || job.counts.pending > 0))
    .sort((first, second) => second.updatedAt - first.updatedAt)
    .map((job) => new ImportJob(job, isLocked(job.id)));
}
