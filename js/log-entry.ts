// The entries that are passed to the `log` option.

import type { Counts, Issue, Repair, Settings } from "./generated/engine.js";

export type LogStep = "read" | "repair" | "validate" | "convert" | "stage" | "upload";

export interface LogEntry {
  /** ISO 8601, in UTC. */
  time: string;
  step: LogStep;
  event: "start" | "end" | "error" | "issue" | "repair" | "batch" | "retry";
  /** At the start the options as given, and at the end with what was inferred. */
  settings?: Settings | Record<string, unknown>;
  counts?: Counts;
  issue?: Issue;
  repair?: Repair;
  error?: { code: string; message: string };
  /** In `stage` and `upload`: the job's id, and how many of its rows are in each state. */
  job?: string;
  rows?: { processed: number; failed: number; pending: number };
  /** A batch that was answered or is to be retried. `rows` are runs of `[first, last]`. */
  batch?: { key: string; rows: [number, number][]; failed?: { row: number; message: string }[] };
}

/** A promise that it returns is awaited, so a slow sink slows the call and loses nothing. */
export type Log = (entry: LogEntry) => unknown;
