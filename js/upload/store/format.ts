// The IndexedDB schema. Users have unfinished jobs in this format, so a change to any type or constant
// here or to src/sink/staged.rs needs a new `FORMAT_VERSION` and a migration in `database.ts`. The exception is
// a new optional field whose absence is valid.

import type { DBSchema } from "idb";
import type { RowCounts, RowState } from "../types.ts";

export const DATABASE_NAME = "csv-preflight";
export const FORMAT_VERSION = 1;

/** A row's state is stored as its index in this list. */
export const STATES = ["pending", "processed", "failed"] as const satisfies RowState[];

/** Row numbers, as runs of `[first, last]` in rising order. */
export type Ranges = [number, number][];

export interface StoredJob {
  /** A digest of the rows' values, the scope and the column names. */
  id: string;
  scope: string;
  /** The random key prefix of the job's blocks. */
  shelf: string;
  name: string | null;
  /** `delimiter` is set for a list. */
  columns: { name: string; delimiter?: string }[];
  counts: RowCounts;
  /** No row before this one is pending. */
  firstPending: number;
  /** `null` until something is sent. An app's own `send` need not have a `url`. */
  destination: { url: string | undefined } | null;
  /** Written before it is sent, and cleared with its verdict. */
  batch: StoredBatch | null;
  createdAt: number;
  updatedAt: number;
  expireAfter: number;
  restartedAt?: number;
  /** A newer job that delivered rows to the same destination while this one had unprocessed rows. */
  supersededBy?: { name: string | null; time: number; isSameFile: boolean };
  /** The user dismissed the failed rows of this finished job. */
  dismissed?: boolean;
}

export interface StoredBatch {
  key: string;
  rows: Ranges;
  /** The server has certainly not applied it, so it is replaced by a batch with a new key. */
  turnedDown: boolean;
  /** Every attempt so far was rejected before processing, for example with 401 or 429. */
  notApplied?: boolean;
  /** The content coding of its body. Absent in older records, whose next attempt sets it. */
  coding?: "gzip" | "identity";
}

/** Everything about the rows of one block except their values, which it outlives. */
export interface BlockMetadata {
  firstRow: number;
  /** Run-length encoded line numbers, in pairs: the delta from the previous line (at first from 0), and the row count. */
  lineSteps: Float64Array;
  /** The file of each row from `firstRow` on, up to the next entry. Empty for a single file. */
  files: { firstRow: number; name: string }[];
  states: Uint8Array;
  transitions: StoredTransition[];
}

export interface StoredTransition {
  rows: Ranges;
  state: RowState;
  time: number;
  reason: string;
  key?: string;
}

/** The key prefix and the block's last row. A row's block has the first key at or after the row's number. */
export type BlockKey = [shelf: string, lastRow: number];

export interface Stores extends DBSchema {
  jobs: { key: string; value: StoredJob };
  /** The key prefixes that are still being written, and belong to no job. */
  drafts: { key: string; value: true };
  ledgers: { key: BlockKey; value: BlockMetadata };
  /**
   * UTF-8, a line for each row: a tab and JSON for each of the job's columns. A missing value is empty, or at
   * the end left out. A processed row's line is empty, and a block of nothing but empty lines may be absent.
   */
  values: { key: BlockKey; value: Uint8Array<ArrayBuffer> };
}
