// Sends a job's pending rows, one batch at a time, under a lock that excludes other tabs.

import { stripQuery } from "../destination.ts";
import { UploadError } from "../error.ts";
import { createLogger, type Logger, logFailure } from "../logging.ts";
import { applyVerdict, getByteLength, type OpenBatch, openBatch, updateBatch } from "../store/batches.ts";
import { broadcastChange } from "../store/changes.ts";
import { runReadTransaction } from "../store/database.ts";
import type { StoredJob } from "../store/format.ts";
import { getLockName, getTotalRows, loadJob, queryLocks } from "../store/jobs.ts";
import type { UploadProgress } from "../types.ts";
import { attemptBatch, encodeBatch, raceWithAbort } from "./attempt.ts";
import { getRetryDelay } from "./backoff.ts";
import type { AttemptResult } from "./response.ts";
import { requireDestination, resolveDestination, type UploadSettings } from "./settings.ts";

/** If this many single rows in sequence get a 413, the server's limit is the problem and not those rows. */
const MAX_OVERSIZED_ROWS = 3;

/** The job record that an upload shares with its `ImportJob`. */
export interface JobReference {
  /** The job's record as last seen. The upload keeps it current. */
  job: StoredJob;
}

export class Upload {
  readonly #jobReference: JobReference;
  readonly #settings: UploadSettings;
  readonly #logger: Logger;
  readonly #pause = new AbortController();
  readonly #cancel = new AbortController();
  /** Ends the upload at once, with an error. */
  readonly #stop: AbortSignal;
  /** Ends any wait. */
  readonly #stopOrPause: AbortSignal;
  #started = 0;
  #rowsSent = 0;
  /** Starts at `batchBytes`, and is lowered by each 413. */
  #maxBytes: number;
  #oversizedRowCount = 0;

  constructor(jobReference: JobReference, settings: UploadSettings) {
    this.#jobReference = jobReference;
    this.#settings = settings;
    this.#maxBytes = settings.batchBytes;
    this.#logger = createLogger(settings.log, "upload");
    this.#stop = AbortSignal.any([this.#cancel.signal, ...(settings.signal ? [settings.signal] : [])]);
    this.#stopOrPause = AbortSignal.any([this.#stop, this.#pause.signal]);
  }

  /** Lets the request in flight finish, and sends no other. */
  pause(): void {
    this.#pause.abort();
  }

  cancel(reason: unknown): void {
    this.#cancel.abort(reason);
  }

