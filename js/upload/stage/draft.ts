// Converts a source into blocks under a new key prefix (`shelf`). Until one transaction assigns that prefix to a
// job, the blocks are a draft that nothing reads, so a partly staged job is never visible.

import { runCall } from "../../call/run.ts";
import type { Report, Source } from "../../index.ts";
import { runWriteTransaction, type WriteTransaction } from "../store/database.ts";
import { DraftWriter } from "../store/draft-writer.ts";
import { deleteBlocks, getLockName } from "../store/jobs.ts";
import type { StageOptions } from "../types.ts";
import { computeJobId } from "./identity.ts";

export interface Draft {
  /** The id of the job that has these rows in this scope. */
  id: string;
  shelf: string;
  rows: number;
  names: string[];
  report: Report;
  rejected: Blob | undefined;
}

export interface StageInput {
  source: Source;
  options: Omit<StageOptions, "scope" | "expireAfter">;
}

/**
 * Stages the rows and calls `commit`. The draft is deleted unless `commit` returns a job with its `shelf`.
 * `reason` starts each row's history.
 */
export function withDraft<Committed extends { job: { shelf: string } }>(
  input: StageInput,
  { scope, reason }: { scope: string; reason: string },
  commit: (transaction: WriteTransaction, draft: Draft) => Promise<Committed>,
): Promise<Committed> {
  const writer = new DraftWriter(reason);
  return navigator.locks.request(getLockName(writer.name), async () => {
    let isCommitted = false;
    try {
      await runWriteTransaction((transaction) => transaction.objectStore("drafts").put(true, writer.name));
      const draft = await writeDraft(writer, input, scope);
      const committed = await runWriteTransaction(async (transaction) => {
        await writer.requireIntact(transaction);
        const result = await commit(transaction, draft);
        if (result.job.shelf === writer.name) await transaction.objectStore("drafts").delete(writer.name);
        return result;
      }, "strict");
      isCommitted = committed.job.shelf === writer.name;
      return committed;
    } finally {
      // If this fails too, the next garbage collection deletes the draft.
      if (!isCommitted)
        await runWriteTransaction((transaction) => deleteBlocks(transaction, writer.name)).catch(() => {});
    }
  });
}

async function writeDraft(
  writer: DraftWriter,
  { source, options }: StageInput,
  scope: string,
): Promise<Draft> {
  const digests: string[] = [];
  let rows = 0;
  const { report, rejected } = await runCall({ verb: "stage" }, source, options, {
    block(block) {
      rows += block.count;
      digests.push(block.digest);
      return writer.add(block);
    },
  });
  await writer.finish();
  options.signal?.throwIfAborted();
  const names = report.columns.filter(({ output }) => output !== false).map(({ name }) => name);
  return { id: await computeJobId(digests, scope, names), shelf: writer.name, rows, names, report, rejected };
}
