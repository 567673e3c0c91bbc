// The log entries of staging and uploading.

import { getErrorMessage, PreflightError } from "../error.ts";
import type { Log, LogEntry } from "../log-entry.ts";
import { UploadError } from "./error.ts";

export type Logger = (entry: Omit<LogEntry, "time" | "step">) => Promise<void>;

export function createLogger(log: Log | undefined, step: "stage" | "upload"): Logger {
  return async (entry) => void (await log?.({ time: new Date().toISOString(), step, ...entry }));
}

export async function logFailure(
  logger: Logger,
  failure: unknown,
  fields: Partial<LogEntry> = {},
): Promise<void> {
  const isKnownError = failure instanceof UploadError || failure instanceof PreflightError;
  const error = { code: isKnownError ? failure.code : "stopped", message: getErrorMessage(failure) };
  // An error from the log sink must not hide `failure`, which the caller rethrows.
  await logger({ ...fields, event: "error", error }).catch(() => {});
}
