import { PreflightError } from "../../error.ts";
import {
  BOOLEAN,
  checkAllOptions,
  FUNCTION,
  integerFrom,
  oneOf,
  type Rule,
  SIGNAL,
} from "../../shared/option-rules.ts";
import { compareUrls, resolveUrl } from "../destination.ts";
import { UploadError } from "../error.ts";
import type { StoredJob } from "../store/format.ts";
import type { DestinationMatch, UploadOptions } from "../types.ts";

const RULES: Record<keyof UploadOptions, Rule> = {
  url: ["an http or https address, with no user name or password in it", isHttpUrl],
  ignoreQuery: BOOLEAN,
  headers: ["valid headers, or a function that gives them", areHeaders],
  credentials: oneOf("omit", "same-origin", "include"),
  send: FUNCTION,
  compress: oneOf("gzip"),
  batchRows: integerFrom(1),
  batchBytes: integerFrom(1),
  retries: integerFrom(0),
  retryDelay: integerFrom(0),
  timeout: integerFrom(1),
  onProgress: FUNCTION,
  signal: SIGNAL,
  log: FUNCTION,
};

/** Just under the default body limit of 1 MiB in nginx and many frameworks. */
const DEFAULT_BATCH_BYTES = 1_000_000;

export type UploadSettings = ReturnType<typeof toSettings>;

/** Validates `options` and applies the defaults. */
export function toSettings(options: UploadOptions) {
  checkAllOptions(options, RULES);
  const { batchRows = 1000, retries = 6, retryDelay = 500, timeout = 120_000 } = options;
  const batchBytes = options.batchBytes ?? (options.batchRows ? Infinity : DEFAULT_BATCH_BYTES);
  const url = options.url === undefined ? undefined : resolveUrl(options.url).href;
  return { ...options, url, batchRows, batchBytes, retries, retryDelay, timeout };
}

export function matchDestination(
  job: StoredJob,
  { url, send, ignoreQuery }: UploadOptions,
): DestinationMatch {
  if (!job.destination || (url === undefined && !send)) return "same";
  if (url !== undefined && !isHttpUrl(url)) return "other";
  const match = compareUrls(job.destination.url, url && resolveUrl(url).href);
  return match === "other-query" && ignoreQuery ? "same" : match;
}

/** Returns the URL to send to, by default the bound one. Throws if the job is bound to another destination. */
export function resolveDestination(job: StoredJob, settings: UploadSettings): string | undefined {
  const bound = job.destination?.url;
  const match = matchDestination(job, settings);
  if (match === "same") return settings.url ?? bound;
  const advice =
    match === "other-query" ? 'If only a token in the query has changed, set "ignoreQuery". ' : "";
  // The message is logged, and a query may hold a token.
  throw new UploadError(
    "destination",
    `This import was begun with ${bound?.replace(/\?.*/, "?…") ?? "a send function and no url"}, and must go on that way. ` +
      `${advice}To send the same rows elsewhere, stage them under another scope.`,
  );
}

export function requireDestination({ url, send }: UploadSettings): void {
  if (!url && !send) throw new PreflightError("options", 'Give upload a "url", or a "send" function.');
}

function isHttpUrl(url: unknown): boolean {
  if (!url || !(typeof url === "string" || url instanceof URL)) return false;
  try {
    const { protocol, username, password } = resolveUrl(url);
    return /^https?:$/.test(protocol) && !username && !password;
  } catch {
    return false;
  }
}

function areHeaders(headers: unknown): boolean {
  try {
    return typeof headers === "function" || !!new Headers(headers as HeadersInit);
  } catch {
    return false;
  }
}
