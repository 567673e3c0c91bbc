import type { Report, Source } from "../index.ts";
import { checkAllOptions, oneOf } from "../shared/option-rules.ts";
import { UploadError } from "./error.ts";
import { writeFailedRows } from "./failed-rows.ts";
import { matchDestination, toSettings } from "./send/settings.ts";
import { type JobReference, Upload } from "./send/upload.ts";
import { restageJob, type Staged } from "./stage/stage.ts";
import { requeueFailed } from "./store/batches.ts";
import { Block } from "./store/block.ts";
import { runReadTransaction, runWriteTransaction } from "./store/database.ts";
import { STATES, type StoredJob } from "./store/format.ts";
import {
  createRemovedError,
  deleteJob,
  discardJob,
  getExpiryTime,
  getTotalRows,
  loadJob,
  queryLocks,
} from "./store/jobs.ts";
import type {
  DestinationMatch,
  RowCounts,
  RowState,
  StagedRow,
  StageOptions,
  SupersedingImport,
  UploadOptions,
} from "./types.ts";

/** Rows stored in this browser until a server has accepted them. The properties are as of the last method call. */
export class ImportJob {
  /** Whether the job was there before this call of `stage`, finished or not. */
  readonly resumed: boolean;
  readonly #stored: JobReference;
  /** Never stored: a job from `listImports` has none. */
  #staged: Omit<Staged, "job"> | undefined;
  readonly #uploads = new Map<Upload, Promise<void>>();
  #lastOptions: UploadOptions = {};
  #isLocked: boolean;

  /** @internal */
  constructor(job: StoredJob, isLocked: boolean, staged?: Omit<Staged, "job">) {
    this.#isLocked = isLocked;
    this.#stored = { job };
    this.#staged = staged;
    this.resumed = job.shelf !== staged?.draft.shelf;
  }

  /** The same for the same rows in the same scope. */
  get id(): string {
    return this.#stored.job.id;
  }

  get scope(): string {
    return this.#stored.job.scope;
  }

  /** The name of the file that the rows were first staged from. */
  get name(): string | null {
    return this.#stored.job.name;
  }

  /** The address that the job is bound to. */
  get url(): string | undefined {
    return this.#stored.job.destination?.url;
  }

