// Commits a draft: as a new job, as the existing job with the same rows, or as a restart of that job.

import type { Source } from "../../index.ts";
import { checkKnownOptions, FUNCTION, integerFrom, type Rule } from "../../shared/option-rules.ts";
import { UploadError } from "../error.ts";
import { createLogger, logFailure } from "../logging.ts";
import { SCOPE_RULE } from "../scope.ts";
import { getBlockKeyRange } from "../store/block.ts";
import { requireSupport, type WriteTransaction } from "../store/database.ts";
import type { StoredJob } from "../store/format.ts";
import { collectGarbage, deleteBlocks, getLockName, loadJob, saveJob } from "../store/jobs.ts";
import type { StageOptions } from "../types.ts";
import { type Draft, type StageInput, withDraft } from "./draft.ts";

const DEFAULT_EXPIRY_MS = 7 * 24 * 60 * 60 * 1000;
/** How many of several files a job's name lists. */
const MAX_LISTED_NAMES = 3;

const NO_OUTPUT: Rule = ["left out, because staging keeps the rows itself", (it) => it === null];
const RULES = {
  scope: SCOPE_RULE,
  expireAfter: integerFrom(1),
  log: FUNCTION,
  to: NO_OUTPUT,
  compress: NO_OUTPUT,
  encryptTo: NO_OUTPUT,
};

export interface Staged {
  job: StoredJob;
  draft: Draft;
  input: StageInput;
}

export async function stageJob(source: Source, stageOptions: StageOptions): Promise<Staged> {
  requireSupport();
  const input = toStageInput(source, stageOptions);
  const { expireAfter = DEFAULT_EXPIRY_MS } = stageOptions;
  const scope = String(stageOptions.scope ?? "");
  return runWithLogging(input, { scope, expireAfter }, async () => {
    await collectGarbage();
    return withDraft(input, { scope, reason: "Staged." }, async (transaction, draft) => {
      const job = (await transaction.objectStore("jobs").get(draft.id)) ?? {
        id: draft.id,
        scope,
        name: getJobName(input.source),
        columns: getStoredColumns(draft),
        createdAt: Date.now(),
        updatedAt: Date.now(),
        ...getInitialState(draft),
      };
      return { job: await saveJob(transaction, { ...job, expireAfter }), draft, input };
    });
  });
}

/** Processed rows are deleted, so a restart stages them again. Their history is preserved. */
export function restageJob(
  { id, scope, expireAfter }: StoredJob,
  source: Source,
  stageOptions: StageOptions,
): Promise<Staged> {
  const input = toStageInput(source, stageOptions);
  const commit = async (transaction: WriteTransaction, draft: Draft) => {
    if (draft.id !== id) {
      throw new UploadError("source", "These are not the rows of this import. Stage them as a new one.");
    }
    const { supersededBy, dismissed, ...job } = await loadJob(transaction, id);
    const metadataStore = transaction.objectStore("ledgers");
    for await (const { key, value } of metadataStore.iterate(getBlockKeyRange(job.shelf))) {
      const fresh = (await metadataStore.get([draft.shelf, key[1]])) ?? value;
      const transitions = [...value.transitions, ...fresh.transitions];
      await metadataStore.put({ ...fresh, transitions }, [draft.shelf, key[1]]);
    }
    await deleteBlocks(transaction, job.shelf);
    const restarted = { ...job, ...getInitialState(draft), restartedAt: Date.now() };
    return { job: await saveJob(transaction, restarted), draft, input };
  };
  const restage = () => withDraft(input, { scope, reason: "Restarted." }, commit);
  return runWithLogging(input, { scope, expireAfter, restart: true }, () =>
    navigator.locks.request(getLockName(id), { signal: stageOptions.signal }, restage),
  );
}

function toStageInput(source: Source, stageOptions: StageOptions): StageInput {
  checkKnownOptions(stageOptions, RULES);
  const { scope, expireAfter, ...options } = stageOptions;
  // An input's FileList empties when its form is reset.
  return { source: source instanceof FileList ? [...source] : source, options };
}

function getInitialState({ shelf, rows }: Draft) {
  const counts = { processed: 0, failed: 0, pending: rows };
  return { shelf, counts, firstPending: 1, destination: null, batch: null };
}

async function runWithLogging(
  { options }: StageInput,
  settings: Record<string, unknown>,
  work: () => Promise<Staged>,
) {
  const logger = createLogger(options.log, "stage");
  await logger({ event: "start", settings });
  const staged = await work().catch(async (error) => {
    await logFailure(logger, error);
    throw error;
  });
  const { job, draft } = staged;
  await logger({ event: "end", job: job.id, counts: draft.report.counts, rows: { ...job.counts } });
  return staged;
}

function getJobName(source: Source): string | null {
  const names = [source].flat().flatMap((it) => (it instanceof File ? it.name : []));
  return (
    (names.length > MAX_LISTED_NAMES ? [...names.slice(0, MAX_LISTED_NAMES), "…"] : names).join(", ") || null
  );
}

function getStoredColumns({ names, report: { schema } }: Draft): StoredJob["columns"] {
  const lists = new Map(schema.fields.filter(({ type }) => type === "list").map((it) => [it.name, it]));
  return names.map((name) =>
    lists.has(name) ? { name, delimiter: lists.get(name)?.delimiter ?? "," } : { name },
  );
}
