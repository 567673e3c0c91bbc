import { escapeControls } from "../escape.ts";
import type { LogEntry } from "../log-entry.ts";

/** A log's file name, which sorts by time and is legal on every system: `csv-preflight_2027-01-04T09-30-00.000Z.ndjson`. */
export function formatLogFileName(time: Date, ...details: string[]): string {
  return `${["csv-preflight", time.toISOString().replaceAll(":", "-"), ...details].join("_")}.ndjson`;
}

/** One line of JSON. `JSON.stringify` leaves C1 controls, line separators and bidi controls unescaped. */
export function formatLogLine(entry: LogEntry): string {
  return `${escapeControls(JSON.stringify(entry))}\n`;
}
