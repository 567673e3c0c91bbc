// The lifecycle of a batch in storage. It is recorded before it is sent and cleared with its verdict, so
// whatever happens in between, the next upload finds it and sends the same rows under the same key.

import { Block } from "./block.ts";
import { type ReadTransaction, runWriteTransaction } from "./database.ts";
import type { Ranges, StoredBatch, StoredJob } from "./format.ts";
import { createRemovedError, loadJob, saveJob } from "./jobs.ts";
import { iterateRows, toRanges } from "./ranges.ts";
import { supersedeOlderJobs } from "./supersede.ts";

export interface BatchSize {
  rows: number;
  bytes: number;
}

export interface OpenBatch {
  key: string;
  rows: Ranges;
  /** Each row's line of the request, by row number. */
  lines: Map<number, string>;
  coding: NonNullable<StoredBatch["coding"]>;
  /** An earlier attempt may have been applied, so the batch must keep its body and its key. */
  inDoubt: boolean;
}

/** Records the batch to send next. There is none once the job is done. */
export function openBatch(
  id: string,
  url: string | undefined,
  size: BatchSize,
  preferredCoding: OpenBatch["coding"],
) {
  return runWriteTransaction(async (transaction): Promise<{ job: StoredJob; batch?: OpenBatch }> => {
    const job = await loadJob(transaction, id);
    if (job.counts.pending === 0) return { job };

    const inDoubt = job.batch?.turnedDown === false && !job.batch.notApplied;
    // A key stands for one body, and a server may replay its rejection of a key.
    const isRepeatable = job.batch?.turnedDown === false && job.batch.coding === preferredCoding;
    const earlier = inDoubt || isRepeatable ? job.batch : null;
    const lines = await collectLines(transaction, job, earlier, earlier ? undefined : size);
    const key = earlier?.key ?? crypto.randomUUID();
    const coding = earlier?.coding ?? preferredCoding;
    const rows = toRanges(lines.keys());
    job.batch = { key, rows, turnedDown: false, coding };
    job.destination = { url };
    return { job: await saveJob(transaction, job), batch: { key, rows, lines, coding, inDoubt } };
  }, "strict");
}

/** Returns the request lines of the first pending rows, or of the rows of `earlier`, up to `size`. */
async function collectLines(
  transaction: ReadTransaction,
  job: StoredJob,
  earlier: StoredBatch | null,
  size?: BatchSize,
) {
  const allowedRows = earlier && new Set(iterateRows(earlier.rows));
  const maxRows = Math.min(allowedRows?.size ?? Infinity, size?.rows ?? Infinity);
  const lines = new Map<number, string>();
  let remainingBytes = size?.bytes ?? Infinity;
  for await (const block of Block.each(transaction, job, job.firstPending, "pending")) {
    for (const row of block.rows("pending")) {
      if (allowedRows && !allowedRows.has(row)) continue;
      const line = formatRequestLine(block, row);
      remainingBytes -= getByteLength(line);
      if (remainingBytes < 0 && lines.size > 0) return lines;
      if (lines.set(row, line).size === maxRows) return lines;
    }
  }
  return lines;
}

/** Skips UTF-8 encoding for ASCII text, since encoding costs more than building the line. */
export function getByteLength(text: string): number {
  return /[^\n -~]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** The values are spliced in as text, so that they keep every digit. */
function formatRequestLine(block: Block, row: number): string {
  return `${JSON.stringify(block.getRowLocation(row)).slice(0, -1)},"values":${block.getRowJson(row)}}\n`;
}

/** Applies the server's verdict: `failed` has a message for each rejected row. */
export function applyVerdict(id: string, batch: OpenBatch, failed: Map<number, string>): Promise<StoredJob> {
  return runWriteTransaction(async (transaction) => {
    const job = await loadJob(transaction, id);
    const { key, lines } = batch;
    // The job was removed and staged again while the request was in flight.
    if (job.batch?.key !== key) throw createRemovedError();
    const hadProcessedRows = job.counts.processed > 0;
    let remainingCount = lines.size;
    let firstLeftPending: number | undefined;
    for await (const block of Block.each(transaction, job, job.firstPending, "pending")) {
      for (const row of block.rows("pending")) {
        if (!lines.has(row)) {
          firstLeftPending ??= row;
          continue;
        }
        const state = failed.has(row) ? "failed" : "processed";
        block.setRowState(job, row, { state, reason: failed.get(row) ?? "Accepted by the server.", key });
        remainingCount--;
      }
      await block.save(transaction);
      job.firstPending = firstLeftPending ?? block.lastRow + 1;
      if (remainingCount === 0) break;
    }
    if (!hadProcessedRows && job.counts.processed > 0) await supersedeOlderJobs(transaction, job);
    return saveJob(transaction, { ...job, batch: null });
  });
}

/** Records what is known about the attempts at the open batch. */
export function updateBatch(id: string, flags: Pick<Partial<StoredBatch>, "turnedDown" | "notApplied">) {
  return runWriteTransaction(async (transaction) => {
    const job = await loadJob(transaction, id);
    job.batch &&= { ...job.batch, ...flags };
    return saveJob(transaction, job);
  }, "strict");
}

/** Makes the failed rows pending again. They go into new batches, under new keys. */
export function requeueFailed(id: string): Promise<StoredJob> {
  return runWriteTransaction(async (transaction) => {
    const job = await loadJob(transaction, id);
    for await (const block of Block.each(transaction, job, 1, "failed")) {
      for (const row of block.rows("failed")) {
        block.setRowState(job, row, { state: "pending", reason: "Queued again." });
        job.firstPending = Math.min(job.firstPending, row);
      }
      await block.save(transaction);
    }
    return saveJob(transaction, { ...job, dismissed: false });
  });
}