  get total(): number {
    return getTotalRows(this.#stored.job);
  }

  get counts(): RowCounts {
    return { ...this.#stored.job.counts };
  }

  /** No row is pending. Some may have failed. */
  get done(): boolean {
    return this.counts.pending === 0;
  }

  /** Some tab is uploading the job. */
  get active(): boolean {
    return this.#isLocked || this.#uploads.size > 0;
  }

  /** If set, sending this job's remaining rows may overwrite newer data. */
  get supersededBy(): SupersedingImport | null {
    const { supersededBy } = this.#stored.job;
    return supersededBy ? { ...supersededBy, time: new Date(supersededBy.time) } : null;
  }

  /** `discard` was called after the job had finished. */
  get dismissed(): boolean {
    return this.#stored.job.dismissed ?? false;
  }

  get createdAt(): Date {
    return new Date(this.#stored.job.createdAt);
  }

  get updatedAt(): Date {
    return new Date(this.#stored.job.updatedAt);
  }

  /** `null` if the job is kept until it is removed. */
  get expiresAt(): Date | null {
    const date = new Date(getExpiryTime(this.#stored.job));
    return Number.isNaN(date.getTime()) ? null : date;
  }

  /** The report on the file. A job from `listImports` has none. */
  get report(): Report | undefined {
    return this.#staged?.draft.report;
  }

  /** The rows that `onInvalid: "skip"` left out, as `convert` gives them. */
  get rejected(): Blob | null {
    return this.#staged?.draft.rejected ?? null;
  }

  /** Compares the destination in `options` with the one that the job is bound to. An unbound job matches any. */
  matchDestination(options: Pick<UploadOptions, "url" | "send" | "ignoreQuery">): DestinationMatch {
    return matchDestination(this.#stored.job, options);
  }

  /** Reloads the properties from storage, where another tab may have changed them. */
  async refresh(): Promise<void> {
    const isLocked = await queryLocks();
    this.#stored.job = await runReadTransaction((transaction) => loadJob(transaction, this.id));
    this.#isLocked = isLocked(this.id);
  }

  /** Sends the pending rows, and resolves when none is left or the job is paused. */
  async upload(options: UploadOptions = {}): Promise<RowCounts> {
    const log = options.log ?? this.#staged?.input.options.log;
    const upload = new Upload(this.#stored, toSettings({ ...options, log }));
    this.#lastOptions = options;
    this.#isLocked = false;
    const running = upload.run().finally(() => this.#uploads.delete(upload));
    this.#uploads.set(upload, running);
    await running;
    return this.counts;
  }

  /** Waits for the request in flight. `upload` then resolves, with rows still pending. */
  async pause(): Promise<void> {
    for (const upload of this.#uploads.keys()) upload.pause();
    await Promise.allSettled(this.#uploads.values());
  }

  /** Calls `upload` with the options that it last had. */
  resume(): Promise<RowCounts> {
    return this.upload(this.#lastOptions);
  }

  /** Makes the failed rows pending, for the next `upload`. */
  async retryFailed(): Promise<RowCounts> {
    this.#stored.job = await requeueFailed(this.id);
    return this.counts;
  }

  /**
   * Makes every row pending, to be sent again under new keys. The rows are read from the file again: a job
   * from `listImports`, or one staged from a stream or a `Response`, has to be given it.
   */
  async restart(source?: Source, options?: StageOptions): Promise<this> {
    const earlier = this.#staged?.input;
    const reusableSource =
      source ?? ([earlier?.source].flat().some(isSingleUse) ? undefined : earlier?.source);
    if (reusableSource === undefined) {
      throw new UploadError(
        "source",
        "Processed rows are not kept. Call restart(file, options) with the file.",
      );
    }
    await this.pause();
    // The first call's `signal` and `onProgress` apply only to that call.
    const same = { ...earlier?.options, signal: undefined, onProgress: undefined };
    const { job, ...staged } = await restageJob(this.#stored.job, reusableSource, { ...same, ...options });
    this.#stored.job = job;
    this.#staged = staged;
    return this;
  }

  /** Deletes the job, its rows and their history. An upload of it stops, in any tab. */
  async remove(): Promise<void> {
    for (const upload of this.#uploads.keys()) upload.cancel(createRemovedError());
    await runWriteTransaction((transaction) => deleteJob(transaction, this.id));
  }

  /**
   * `remove` for a Discard button. Resolves to `false` and changes nothing if a tab is uploading the job or
   * `counts` is out of date. A finished job is only marked `dismissed`, so that its file is not sent twice.
   */
  async discard(): Promise<boolean> {
    const isDiscarded = await discardJob(this.#stored.job);
    if (isDiscarded && this.done) this.#stored.job.dismissed = true;
    return isDiscarded;
  }

  /** A row by its number, which counts accepted rows from 1. */
  async row(row: number): Promise<StagedRow | undefined> {
    if (!Number.isInteger(row) || row < 1) return undefined;
    return (await this.#readBlock(row))?.describeRows([row])[0];
  }

  /** Every row in order, or those in one `state`. */
  async *rows(filter: { state?: RowState } = {}): AsyncGenerator<StagedRow> {
    checkAllOptions(filter, { state: oneOf(...STATES) });
    for await (const block of this.#readBlocks(filter.state))
      yield* block.describeRows(block.rows(filter.state));
  }

  /** The failed rows in the `"spreadsheet"` format, each with its line and the server's message. */
  failedRows(): Promise<Blob> {
    return writeFailedRows(this.#stored.job, this.#readBlocks("failed"));
  }

  /** Uses one transaction per block, so that the caller may await between rows. */
  async *#readBlocks(state?: RowState): AsyncGenerator<Block> {
    let block = await this.#readBlock(1, state);
    for (; block; block = await this.#readBlock(block.lastRow + 1, state)) yield block;
  }

  #readBlock(row: number, state?: RowState): Promise<Block | undefined> {
    return runReadTransaction(async (transaction) => {
      this.#stored.job = await loadJob(transaction, this.id);
      return Block.find(transaction, this.#stored.job, row, state);
    });
  }
}

/** Whether a source could be read only once. */
function isSingleUse(source: unknown): boolean {
  return (
    source instanceof ReadableStream || source instanceof Response || Symbol.asyncIterator in Object(source)
  );
}
