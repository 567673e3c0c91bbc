// Marks older jobs whose remaining rows could overwrite those of a newer job. The mark is stored on the
// older job, so it outlasts the removal of the newer one.

import { compareUrls } from "../destination.ts";
import type { WriteTransaction } from "./database.ts";
import type { StoredJob } from "./format.ts";

const getStartTime = (job: StoredJob) => job.restartedAt ?? job.createdAt;

export async function supersedeOlderJobs(transaction: WriteTransaction, job: StoredJob): Promise<void> {
  const store = transaction.objectStore("jobs");
  for (const older of await store.getAll()) {
    const hasUnprocessedRows = older.counts.pending + older.counts.failed > 0;
    const isOlder = older.scope === job.scope && getStartTime(older) < getStartTime(job);
    if (!isOlder || !hasUnprocessedRows || older.supersededBy?.isSameFile) continue;
    const match = compareDestinations(older, job);
    if (match === "other") continue;
    const isSameFile = match === "same" && job.name !== null && job.name === older.name;
    // Not `saveJob`: the mark must not postpone the older job's expiry.
    await store.put({ ...older, supersededBy: { name: job.name, time: Date.now(), isSameFile } }, older.id);
  }
}

/** A job that has sent nothing has no destination, so its columns are compared instead. */
function compareDestinations(older: StoredJob, job: StoredJob) {
  if (older.destination) return compareUrls(older.destination.url, job.destination?.url);
  return JSON.stringify(older.columns) === JSON.stringify(job.columns) ? "same" : "other";
}
