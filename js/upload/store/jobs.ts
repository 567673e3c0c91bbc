// Loads, saves, deletes and expires job records.

import { UploadError } from "../error.ts";
import { getBlockKeyRange } from "./block.ts";
import {
  type ReadTransaction,
  runReadTransaction,
  runWriteTransaction,
  type WriteTransaction,
} from "./database.ts";
import { STATES, type StoredJob } from "./format.ts";

/** The Web Lock that a tab holds while it uploads a job or writes a draft. It is released when the tab closes. */
export function getLockName(id: string): string {
  return `csv-preflight:${id}`;
}

/** Returns a test for whether any tab was uploading or restarting a job at the time of the call. */
export async function queryLocks(): Promise<(id: string) => boolean> {
  const { held = [] } = await navigator.locks.query();
  return (id) => held.some((lock) => lock.name === getLockName(id));
}

export function getExpiryTime(job: StoredJob): number {
  return job.updatedAt + job.expireAfter;
}

export function getTotalRows({ counts }: StoredJob): number {
  return counts.pending + counts.processed + counts.failed;
}

export function createRemovedError(): UploadError {
  return new UploadError("removed", "This import was removed or has expired. Choose the file again.");
}

export async function loadJob(transaction: ReadTransaction, id: string): Promise<StoredJob> {
  const job = await transaction.objectStore("jobs").get(id);
  if (!job) throw createRemovedError();
  return job;
}

export async function saveJob(transaction: WriteTransaction, job: StoredJob): Promise<StoredJob> {
  job.updatedAt = Date.now();
  await transaction.objectStore("jobs").put(job, job.id);
  return job;
}

export async function deleteJob(transaction: WriteTransaction, id: string): Promise<void> {
  const job = await transaction.objectStore("jobs").get(id);
  if (!job) return;
  await transaction.objectStore("jobs").delete(id);
  await deleteBlocks(transaction, job.shelf);
}

/**
 * Deletes an unfinished job, or marks a finished one as dismissed so that its file is still recognised.
 * Returns `false` and changes nothing if the job is locked or its counts differ from those in `expected`.
 */
export async function discardJob(expected: StoredJob): Promise<boolean> {
  const isDiscarded = await writeIfUnlocked(expected.id, async (transaction) => {
    const job = await transaction.objectStore("jobs").get(expected.id);
    if (!job) return true;
    if (STATES.some((state) => job.counts[state] !== expected.counts[state])) return false;
    if (job.counts.pending > 0) await deleteJob(transaction, job.id);
    else await transaction.objectStore("jobs").put({ ...job, dismissed: true }, job.id);
    return true;
  });
  return isDiscarded ?? false;
}

export async function deleteBlocks(transaction: WriteTransaction, shelf: string): Promise<void> {
  await transaction.objectStore("values").delete(getBlockKeyRange(shelf));
  await transaction.objectStore("ledgers").delete(getBlockKeyRange(shelf));
  await transaction.objectStore("drafts").delete(shelf);
}

/** Deletes the expired jobs of every scope, and the drafts of closed tabs. Returns the remaining jobs. */
export async function collectGarbage(): Promise<StoredJob[]> {
  const [jobs, drafts] = await runReadTransaction((transaction) =>
    Promise.all([transaction.objectStore("jobs").getAll(), transaction.objectStore("drafts").getAllKeys()]),
  );
  const now = Date.now();
  // Each record is read again under its lock, because another tab may have changed it.
  for (const shelf of drafts) {
    await writeIfUnlocked(shelf, async (transaction) => {
      if (await transaction.objectStore("drafts").get(shelf)) await deleteBlocks(transaction, shelf);
    });
  }
  for (const { id } of jobs.filter((job) => getExpiryTime(job) <= now)) {
    await writeIfUnlocked(id, async (transaction) => {
      const job = await transaction.objectStore("jobs").get(id);
      if (job && getExpiryTime(job) <= now) await deleteJob(transaction, id);
    });
  }
  return jobs.filter((job) => getExpiryTime(job) > now);
}

/** Resolves to `null` without running `work` if the lock for `id` is held. */
async function writeIfUnlocked<T>(
  id: string,
  work: (transaction: WriteTransaction) => Promise<T>,
): Promise<T | null> {
  return await navigator.locks.request(
    getLockName(id),
    { ifAvailable: true },
    (lock) => lock && runWriteTransaction(work),
  );
}
