import type { Log, Options } from "../index.ts";
import type { Scope } from "./scope.ts";

/** The options of `convert`, except those for its output. */
export type StageOptions = Omit<Options, "format" | "to" | "compress" | "encryptTo"> & {
  /** Keeps users and destinations apart: the same rows in another scope are another job. */
  scope?: Scope;
  /** Milliseconds without activity after which the job is deleted. Seven days by default. */
  expireAfter?: number;
};

export interface ListOptions {
  scope?: Scope;
  /** Also list the jobs that are done. */
  includeDone?: boolean;
}

export interface UploadOptions {
  /** Where to post. Once a job has sent anything, it is bound to this address, which becomes the default. */
  url?: string | URL;
  /** The query of `url` is a credential and no part of the destination, so it may change between calls. */
  ignoreQuery?: boolean;
  /** Added to each request, and never stored. A function is called for each attempt. */
  headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>);
  /** As in `fetch`. */
  credentials?: RequestCredentials;
  /** Sends a batch in place of `fetch`. A throw counts as a network error. */
  send?: (batch: Batch) => Promise<Response | Verdict>;
  compress?: "gzip";
  /** The maximum number of rows in a batch. 1,000 by default. */
  batchRows?: number;
  /** The maximum size of a batch, unless one row is larger. One million if `batchRows` is not set either. */
  batchBytes?: number;
  /** How often one batch is tried again before the upload stops. 6 by default. */
  retries?: number;
  /** Milliseconds before the first retry, doubled for each later one. 500 by default. */
  retryDelay?: number;
  /** Milliseconds that one attempt may take. Two minutes by default. */
  timeout?: number;
  onProgress?: (progress: UploadProgress) => void;
  signal?: AbortSignal;
  /** By default, the `log` that `stage` was given. */
  log?: Log;
}

/** How a URL compares with the one that a job is bound to. */
export type DestinationMatch = "same" | "other-query" | "other";

/** A newer job of the same scope that has delivered rows to the same path. */
export interface SupersedingImport {
  name: string | null;
  time: Date;
  /** It has the same file name and the same URL, so it is most likely a corrected version. */
  isSameFile: boolean;
}

/** Why an attempt at a batch failed. */
export interface AttemptFailure {
  kind: "status" | "timeout" | "network";
  status?: number;
  /** The message in the response body, if it has one. */
  serverMessage?: string;
}

/** One request, as `send` gets it. */
export interface Batch {
  url: string | undefined;
  /** The same on every attempt at these rows. */
  key: string;
  /** The app's headers, with `Content-Type`, `Idempotency-Key` and, if compressed, `Content-Encoding`. */
  headers: Headers;
  /** A line of `{ "row", "line", "values" }` for each row. */
  body: Uint8Array<ArrayBuffer>;
  /** Aborts with the upload, and on a time-out. */
  signal: AbortSignal;
}

/** The server accepted the batch, except for these rows. */
export interface Verdict {
  failed: { row: number; message: string }[];
}

export type RowState = "pending" | "processed" | "failed";

/** Rows in each state, over the whole job. */
export type RowCounts = Record<RowState, number>;

export interface UploadProgress extends RowCounts {
  /** `"waiting"`: another tab is uploading this job. `"retrying"`: an attempt failed, for `reason`. */
  state: "waiting" | "sending" | "retrying";
  total: number;
  /** `null` until the first batch has a verdict. */
  rowsPerSecond: number | null;
  secondsLeft: number | null;
  reason?: string;
  /** The parts of `reason`, for a message in another language. */
  failure?: AttemptFailure;
  /** Seconds until the next attempt. */
  retryIn?: number;
}

export interface Transition {
  state: RowState;
  /** ISO 8601. */
  time: string;
  /** For a failed row, the server's message. */
  reason: string;
  /** The idempotency key of the batch that caused the transition. */
  key?: string;
}

export interface StagedRow {
  /** Counts accepted rows from 1. */
  row: number;
  line: number;
  /** Set where the job has several files. */
  file?: string;
  state: RowState;
  /** Oldest first. */
  history: Transition[];
  /** `null` once the row is processed, because it is then deleted. */
  values: Record<string, unknown> | null;
}
