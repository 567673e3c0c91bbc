/**
 * The state machine of the element's upload. An instance belongs to one scope, and is replaced with it.
 *
 *     idle ──▶ staging ──▶ sending ──▶ inactive ──▶ sending     resume, retry or restart
 *                 └──────────────────▶ inactive                 the rows were sent before
 *     any  ──▶ idle                                             another file, or cancel
 *
 * An inactive state is never assigned: `getJobStatus` derives it from the stored job and the current address.
 * Every transition aborts the work of the previous state.
 */

import type { Options } from "../../index.ts";
import type { ImportJob, RowCounts, UploadOptions, UploadProgress } from "../../upload/index.ts";
import { loadUploadModule, StoredUploads } from "./stored-uploads.ts";
import {
  getJobStatus,
  isInactive,
  type SendingState,
  type UploadSettings,
  type UploadState,
} from "./upload-state.ts";

export interface UploadDetail extends RowCounts {
  job: ImportJob;
}

export interface UploaderHost {
  hasFile(): boolean;
  onChange(): void;
  onFinish(detail: UploadDetail): void;
  /** Checks the file again, and returns the error that explains why. */
  recheckFile(): unknown;
}

type Preparation = (signal: AbortSignal) => Promise<unknown>;

/** How often a countdown or an elapsed time is rendered again. */
const TICK_INTERVAL_MS = 1000;

export function getScope(settings: UploadSettings | undefined): string {
  return String(settings?.scope ?? "");
}

export class Uploader {
  readonly stored: StoredUploads;
  #state: UploadState = { name: "idle" };
  #settings: UploadSettings;
  readonly #host: UploaderHost;
  #abortController = new AbortController();

  constructor(settings: UploadSettings, host: UploaderHost) {
    this.#settings = settings;
    this.#host = host;
    this.stored = new StoredUploads(getScope(settings), {
      isBusy: () => this.isWorking,
      onRefresh: () => this.#syncWithStorage(),
    });
  }

  get state(): Readonly<UploadState> {
    return this.#state;
  }

  get settings(): UploadSettings {
    return this.#settings;
  }

  get job(): ImportJob | undefined {
    return "job" in this.#state ? this.#state.job : undefined;
  }

  get isWorking(): boolean {
    return this.#state.name === "staging" || this.#state.name === "sending";
  }

  /** Once rows may have reached the server, the file can no longer be edited. */
  get hasBegun(): boolean {
    return this.#state.name !== "idle";
  }

  /** The server at the current address has had every row, and accepted some. */
  get isDone(): boolean {
    const state = this.#state;
    return (state.name === "done" || state.name === "repeated") && !state.error;
  }

