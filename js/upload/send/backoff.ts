// The delay before a batch is retried, in milliseconds.

import { UploadError } from "../error.ts";
import type { AttemptResult } from "./response.ts";
import type { UploadSettings } from "./settings.ts";

const MINUTE_MS = 60_000;
const MAX_BACKOFF_MS = MINUTE_MS / 2;
/** A longer `Retry-After` stops the upload with an error. */
const MAX_RETRY_AFTER_MS = 10 * MINUTE_MS;
/** Without a bound the factor would reach `Infinity`, and `0 * Infinity` is `NaN`. */
const MAX_DOUBLINGS = 30;

/** `retry` is the number of retries so far. Throws if no retry is left. */
export function getRetryDelay(
  { reason, failure, cause, wait = 0 }: Extract<AttemptResult, { kind: "retry" }>,
  retry: number,
  { retries, retryDelay }: UploadSettings,
): number {
  if (retry >= retries || wait > MAX_RETRY_AFTER_MS) {
    const when = wait > MAX_RETRY_AFTER_MS ? `in ${Math.ceil(wait / MINUTE_MS)} minutes` : "later";
    const details = { ...failure, retryAfter: wait > 0 ? wait / 1000 : undefined, cause };
    throw new UploadError("unavailable", `${reason} Resume the upload ${when}.`, details);
  }
  const backoff = Math.min(retryDelay * 2 ** Math.min(retry, MAX_DOUBLINGS), MAX_BACKOFF_MS);
  // Jitter keeps clients that failed together from retrying together.
  return Math.max(wait, backoff * (1 - Math.random() / 2));
}
