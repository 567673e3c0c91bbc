/** The stored jobs of one scope, kept current while other tabs change them. */

import type { ImportJob, StagedRow } from "../../upload/index.ts";

/** Only an element that uploads fetches this module. */
export const loadUploadModule = () => import("../../upload/index.ts");

/** The download has all refused rows. */
const MAX_LISTED_ROWS = 50;
/** A tab that is closed during an upload sends no notification, so its lock is polled. */
const POLL_INTERVAL_MS = 1000;

export type RefusedRow = Pick<StagedRow, "file" | "line"> & { reason: string };

export interface StoredUploadsHost {
  /** While the element uploads, each batch is a change, and the list is not displayed. */
  isBusy(): boolean;
  onRefresh(): Promise<void>;
}

export class StoredUploads {
  /** The jobs with pending rows, or with refused rows that were not dismissed. */
  jobs: ImportJob[] = [];
  readonly #scope: string;
  readonly #host: StoredUploadsHost;
  readonly #refusedRows = new Map<string, { version: string; rows: RefusedRow[] }>();
  #subscription: AbortController | undefined;
  #pollTimer: ReturnType<typeof setTimeout> | undefined;
  #isRefreshing = false;
  #isStale = false;

  constructor(scope: string, host: StoredUploadsHost) {
    this.#scope = scope;
    this.#host = host;
  }

  startWatching(): void {
    if (this.#subscription) return;
    this.#subscription = new AbortController();
    const { signal } = this.#subscription;
    const subscribe = async () => {
      const { watchImports } = await loadUploadModule();
      if (signal.aborted) return;
      signal.addEventListener(
        "abort",
        watchImports(() => void this.refresh()),
      );
      await this.refresh();
    };
    // If the module can't be fetched there is nothing to resume, and an upload reports the error.
    subscribe().catch(() => {});
  }

  stopWatching(): void {
    this.#subscription?.abort();
    this.#subscription = undefined;
    clearTimeout(this.#pollTimer);
  }

  /** Calls that arrive during a refresh are coalesced into one more. */
  async refresh(): Promise<void> {
    if (this.#host.isBusy()) return;
    this.#isStale = true;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    while (this.#isStale && this.#subscription) {
      this.#isStale = false;
      this.jobs = await this.#listJobs().catch(() => []);
      await this.#host.onRefresh();
    }
    this.#isRefreshing = false;
    clearTimeout(this.#pollTimer);
    if (this.#subscription && this.jobs.some((job) => job.active))
      this.#pollTimer = setTimeout(() => void this.refresh(), POLL_INTERVAL_MS);
  }

  /** Returns the first refused rows, as of the last `loadRefusedRows`. */
  getRefusedRows(job: ImportJob): RefusedRow[] {
    return this.#refusedRows.get(job.id)?.rows ?? [];
  }

  async loadRefusedRows(job: ImportJob): Promise<void> {
    const version = `${job.updatedAt.getTime()} ${job.counts.failed}`;
    if (job.active || job.counts.failed === 0 || this.#refusedRows.get(job.id)?.version === version) return;
    const rows: RefusedRow[] = [];
    try {
      for await (const { file, line, history } of job.rows({ state: "failed" })) {
        if (rows.push({ file, line, reason: history.at(-1)?.reason ?? "" }) === MAX_LISTED_ROWS) break;
      }
      this.#refusedRows.set(job.id, { version, rows });
    } catch {
      // The job was removed meanwhile. Its count is still shown.
    }
  }

  async #listJobs(): Promise<ImportJob[]> {
    const all = await (await loadUploadModule()).listImports({ scope: this.#scope, includeDone: true });
    const jobs = all.filter((job) => !job.done || (job.counts.failed > 0 && !job.dismissed));
    for (const job of jobs) await this.loadRefusedRows(job);
    return jobs;
  }
}
