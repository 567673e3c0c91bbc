// Interprets the response to a batch. Processed rows are deleted, so an ambiguous response is not a verdict.

import { UploadError } from "../error.ts";
import type { AttemptFailure } from "../types.ts";
import { extractMessage, getProperty, parseJson, reportsError } from "./error-body.ts";

export type AttemptResult =
  /** `failed` has a message for each row that the server rejected. */
  | { kind: "verdict"; failed: Map<number, string> }
  /** `wait` is the server's `Retry-After`, in milliseconds. */
  | { kind: "retry"; reason: string; failure: AttemptFailure; wait?: number; cause?: unknown };

type Rows = { has(row: number): boolean };

const MAX_BODY_EXCERPT = 500;
/** Request timeout, an idempotency key that is still being processed, and rate limiting. */
const RETRYABLE_STATUSES = [408, 409, 429];

/** Reads a response's status, headers and `text`. Throws if the upload has to stop. */
export function readResponse(response: Response, text: string, rows: Rows): AttemptResult {
  const { status } = response;
  if (response.redirected || response.type === "opaqueredirect" || (status >= 300 && status < 400)) {
    throw createNoVerdictError(
      "The server redirected the upload, perhaps to a login page. Sign in, or check the address",
    );
  }
  const body = text.trim();
  if (response.ok) return readSuccess(body, response.headers.get("Content-Type") ?? "", rows);
  if (status === 0)
    throw createNoVerdictError("The browser may not read the server's answer. Allow it through CORS");

  const serverMessage = extractMessage(body);
  const detail = serverMessage ?? (parseJson(body) ? body.slice(0, MAX_BODY_EXCERPT) : response.statusText);
  const reason = `The server answered ${status}${detail ? `: ${detail}` : "."}`;
  if (RETRYABLE_STATUSES.includes(status) || status >= 500) {
    return {
      kind: "retry",
      reason,
      failure: { kind: "status", status, serverMessage },
      wait: parseRetryAfter(response.headers),
    };
  }
  const isReplay = response.headers.get("Idempotent-Replayed") === "true";
  throw new UploadError("refused", reason, { status, serverMessage, isReplay });
}

/** Reads the object that an app's `send` returned instead of a `Response`. */
export function readVerdict(verdict: unknown, rows: Rows): AttemptResult {
  if (Array.isArray(getProperty(verdict, "failed"))) return readJson(verdict, rows);
  throw createNoVerdictError(
    "The send function must return the Response unread, or { failed: [] } with the rows that failed",
  );
}

function readSuccess(body: string, type: string, rows: Rows): AttemptResult {
  const json = parseJson(body);
  if (/problem\+json/i.test(type)) throw createErrorBodyError(body);
  if (json !== undefined) return readJson(json, rows);
  if (reportsError(body)) throw createErrorBodyError(body);
  // Frameworks send a bare "OK" as `text/html`, so the content type alone does not indicate a page.
  const isAcknowledgement = /html|json/i.test(type) ? /^[\w.!]*$/.test(body) : !/[<{]/.test(body);
  if (isAcknowledgement) return readFailed([], rows);
  throw createNoVerdictError(
    "The answer is a web page or broken JSON, not the server's verdict. Sign in, or check the address",
  );
}

/** An error report is a verdict only if `failed` names the rows that it is about. */
function readJson(json: unknown, rows: Rows): AttemptResult {
  const failed = getProperty(json, "failed") || [];
  const namesRows = Array.isArray(failed) && failed.length > 0;
  if (!namesRows && reportsError(json)) throw createErrorBodyError(JSON.stringify(json));
  return readFailed(failed, rows);
}

function createErrorBodyError(body: string): UploadError {
  const serverMessage = extractMessage(body);
  const detail = serverMessage ?? body.slice(0, MAX_BODY_EXCERPT);
  return createNoVerdictError(
    `The response has a 2xx status but reports an error (${detail}). Remove its cause`,
    serverMessage,
  );
}

function readFailed(list: unknown, rows: Rows): AttemptResult {
  const shape =
    'The answer\'s "failed" must be a list of { "row", "message" }, with each "row" as it was sent';
  if (!Array.isArray(list)) throw createNoVerdictError(`${shape}. Correct the server`);
  const failed = new Map<number, string>();
  for (const entry of list) {
    // Database drivers return a bigint as a string.
    const rawRow = getProperty(entry, "row");
    const row = typeof rawRow === "string" ? Number(rawRow) : rawRow;
    if (typeof row !== "number" || !rows.has(row)) throw createNoVerdictError(`${shape}. Correct the server`);
    const message = String(getProperty(entry, "message") ?? "The server gave no reason.");
    failed.set(row, failed.has(row) ? `${failed.get(row)} ${message}` : message);
  }
  return { kind: "verdict", failed };
}

function createNoVerdictError(problem: string, serverMessage?: string): UploadError {
  return new UploadError(
    "no-verdict",
    `${problem}, then resume. No row of this batch was marked as processed.`,
    { serverMessage },
  );
}

function parseRetryAfter(headers: Headers): number | undefined {
  const value = headers.get("Retry-After") ?? "";
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  // A date refers to the server's clock, which may differ from the device's.
  const wait = Date.parse(value) - (Date.parse(headers.get("Date") ?? "") || Date.now());
  return wait > 0 ? wait : undefined;
}