  /** The stored jobs that can be resumed or retried at the current address. */
  get offers(): ImportJob[] {
    return this.stored.jobs.filter((job) => job.matchDestination(this.#settings) !== "other");
  }

  /** `settings` has the same scope. */
  configure(settings: UploadSettings): void {
    const describe = ({ url, send, ignoreQuery }: UploadSettings) =>
      `${url} ${!url && !send} ${!!ignoreQuery}`;
    const isSameAddress = describe(settings) === describe(this.#settings);
    this.#settings = settings;
    const state = this.#state;
    if (isSameAddress || state.name === "idle") return;
    if (state.name === "staging") this.reset();
    else if (isInactive(state)) this.#enterInactive(state.job, state.hasSent);
    else if (this.#mayContinue(state)) void this.#send(state.job);
    else this.stop();
  }

  /** `rowCount` is the number of rows that the user agreed to upload. */
  async start(files: readonly File[], options: Options, rowCount: number): Promise<void> {
    if (this.hasBegun) return;
    const signal = this.#enterState({ name: "staging" });
    // `encryptTo` is passed on for `stage` to reject, since the rows would otherwise be sent unencrypted.
    const { format, compress, ...stageOptions } = options;
    const { scope, expireAfter } = this.#settings;
    try {
      const job = await (await loadUploadModule()).stage(files, {
        ...stageOptions,
        scope,
        expireAfter,
        signal,
      });
      await this.stored.loadRefusedRows(job);
      signal.throwIfAborted();
      // The app's `checkRows` may have called a server that now answers differently.
      if (job.total !== rowCount) {
        if (!job.resumed) await job.remove();
        signal.throwIfAborted();
        throw this.#host.recheckFile();
      }
      const needsConfirmation = job.supersededBy || job.matchDestination(this.#settings) !== "same";
      if (job.done || needsConfirmation) this.#enterInactive(job, false);
      else await this.#send(job);
    } catch (error) {
      if (!signal.aborted) this.#enterState({ name: "idle", error });
    }
  }

  resume(job: ImportJob): void {
    if (!this.isWorking) void this.#send(job);
  }

  retryRefused(job: ImportJob): void {
    if (!this.isWorking) void this.#send(job, () => job.retryFailed());
  }

  restart(job: ImportJob): void {
    if (!this.isWorking) void this.#send(job, (signal) => job.restart(undefined, { signal }));
  }

  /** Lets the request in flight finish. */
  pause(): void {
    const state = this.#state;
    if (state.name !== "sending") return;
    state.isPausing = true;
    void state.job.pause();
    this.#host.onChange();
  }

  /** Aborts the request in flight. Its batch is sent again, under the same key, on resume. */
  stop(): void {
    const state = this.#state;
    if (state.name === "staging") this.reset();
    else if (state.name === "sending") this.#enterInactive(state.job, !state.isPreparing, undefined, true);
  }

  /** Releases the job, which stays in storage. */
  reset(): void {
    this.#enterState({ name: "idle" });
  }

  async discard(job: ImportJob): Promise<void> {
    const state = this.#state;
    try {
      const isCurrent = this.job === job;
      const isDiscarded = await job.discard();
      // The change notification may have arrived first, and reported the job as removed.
      if (isDiscarded && isCurrent && (this.job === job || !this.hasBegun)) this.reset();
    } catch (error) {
      this.#showError(state, error);
    }
    await this.stored.refresh();
  }

  #showError(state: UploadState, error: unknown): void {
    if (state === this.#state && (state.name === "idle" || isInactive(state)))
      this.#enterState({ ...state, error });
  }

  #mayContinue({ job, isPreparing, isPausing }: SendingState): boolean {
    const isBound = job.url !== undefined;
    return isBound && !isPreparing && !isPausing && job.matchDestination(this.#settings) === "same";
  }

  async #send(job: ImportJob, prepare?: Preparation): Promise<void> {
    const state: SendingState = {
      name: "sending",
      job,
      isPreparing: !!prepare,
      isPausing: false,
      time: Date.now(),
    };
    const signal = this.#enterState(state);
    const ticker = setInterval(() => this.#host.onChange(), TICK_INTERVAL_MS);
    signal.addEventListener("abort", () => clearInterval(ticker));
    let hasSent = false;
    let error: unknown;
    try {
      await (prepare ? prepare(signal) : job.refresh());
      signal.throwIfAborted();
      state.isPreparing = false;
      // Another tab may have finished the job since it was displayed.
      hasSent = !job.done && !state.isPausing;
      if (hasSent) await job.upload(this.#getUploadOptions(state, signal));
    } catch (cause) {
      error = cause;
    }
    if (!signal.aborted) await this.stored.loadRefusedRows(job);
    if (signal.aborted) return;
    this.#enterInactive(job, hasSent, error);
    if (hasSent && job.done && !error) this.#host.onFinish({ ...job.counts, job });
  }

  /** The callbacks read the current settings, so that a token that the app renews applies to the next request. */
  #getUploadOptions(state: SendingState, signal: AbortSignal): UploadOptions {
    const { scope, expireAfter, send, ...options } = this.#settings;
    const onProgress = (progress: UploadProgress) => {
      if (signal.aborted) return;
      Object.assign(state, { progress, time: Date.now() });
      this.#host.onChange();
      this.#settings.onProgress?.(progress);
    };
    const getHeaders = () => {
      const { headers = {} } = this.#settings;
      return typeof headers === "function" ? headers() : headers;
    };
    return {
      ...options,
      signal,
      onProgress,
      headers: getHeaders,
      send: send && ((batch) => (this.#settings.send ?? send)(batch)),
      // A job with another query gets here only after the user was told so and chose to resume.
      ignoreQuery: true,
    };
  }

  async #syncWithStorage(): Promise<void> {
    const state = this.#state;
    if (isInactive(state)) {
      const { job, hasSent } = state;
      const pendingBefore = job.counts.pending;
      const error = await job.refresh().catch((cause) => cause);
      await this.stored.loadRefusedRows(job);
      if (state !== this.#state) return this.#host.onChange();
      const keptError = job.counts.pending === pendingBefore ? state.error : undefined;
      // The app may remove a finished job, which does not undo its upload.
      if (error && !job.done) this.#enterState({ name: "idle", error });
      else if (getJobStatus(job, this.#settings, hasSent) !== state.name)
        this.#enterInactive(job, hasSent, keptError);
    }
    this.#host.onChange();
  }

  /** `wasAborted`: the job is still locked by this element's own upload, which is about to end. */
  #enterInactive(job: ImportJob, hasSent: boolean, error?: unknown, wasAborted = false): void {
    const status = getJobStatus(job, this.#settings, hasSent);
    const name = status === "remote" && wasAborted ? "stopped" : status;
    // Without the file, the rows can't be staged for the new address.
    const isUnusable = (name === "elsewhere" && !this.#host.hasFile()) || Object(error).code === "removed";
    this.#enterState(isUnusable ? { name: "idle", error } : { name, job, hasSent, error, time: Date.now() });
  }

  #enterState(state: UploadState): AbortSignal {
    this.#abortController.abort();
    this.#abortController = new AbortController();
    const { signal } = this.#abortController;
    const wasWorking = this.isWorking;
    this.#state = state;
    if (wasWorking) void this.stored.refresh();
    this.#host.onChange();
    return signal;
  }
}