  async run(): Promise<void> {
    const { id } = this.#jobReference.job;
    try {
      this.#stop.throwIfAborted();
      await this.#reloadJob();
      const { url, batchRows, batchBytes, compress, retries, timeout } = this.#settings;
      // A query may hold a token.
      const settings = { url: stripQuery(url), batchRows, batchBytes, compress, retries, timeout };
      await this.#log({ event: "start", settings });
      await this.#runWithLock(() => this.#sendAll());
      await this.#log({ event: "end" });
    } catch (error) {
      await logFailure(this.#logger, error, { job: id, rows: { ...this.#jobReference.job.counts } });
      throw error;
    }
  }

  async #reloadJob(): Promise<void> {
    const job = await runReadTransaction((transaction) => loadJob(transaction, this.#jobReference.job.id));
    this.#jobReference.job = job;
    this.#settings.url = resolveDestination(job, this.#settings);
    if (job.counts.pending > 0) requireDestination(this.#settings);
  }

  async #runWithLock(work: () => Promise<void>): Promise<void> {
    const { id } = this.#jobReference.job;
    if ((await queryLocks())(id)) this.#reportProgress("waiting");
    try {
      await navigator.locks.request(getLockName(id), { signal: this.#stopOrPause }, work);
    } catch (error) {
      if (!this.#pause.signal.aborted || error !== this.#pause.signal.reason) throw error;
    } finally {
      broadcastChange();
    }
  }

  async #sendAll(): Promise<void> {
    // The previous lock holder may have bound or finished the job.
    await this.#reloadJob();
    const { url, batchRows: rows, compress } = this.#settings;
    this.#started = performance.now();
    this.#reportProgress("sending");
    for (;;) {
      this.#stopOrPause.throwIfAborted();
      const { job, batch } = await openBatch(
        this.#jobReference.job.id,
        url,
        { rows, bytes: this.#maxBytes },
        compress ?? "identity",
      );
      this.#jobReference.job = job;
      if (!batch) return;
      const failed = await this.#deliverBatch(batch);
      if (!failed) continue;
      this.#jobReference.job = await applyVerdict(job.id, batch, failed);
      this.#rowsSent += batch.lines.size;
      const failures = Array.from(failed, ([row, message]) => ({ row, message }));
      await this.#log({ event: "batch", batch: { key: batch.key, rows: batch.rows, failed: failures } });
      this.#reportProgress("sending");
    }
  }

  /** Retries until there is a result. Returns the failed rows, or `undefined` if the batch must be split. */
  async #deliverBatch(batch: OpenBatch): Promise<Map<number, string> | undefined> {
    const { id } = this.#jobReference.job;
    const body = await encodeBatch(batch);
    // A rejection says nothing about an earlier attempt, which may have been applied.
    let { inDoubt } = batch;
    for (let retry = 0; ; retry++) {
      let outcome: AttemptResult;
      try {
        outcome = await attemptBatch(batch, body, this.#settings, this.#stop);
      } catch (error) {
        if (!(error instanceof UploadError) || error.code !== "refused") throw error;
        if (inDoubt && !error.isReplay) throw error;
        return this.#handleRejection(batch, error);
      }
      if (outcome.kind === "verdict") {
        this.#oversizedRowCount = 0;
        return outcome.failed;
      }

      const { reason, failure } = outcome;
      inDoubt ||= failure.status !== 429;
      if (!inDoubt) await updateBatch(id, { notApplied: true });
      const delay = getRetryDelay(outcome, retry, this.#settings);
      const error = { code: "unavailable", message: reason };
      await this.#log({ event: "retry", batch: { key: batch.key, rows: batch.rows }, error });
      this.#reportProgress("retrying", { reason, failure, retryIn: delay / 1000 });
      await raceWithAbort(new Promise((resolve) => setTimeout(resolve, delay)), this.#stopOrPause);
      // Another tab may have removed the job meanwhile.
      await this.#reloadJob();
      if (!inDoubt) await updateBatch(id, { notApplied: false });
      this.#reportProgress("sending");
    }
  }

  /** Handles a 4xx for a batch that was certainly never applied. Only a 413 lets the upload continue. */
  async #handleRejection({ lines }: OpenBatch, error: UploadError): Promise<Map<number, string> | undefined> {
    // A server authenticates before it looks up the key, so it cannot have stored a 401.
    const turnedDown = error.status !== 401;
    await updateBatch(this.#jobReference.job.id, { turnedDown, notApplied: true });
    if (error.status !== 413) throw error;
    if (lines.size > 1) {
      const byteCount = [...lines.values()].reduce((sum, line) => sum + getByteLength(line), 0);
      this.#maxBytes = Math.min(this.#maxBytes, Math.ceil(byteCount / 2));
      return undefined;
    }
    if (++this.#oversizedRowCount === MAX_OVERSIZED_ROWS) throw error;
    return new Map(Array.from(lines.keys(), (row) => [row, error.message]));
  }

  #reportProgress(
    state: UploadProgress["state"],
    retry?: Pick<UploadProgress, "reason" | "failure" | "retryIn">,
  ): void {
    const { job } = this.#jobReference;
    const rowsPerSecond = this.#rowsSent
      ? (this.#rowsSent * 1000) / (performance.now() - this.#started)
      : null;
    const secondsLeft = rowsPerSecond && job.counts.pending / rowsPerSecond + (retry?.retryIn ?? 0);
    const total = getTotalRows(job);
    const result = this.#settings.onProgress?.({
      state,
      ...job.counts,
      total,
      rowsPerSecond,
      secondsLeft,
      ...retry,
    });
    Promise.resolve(result).catch((error) => this.cancel(error));
  }

  #log(entry: Parameters<Logger>[0]): Promise<void> {
    const { id, counts } = this.#jobReference.job;
    return this.#logger({ ...entry, job: id, rows: { ...counts } });
  }
}
